package dev.firn.id.block;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** A counter's running totals. None is touched for a number that is in memory. */
final class CounterTotals {

	final AtomicLong fetches = new AtomicLong();

	final AtomicLong fetchMillis = new AtomicLong();

	final AtomicLong failures = new AtomicLong();

	final AtomicLong waits = new AtomicLong();

	CounterCounts snapshot() {
		return new CounterCounts(this.fetches.get(), Duration.ofMillis(this.fetchMillis.get()), this.failures.get(),
				this.waits.get());
	}

}
