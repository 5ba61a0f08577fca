package dev.firn.id.autoconfigure.actuator;

import java.util.LinkedHashMap;
import java.util.Map;

import dev.firn.id.autoconfigure.counter.MissingStore;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.block.BlockStore;
import dev.firn.id.block.CounterStatus;

import org.springframework.beans.factory.ObjectProvider;

/** Reports on the counters that are in use. */
public record CounterHealth(ObjectProvider<BlockCounters> counters,
		ObjectProvider<BlockStore> stores) implements HealthPart {

	@Override
	public void addTo(HealthReport report) {
		if (!(this.stores.getIfUnique() instanceof MissingStore)) {
			this.counters.ifUnique((all) -> addTo(report, all));
		}
	}

	private static void addTo(HealthReport report, BlockCounters counters) {
		Map<String, Object> details = new LinkedHashMap<>();
		for (CounterStatus counter : counters.status()) {
			String trouble = counter.trouble();
			String state = counter.isExhausted() ? "EXHAUSTED" : (trouble != null) ? "DRAINING" : "OK";
			details.put(counter.name(), Map.of("state", state, "remaining", counter.remaining()));
			if (trouble != null) {
				report.warn(trouble);
			}
			if (counter.isExhausted()) {
				report.down();
			}
		}
		if (!details.isEmpty()) {
			report.detail("blocks", details);
			counters.warnings().forEach(report::warn);
		}
	}

}
