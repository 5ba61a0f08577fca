package dev.firn.id;

import java.util.concurrent.atomic.AtomicLong;

import dev.firn.id.GeneratorStatus.Counts;
import dev.firn.id.internal.IncidentLog;

/**
 * A generator's running totals. None is touched for each id: a millisecond's ids are
 * added when it ends.
 */
final class GeneratorTotals {

	final AtomicLong counted = new AtomicLong();

	final AtomicLong waits = new AtomicLong();

	final AtomicLong clockSteps = new AtomicLong();

	final AtomicLong refusals = new AtomicLong();

	final AtomicLong renewalFailures = new AtomicLong();

	final IncidentLog incidents = new IncidentLog(SnowflakeGenerator.class);

	private final AtomicLong reported = new AtomicLong();

	Counts snapshot(Grant grant) {
		// A reading taken across a tick can miss that millisecond, and a total must never
		// fall.
		long issued = this.reported.accumulateAndGet(this.counted.get() + grant.uncounted(), Math::max);
		return new Counts(issued, this.waits.get(), this.clockSteps.get(), this.refusals.get(),
				this.renewalFailures.get());
	}

}
