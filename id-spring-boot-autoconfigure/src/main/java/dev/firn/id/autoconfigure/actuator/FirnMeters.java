package dev.firn.id.autoconfigure.actuator;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongBiFunction;
import java.util.function.ToLongFunction;

import dev.firn.id.GeneratorStatus.Counts;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.node.NamedGenerator;
import dev.firn.id.incident.Incident;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.MeterBinder;

/**
 * Meters that read the generator's status when they are scraped, and so cost an id
 * nothing. A named generator's have names of their own, since Prometheus needs the same
 * tags on all meters of one name, and the unnamed generator's have none.
 */
public record FirnMeters(SnowflakeGenerator generator, List<NamedGenerator> named, IncidentSources incidents,
		CounterMeters counters) implements MeterBinder {

	@Override
	public void bindTo(MeterRegistry registry) {
		new Family("firn.", Tags.empty(), registry).register(this.generator, this.incidents, IncidentSources::count);
		for (NamedGenerator one : this.named) {
			new Family("firn.generator.", Tags.of("generator", one.name()), registry).register(one.generator(),
					one.generator(), (ids, kind) -> ids.incidents().count(kind));
		}
		this.counters.bindTo(registry);
	}

	private record Family(String prefix, Tags tags, MeterRegistry registry) {

		<T> void register(SnowflakeGenerator generator, T incidents, ToLongBiFunction<T, Incident.Kind> count) {
			count(generator, "ids.issued", "Ids handed out", Counts::issued);
			count(generator, "ids.waits", "Times that a caller had to wait", Counts::waits);
			count(generator, "ids.refusals", "Calls for an id that were refused", Counts::refusals);
			count(generator, "clock.steps", "Steps back of the wall clock, and large jumps forward",
					Counts::clockSteps);
			count(generator, "renewal.failures", "Failed attempts to renew or replace the grant",
					Counts::renewalFailures);
			TimeGauge
				.builder(this.prefix + "runway.left", generator, TimeUnit.MILLISECONDS,
						(ids) -> (double) ids.status().runwayLeft().toMillis())
				.tags(this.tags)
				.description("How long ids can be issued with no further word from the ledger")
				.register(this.registry);
			Gauge.builder(this.prefix + "numbers.free", generator, (ids) -> ids.status().freeNumbers())
				.tags(this.tags)
				.description("Free node numbers in this node's range, when it last looked")
				.register(this.registry);
			for (Incident.Kind kind : Incident.Kind.values()) {
				FunctionCounter
					.builder(this.prefix + "incidents", incidents, (all) -> (double) count.applyAsLong(all, kind))
					.tags(this.tags.and("kind", kind.name()))
					.description("Times that a store was found to have gone back, or a number to be shared")
					.register(this.registry);
			}
		}

		private void count(SnowflakeGenerator generator, String name, String description,
				ToLongFunction<Counts> count) {
			FunctionCounter
				.builder(this.prefix + name, generator, (ids) -> (double) count.applyAsLong(ids.status().counts()))
				.tags(this.tags)
				.description(description)
				.register(this.registry);
		}

	}

}
