package dev.firn.id.ledger;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Collection;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

import dev.firn.id.SnowflakeGenerator;

/**
 * With {@code -Dfleet.seconds}, prints how long a fleet took to claim, and what it costs
 * while it then runs for that long. docs/performance.md has the command.
 */
final class FleetLoad {

	private static final Set<String> WITHOUT_IO = Set.of("warnings", "isLocal", "resetStatement");

	private final LongAdder calls = new LongAdder();

	private final LongAccumulator began = new LongAccumulator(Math::min, Long.MAX_VALUE);

	private final String name;

	FleetLoad(String name) {
		this.name = name;
	}

	Ledger counting(Ledger ledger) {
		this.began.accumulate(System.nanoTime());
		return (Ledger) Proxy.newProxyInstance(Ledger.class.getClassLoader(), new Class<?>[] { Ledger.class },
				(proxy, method, arguments) -> {
					if (!WITHOUT_IO.contains(method.getName())) {
						this.calls.increment();
					}
					try {
						return method.invoke(ledger, arguments);
					}
					catch (InvocationTargetException ex) {
						throw ex.getCause();
					}
				});
	}

	void reportIfAsked(Collection<SnowflakeGenerator> fleet) throws InterruptedException {
		int seconds = Integer.getInteger("fleet.seconds", 0);
		if (seconds == 0) {
			return;
		}
		double claimSeconds = (System.nanoTime() - this.began.get()) / 1e9;
		long claimCalls = this.calls.sumThenReset();
		long own = cpuMillis(Stream.of(ProcessHandle.current()));
		long servers = cpuMillis(ProcessHandle.current().descendants());
		Thread.sleep(seconds * 1000L);
		System.out.printf(Locale.ROOT,
				"%s: %d claims in %.1f s and %d calls; then %.0f calls/s, %d failed renewals, "
						+ "CPU of one core: %.1f%% in this JVM, %.1f%% in servers%n",
				this.name, fleet.size(), claimSeconds, claimCalls, this.calls.doubleValue() / seconds,
				fleet.stream().mapToLong((ids) -> ids.status().counts().renewalFailures()).sum(),
				(cpuMillis(Stream.of(ProcessHandle.current())) - own) / (10.0 * seconds),
				(cpuMillis(ProcessHandle.current().descendants()) - servers) / (10.0 * seconds));
	}

	private static long cpuMillis(Stream<ProcessHandle> processes) {
		return processes.mapToLong((it) -> it.info().totalCpuDuration().orElse(Duration.ZERO).toMillis()).sum();
	}

}
