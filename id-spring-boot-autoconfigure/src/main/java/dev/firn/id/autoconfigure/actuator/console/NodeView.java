package dev.firn.id.autoconfigure.actuator.console;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

import dev.firn.id.autoconfigure.actuator.CounterHealth;
import dev.firn.id.autoconfigure.actuator.HealthReport;
import dev.firn.id.autoconfigure.actuator.NodeHealth;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.block.BlockStore;
import dev.firn.id.internal.limits.RecordLimit;
import dev.firn.id.jdbc.JdbcBlockStore;

import org.springframework.beans.factory.ObjectProvider;

/** What health knows, whether or not it is exposed. Reads memory alone. */
final class NodeView {

	/** A generator or ledger of the user's own is most likely on the one database too. */
	private static final Set<String> SOURCES_IN_THE_DATABASE = Set.of("jdbc", "r2dbc", "custom");

	private final NodeHealth health;

	private final FleetView fleet;

	private final ObjectProvider<BlockCounters> counters;

	private final ObjectProvider<BlockStore> stores;

	NodeView(NodeHealth health, FleetView fleet, ObjectProvider<BlockCounters> counters,
			ObjectProvider<BlockStore> stores) {
		this.health = health;
		this.fleet = fleet;
		this.counters = counters;
		this.stores = stores;
	}

	Map<String, Object> state() {
		Map<String, Object> state = new LinkedHashMap<>(this.health.report().details());
		// This is the generator's status alone, as for a named one. Health's includes the
		// counters.
		state.put("status", this.health.generator().status().canIssue() ? "UP" : "DOWN");
		state.put("time", time().toString());
		state.put("zones", zones(this.health));
		state.put("countersCutOff", counters().failure().isPresent());
		state.put("maxRecords", RecordLimit.MAX);
		return state;
	}

	Instant time() {
		return this.health.generator().time();
	}

	List<Card> findings() {
		List<Subject> generators = new ArrayList<>();
		generators.add(new Subject("", this.health.generator().status()));
		this.health.named().forEach((one) -> generators.add(new Subject(one.name(), one.generator().status())));
		List<?> warnings = (List<?>) details(false).getOrDefault("warnings", List.of());
		return Diagnosis.of(generators, counters(), this.fleet.failure(),
				warnings.stream().map(String::valueOf).toList());
	}

	private Counters counters() {
		// Health leaves out counters that have no store.
		if (!details(true).containsKey("blocks")) {
			return Counters.NONE;
		}
		BlockCounters all = this.counters.getObject();
		return new Counters(all.status(), all.warnings(), this.stores.getIfUnique() instanceof JdbcBlockStore
				&& SOURCES_IN_THE_DATABASE.contains(this.health.source()));
	}

	/** Returns what health adds for the counters, or what it adds for all else. */
	private Map<String, Object> details(boolean ofCounters) {
		HealthReport report = new HealthReport();
		this.health.parts()
			.orderedStream()
			.filter((part) -> (part instanceof CounterHealth) == ofCounters)
			.forEach((part) -> part.addTo(report));
		return report.details();
	}

	static List<Map<String, Object>> zones(NodeHealth health) {
		return health.zones()
			.all()
			.stream()
			.map((zone) -> Map.<String, Object>of("name", zone.name(), "first", zone.first(), "last", zone.last()))
			.toList();
	}

}
