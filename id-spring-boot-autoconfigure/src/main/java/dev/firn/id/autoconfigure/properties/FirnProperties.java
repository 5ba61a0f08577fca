package dev.firn.id.autoconfigure.properties;

import java.time.Duration;
import java.util.Objects;

import dev.firn.id.CounterStart;
import dev.firn.id.GeneratorBuilder;
import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings that hold wherever the node number comes from.
 *
 * @param enabled Whether to set Firn up. When off, annotated entities still load, and an
 * insert fails.
 * @param namespace Name of the set of nodes that, on one ledger, never share an id.
 * @param counterStart Where the counter starts in a quiet millisecond.
 * @param minimumId Largest id of a system being replaced. Start-up is refused unless new
 * ids exceed it.
 */
@ConfigurationProperties("firn")
public record FirnProperties(@DefaultValue("true") boolean enabled, @DefaultValue("default") String namespace,
		@DefaultValue("spread") CounterStart counterStart, @Nullable Long minimumId, @DefaultValue Clock clock,
		@DefaultValue Health health) {

	/** Returns a builder that lacks only what {@code firn.node.*} decides. */
	public GeneratorBuilder builder(IdLayout layout) {
		return SnowflakeGenerator.builder()
			.layout(layout)
			.namespace(this.namespace)
			.counterStart(this.counterStart)
			.minimumId(Objects.requireNonNullElse(this.minimumId, 0L))
			.maxStep(this.clock.maxStep())
			.maxSkew(this.clock.maxSkew())
			.startupWait(this.clock.startupWait());
	}

	/**
	 * The clock guard.
	 *
	 * @param maxStep Largest clock step that callers wait out, up to a minute.
	 * @param maxSkew How far this node's clock may be from the ledger's.
	 * @param startupWait How long a fixed number with no local record waits at start-up.
	 */
	public record Clock(@DefaultValue("1s") Duration maxStep, @DefaultValue("5m") Duration maxSkew,
			@DefaultValue("1s") Duration startupWait) {
	}

	/**
	 * The health component.
	 *
	 * @param readiness Whether the firn component joins the readiness group, unless the
	 * application lists that group's members.
	 */
	public record Health(@DefaultValue("true") boolean readiness) {
	}

}
