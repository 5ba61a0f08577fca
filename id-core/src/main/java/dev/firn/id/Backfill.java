package dev.firn.id;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

import dev.firn.id.IdUnavailableException.Reason;
import dev.firn.id.internal.IncidentLog;
import dev.firn.id.internal.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * Makes ids that carry the times of existing rows. It is a node whose clock is the
 * data's: it holds a number of its own, and stamps only inside a grant, so it can run
 * beside the fleet and beside other backfills. Its ids strictly increase, and its memory
 * is constant.
 * <p>
 * Get one from {@link SnowflakeGenerator#backfill()}, whose description says what
 * uniqueness rests on. It is thread-safe, but instants must arrive in order, so give each
 * worker its own.
 *
 * <pre>{@code
 * try (Backfill past = ids.backfill()) {
 *     for (Row row : oldestFirst) {
 *         long id = past.idAt(row.createdAt());
 *     }
 * }
 * }</pre>
 */
public final class Backfill implements AutoCloseable {

	/** How many milliseconds a spill waits for a clock that is behind. */
	private static final int PATIENCE = 3_000;

	private final Settings settings;

	private final ClockGuard guard;

	private final BackfillChecks checks;

	private final BackfillKeeper keeper;

	private final Lock lock = new ReentrantLock();

	private Instant previous = Instant.MIN;

	/**
	 * The millisecond to stamp: the latest instant's, or the one that it spilled into.
	 */
	private long millis = Long.MIN_VALUE;

	/** The clock's last reading, which is taken again only when the data passes it. */
	private long present = Long.MIN_VALUE;

	Backfill(Settings node, ClockGuard guard, IncidentLog incidents, LossWatch watch, @Nullable Integer number) {
		this.settings = node.forBackfill(number);
		this.guard = guard;
		this.checks = new BackfillChecks(this.settings, watch);
		this.checks.canBegin();
		this.keeper = new BackfillKeeper(this.settings, guard, this.checks, incidents);
	}

	/**
	 * Returns a new id with the instant's millisecond, or with a later one if that is
	 * full. The first call claims a number, and a few later ones wait for the ledger too.
	 * @param instant not before the one of the previous call
	 * @throws IllegalArgumentException if the instant is before the epoch, in the future
	 * or before the previous one, or if its ids do not all exceed the minimum id
	 * @throws StartRefusedException if no number can be used for that time
	 * @throws IdUnavailableException if the ledger cannot be reached, in which case the
	 * call can be repeated; or if this backfill or its generator is closed
	 */
	public long idAt(Instant instant) {
		this.lock.lock();
		try {
			this.checks.canFollow(this.previous, instant);
			if (isInTheFuture(instant)) {
				throw this.checks.inTheFuture(instant, this.guard.latest());
			}
			this.previous = instant;
			this.millis = Math.max(this.millis, instant.toEpochMilli());
			return stamp();
		}
		finally {
			this.lock.unlock();
		}
	}

	private long stamp() {
		while (true) {
			awaitTheClock();
			long id = this.keeper.grant().reserve(this.millis, 1);
			if (id > 0) {
				return id;
			}
			if (id == Grant.FULL) {
				this.millis++;
			}
			else {
				this.keeper.cover(this.millis);
			}
		}
	}

	private boolean isInTheFuture(Instant instant) {
		return this.settings.layout().isOver(instant) || !hasCome(instant.toEpochMilli());
	}

	/** A full millisecond spills into the next, which must not lie in the future. */
	private void awaitTheClock() {
		for (int waited = 0; !hasCome(this.millis); waited++) {
			if (waited == PATIENCE) {
				throw new IdUnavailableException(Reason.COUNTER_FULL, Duration.ofSeconds(1),
						"The backfill has filled the present millisecond, " + Text.time(this.present)
								+ ", and the next has not come. Check that the clock runs.");
			}
			this.settings.host().park(this.settings.host().nanosToNextMillisecond());
		}
	}

	private boolean hasCome(long time) {
		if (time > this.present) {
			this.present = Math.min(this.guard.observe().trusted(), this.settings.layout().lastMillis());
		}
		return time <= this.present;
	}

	boolean isClosed() {
		return this.keeper.isClosed();
	}

	/**
	 * Stops, and releases the number at the last millisecond stamped. Gives up on the
	 * release, which is safe, after two seconds.
	 */
	@Override
	public void close() {
		this.keeper.close();
	}

}
