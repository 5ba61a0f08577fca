package dev.firn.id.autoconfigure.series;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

import dev.firn.id.series.DocumentNumbers;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;

/**
 * Meters for each series, and none for a scope, of which there may be millions. The
 * numbers are looked up late, since a meter registry can be needed to build their
 * DataSource.
 */
final class SeriesMeters implements MeterBinder, SmartInitializingSingleton {

	private final CompletableFuture<DocumentNumbers> numbers = new CompletableFuture<>();

	private final ObjectProvider<DocumentNumbers> beans;

	SeriesMeters(ObjectProvider<DocumentNumbers> beans) {
		this.beans = beans;
	}

	@Override
	public void afterSingletonsInstantiated() {
		this.beans.ifUnique(this.numbers::complete);
	}

	@Override
	@SuppressWarnings("FutureReturnValueIgnored")
	public void bindTo(MeterRegistry registry) {
		this.numbers.thenAccept((all) -> all.names().forEach((name) -> register(all, name, registry)));
	}

	private static void register(DocumentNumbers all, String name, MeterRegistry registry) {
		FunctionCounter.builder("firn.series.numbers", all, (it) -> (double) it.series(name).usage().numbers())
			.tag("series", name)
			.description("Document numbers taken, those of rolled-back transactions included")
			.register(registry);
		FunctionTimer
			.builder("firn.series.waits", all, (it) -> it.series(name).usage().waits(),
					(it) -> (double) it.series(name).usage().waited().toNanos(), TimeUnit.NANOSECONDS)
			.tag("series", name)
			.description("Time that callers spent getting numbers, with their waits for each other")
			.register(registry);
	}

}
