package dev.firn.id.autoconfigure.console;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

import dev.firn.id.autoconfigure.console.Diagnosis.Subject;
import dev.firn.id.autoconfigure.internal.health.FirnEndpoint;
import dev.firn.id.autoconfigure.internal.health.HealthReport;
import dev.firn.id.autoconfigure.internal.health.NodeHealth;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.block.CounterStatus;
import dev.firn.id.ledger.LedgerException;

import org.springframework.beans.factory.ObjectProvider;

/** What health and the {@code firn} endpoint know, whether or not they are exposed. */
final class NodeView {

	private final NodeHealth health;

	private final ObjectProvider<BlockCounters> counters;

	NodeView(NodeHealth health, ObjectProvider<BlockCounters> counters) {
		this.health = health;
		this.counters = counters;
	}

	/** Reads memory alone. */
	Map<String, Object> state() {
		HealthReport report = this.health.report();
		Map<String, Object> state = new LinkedHashMap<>(report.details());
		state.put("status", report.status());
		state.put("zones",
				this.health.zones()
					.all()
					.stream()
					.map((zone) -> Map.of("name", zone.name(), "first", zone.first(), "last", zone.last()))
					.toList());
		return state;
	}

	/** Reads memory alone. */
	List<Finding> findings() {
		HealthReport rest = new HealthReport();
		this.health.parts().orderedStream().forEach((part) -> part.addTo(rest));
		Map<String, Object> details = rest.details();
		List<Subject> generators = new ArrayList<>();
		generators.add(new Subject("", this.health.generator().status(), UnaryOperator.identity()));
		this.health.named()
			.forEach((one) -> generators.add(new Subject(one.name(), one.generator().status(), one.keys()::reword)));
		// Health leaves out counters that have no store.
		List<CounterStatus> blocks = details.containsKey("blocks") ? this.counters.getObject().status() : List.of();
		List<?> warnings = (List<?>) details.getOrDefault("warnings", List.of());
		return Diagnosis.of(generators, blocks, warnings.stream().map(String::valueOf).toList());
	}

	/** Calls the ledger, which all generators share. */
	Map<String, Object> fleet() {
		try {
			String time = this.health.generator().fleet().time().toString();
			Map<String, Object> overview = new FirnEndpoint(this.health).overview();
			overview.put("ledgerTime", time);
			return overview;
		}
		catch (LedgerException ex) {
			return Map.of("fleetError", String.valueOf(ex.getMessage()));
		}
	}

}
