package dev.firn.id.autoconfigure.actuator;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import dev.firn.id.GeneratorStatus;
import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.Zones;
import dev.firn.id.autoconfigure.node.NamedGenerator;
import dev.firn.id.autoconfigure.properties.FirnProperties;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/**
 * Reports on this node from memory. Times are text, so that no JSON setting changes their
 * form.
 */
public record NodeHealth(SnowflakeGenerator generator, String source, Zones zones, List<NamedGenerator> named,
		ObjectProvider<HealthPart> parts) {

	public HealthReport report() {
		GeneratorStatus status = this.generator.status();
		HealthReport report = new HealthReport();
		report.detail("clock", clock(status));
		report.detail("node", node(status, this.source));
		report.detail("layout", layout(this.generator.layout()));
		status.warnings().forEach(report::warn);
		if (!status.canIssue()) {
			report.down();
		}
		if (!this.named.isEmpty()) {
			Map<String, Object> generators = new LinkedHashMap<>();
			this.named.forEach((one) -> generators.put(one.name(), details(one)));
			report.detail("generators", generators);
			this.named.forEach((one) -> addTrouble(one, status.warnings(), report));
		}
		this.parts.orderedStream().forEach((part) -> part.addTo(report));
		return report;
	}

	Map<String, Object> details(NamedGenerator one) {
		GeneratorStatus status = one.generator().status();
		Map<String, Object> details = new LinkedHashMap<>();
		details.put("status", status.canIssue() ? "UP" : "DOWN");
		details.put("namespace", one.namespace());
		details.put("clock", clock(status));
		details.put("node", node(status, one.source()));
		details.put("layout", layout(one.generator().layout()));
		details.put("warnings", status.warnings());
		return details;
	}

	/** What is wrong with the ledger or the clock is wrong for all, and is said once. */
	private static void addTrouble(NamedGenerator one, List<String> said, HealthReport report) {
		GeneratorStatus status = one.generator().status();
		status.warnings().stream().filter((it) -> !said.contains(it)).map(one.keys()::say).forEach(report::warn);
		if (!status.canIssue()) {
			report.down();
		}
	}

	/**
	 * Tells whether to add {@code firn} to the readiness group, whose members the
	 * application may have chosen.
	 */
	static boolean joinsReadiness(FirnProperties properties, Environment environment) {
		return properties.health().readiness() && Stream.of("include", "exclude")
			.noneMatch((key) -> Binder.get(environment)
				.bind("management.endpoint.health.group.readiness." + key, Bindable.setOf(String.class))
				.isBound());
	}

	private static Map<String, Object> clock(GeneratorStatus status) {
		Map<String, Object> clock = new LinkedHashMap<>();
		clock.put("state", status.clock().name());
		clock.put("behindMillis", status.behindMillis());
		clock.put("aheadMillis", status.aheadMillis());
		clock.put("steps", status.counts().clockSteps());
		return clock;
	}

	private Map<String, Object> node(GeneratorStatus status, String source) {
		Map<String, Object> node = new LinkedHashMap<>();
		node.put("state", status.node().name());
		node.put("number", status.number());
		node.put("source", source);
		this.zones.of(status.number()).ifPresent((zone) -> node.put("zone", zone.name()));
		node.put("holder", status.holder());
		node.put("grantedUntil", status.grantedUntil().toString());
		return node;
	}

	private static Map<String, Object> layout(IdLayout layout) {
		Map<String, Object> details = new LinkedHashMap<>();
		details.put("bits", layout.bits());
		details.put("epoch", layout.epoch().toString());
		details.put("lastsUntil", layout.lastsUntil().toString());
		return details;
	}

}
