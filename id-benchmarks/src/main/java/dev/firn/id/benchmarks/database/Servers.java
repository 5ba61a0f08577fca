package dev.firn.id.benchmarks.database;

import java.time.Duration;

/** The servers that this JVM has started. */
final class Servers {

	private Servers() {
	}

	/** Returns the CPU time that their running processes have used. */
	static long cpuNanos() {
		return ProcessHandle.current()
			.descendants()
			.mapToLong((it) -> it.info().totalCpuDuration().orElse(Duration.ZERO).toNanos())
			.sum();
	}

}
