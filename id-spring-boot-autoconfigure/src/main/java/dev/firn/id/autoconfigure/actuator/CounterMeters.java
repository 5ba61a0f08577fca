package dev.firn.id.autoconfigure.actuator;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

import dev.firn.id.block.BlockCounter;
import dev.firn.id.block.BlockCounters;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;

/**
 * Meters for each counter, from its first use. The counters are looked up late, since a
 * meter registry can be needed to build their DataSource.
 */
public final class CounterMeters implements SmartInitializingSingleton {

	private final ObjectProvider<BlockCounters> beans;

	private final CompletableFuture<BlockCounters> counters = new CompletableFuture<>();

	public CounterMeters(ObjectProvider<BlockCounters> beans) {
		this.beans = beans;
	}

	@Override
	public void afterSingletonsInstantiated() {
		this.beans.ifUnique(this.counters::complete);
	}

	/** Registers the meters now, or once the counters are found. */
	@SuppressWarnings("FutureReturnValueIgnored")
	void bindTo(MeterRegistry registry) {
		this.counters.thenAccept((all) -> all.watch((counter) -> register(counter, registry)));
	}

	private static void register(BlockCounter counter, MeterRegistry registry) {
		Tags tags = Tags.of("counter", counter.status().name());
		Gauge.builder("firn.block.remaining", counter, (it) -> (double) it.status().remaining())
			.tags(tags)
			.description("Numbers left in memory")
			.register(registry);
		FunctionTimer
			.builder("firn.block.fetches", counter, (it) -> it.counts().fetches(),
					(it) -> (double) it.counts().fetchTime().toMillis(), TimeUnit.MILLISECONDS)
			.tags(tags)
			.description("Calls that took numbers from the database")
			.register(registry);
		FunctionCounter.builder("firn.block.failures", counter, (it) -> (double) it.counts().failures())
			.tags(tags)
			.description("Fetches and heartbeats that failed")
			.register(registry);
		FunctionCounter.builder("firn.block.waits", counter, (it) -> (double) it.counts().waits())
			.tags(tags)
			.description("Times that a caller had to wait for the database")
			.register(registry);
	}

}
