package dev.firn.id;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

import dev.firn.id.GeneratorStatus.ClockState;
import dev.firn.id.IdUnavailableException.Reason;
import dev.firn.id.incident.Incidents;
import dev.firn.id.internal.host.Host;
import org.jspecify.annotations.Nullable;

import static dev.firn.id.internal.text.InvalidSettingException.requireWithin;

/**
 * Makes 64-bit ids that are strictly increasing in this process, and unique among all
 * generators that share a ledger and a namespace. It is thread-safe and lock-free, and
 * never calls the ledger on a caller's thread.
 *
 * <pre>{@code
 * try (SnowflakeGenerator ids = SnowflakeGenerator.builder().ledger(ledger).start()) {
 *     long id = ids.nextId();
 * }
 * }</pre>
 */
public final class SnowflakeGenerator implements AutoCloseable {

	private static final int MAX_COUNT = 10_000_000;

	/**
	 * What a caller may wait beyond the largest tolerated clock step, for a renewal or a
	 * claim.
	 */
	static final long WAIT_MARGIN = 2_000;

	private final Settings settings;

	private final Host host;

	private final GeneratorTotals totals = new GeneratorTotals();

	private final ClockGuard guard;

	private final Fleet fleet;

	private final LossWatch watch;

	private final Lock lifecycle = new ReentrantLock();

	private final List<Backfill> backfills = new ArrayList<>();

	private volatile Grant grant;

	private volatile Keeper keeper;

	SnowflakeGenerator(Settings settings) {
		this.settings = settings;
		this.host = settings.host();
		this.guard = new ClockGuard(settings, this.totals);
		this.fleet = new Fleet(settings, this.guard, this::holds);
		// Each grant starts above the one before it. So a first one that has already
		// ended at the minimum id keeps all ids above those of the system being replaced.
		IdLayout layout = settings.layout();
		long floor = layout.epochMillis() + Math.min(settings.minimumId() >>> layout.timeShift(), layout.maxTime());
		this.grant = new Grant(settings, this.totals, 0, floor, floor, floor);
		this.grant.end();
		this.keeper = newKeeper();
		this.watch = new LossWatch(settings, this.totals.incidents, () -> this.keeper.confirmed());
		start();
	}

	public static GeneratorBuilder builder() {
		return new GeneratorBuilder();
	}

	/**
	 * Returns a new id, which is positive. May wait briefly, for a full millisecond to
	 * end or a small clock step to pass.
	 * @throws IdUnavailableException if none can be issued safely now
	 */
	public long nextId() {
		long now = this.host.millis();
		long id = this.grant.next(now);
		return (id != Grant.MISS) ? id : reserve(1, now);
	}

	/**
	 * Returns a new id if one can be had with no wait, so an event loop may call it.
	 * @return empty if {@link #nextId()} would wait or refuse
	 */
	public OptionalLong tryNextId() {
		long now = this.host.millis();
		long id = this.grant.next(now);
		if (id == Grant.MISS) {
			id = reserve(1, now, false);
		}
		return (id != Grant.MISS) ? OptionalLong.of(id) : OptionalLong.empty();
	}

	/**
	 * Returns new ids in increasing order, at far less cost than one call for each.
	 * @param count 0 to 10,000,000
	 * @throws IdUnavailableException if they cannot all be issued safely now
	 */
	public long[] nextIds(int count) {
		requireWithin("count", count, 0, MAX_COUNT);
		long[] ids = new long[count];
		int capacity = layout().idsPerMillisecond();
		int filled = 0;
		while (filled < count) {
			long first = reserve(count - filled, this.host.millis());
			int run = Math.min(count - filled, capacity - (int) (first & (capacity - 1)));
			for (int i = 0; i < run; i++) {
				ids[filled + i] = first + i;
			}
			filled += run;
		}
		return ids;
	}

	private long reserve(int wanted, long now) {
		return reserve(wanted, now, true);
	}

	/**
	 * The slow path, taken about once a millisecond: judges the clock, and then stamps,
	 * waits or refuses.
	 * @param mayWait if false, {@link Grant#MISS} is returned in place of a wait or a
	 * refusal
	 */
	private long reserve(int wanted, long now, boolean mayWait) {
		long waited = 0;
		Reason before = null;
		while (true) {
			long latest = this.guard.latest();
			if (now < latest) {
				// This may be no step back: another thread may have stamped a later time
				// since this one read the clock. A new reading tells the two apart.
				now = this.host.millis();
			}
			ClockState clock = this.guard.admit(latest, now);
			long id = (clock == ClockState.OK) ? this.grant.reserve(now, wanted) : Grant.MISS;
			if (id > 0) {
				this.guard.stamped(now);
				return id;
			}
			if (!mayWait) {
				return Grant.MISS;
			}
			Reason reason = reason(clock, id);
			if (reason != before && reason != Reason.COUNTER_FULL && reason != Reason.CLOCK_BEHIND) {
				this.keeper.wake();
			}
			if (!isWorthWaiting(reason, clock, waited)) {
				throw condition().refusal(reason, clock, latest, now);
			}
			if (waited == 0) {
				this.totals.waits.incrementAndGet();
			}
			// Milliseconds are counted, not timed, so that a pause of the whole process
			// does not use the wait up.
			this.host.park(this.host.nanosToNextMillisecond());
			waited++;
			before = reason;
			now = this.host.millis();
		}
	}

	private Reason reason(ClockState clock, long outcome) {
		if (this.keeper.isClosed()) {
			return Reason.CLOSED;
		}
		return switch (clock) {
			case BEHIND -> Reason.CLOCK_BEHIND;
			case JUMPED, CONTRADICTED -> Reason.CLOCK_AHEAD;
			case EXHAUSTED -> Reason.TIME_EXHAUSTED;
			case OK -> (outcome == Grant.FULL) ? Reason.COUNTER_FULL
					: (outcome == Grant.EXPIRED) ? Reason.GRANT_EXPIRED : Reason.NO_NUMBER;
		};
	}

	private boolean isWorthWaiting(Reason reason, ClockState clock, long waited) {
		return waited < this.settings.maxStep() + WAIT_MARGIN && switch (reason) {
			case COUNTER_FULL -> true;
			case CLOCK_AHEAD -> clock == ClockState.JUMPED;
			// One park even so: the keeper may be between ending one grant and opening
			// the next.
			case GRANT_EXPIRED, NO_NUMBER -> waited == 0 || this.keeper.trouble() == null;
			case CLOCK_BEHIND, TIME_EXHAUSTED, CLOSED -> false;
		};
	}

	public IdLayout layout() {
		return this.settings.layout();
	}

	/**
	 * Reads the clock and reports the state of this node. Never calls the ledger, and
	 * never waits.
	 */
	public GeneratorStatus status() {
		return condition().status();
	}

	/**
	 * Returns the time that this node goes by: its clock's, unless that has stepped back
	 * or its jump is in doubt. Never calls the ledger, and never waits.
	 */
	public Instant time() {
		return Instant.ofEpochMilli(this.guard.observe().trusted());
	}

	/**
	 * Returns what the nodes have found the ledger to have lost, and the ids to check.
	 */
	public Incidents incidents() {
		return this.totals.incidents;
	}

	/** Returns the operator's view of all the nodes in this generator's namespace. */
	public Fleet fleet() {
		return this.fleet;
	}

	/**
	 * Opens a source of ids for times in the past, which claims a number of this node's
	 * zone that the ledger shows as unused since the first of them.
	 * <p>
	 * A number with no record counts as never used. <b>That is true only if the ledger
	 * has never lost a record, and no other generator has used this layout.</b> Otherwise
	 * use {@link #backfill(int)}.
	 * @throws StartRefusedException if the ledger is not shared or has had an incident,
	 * or if this node has another system's preset and no zone
	 * @throws IdUnavailableException if this generator is closed
	 */
	public Backfill backfill() {
		return openBackfill(null);
	}

	/**
	 * Opens a source of ids for times in the past, on a number that the caller knows to
	 * be unused for those times wherever the ledger has no record of it. What the ledger
	 * does record still holds.
	 * @param number a node number of this node's zone
	 * @throws IllegalArgumentException if the number is outside the zone or the layout
	 * @throws StartRefusedException if the ledger is not shared
	 * @throws IdUnavailableException if this generator is closed
	 */
	public Backfill backfill(int number) {
		return openBackfill(number);
	}

	private Backfill openBackfill(@Nullable Integer number) {
		this.lifecycle.lock();
		try {
			if (this.keeper.isClosed()) {
				throw new IdUnavailableException(Reason.CLOSED, Duration.ofSeconds(1), "The generator is closed.");
			}
			Backfill backfill = new Backfill(this.settings, this.guard, this.totals.incidents, this.watch, number);
			this.backfills.removeIf(Backfill::isClosed);
			this.backfills.add(backfill);
			return backfill;
		}
		finally {
			this.lifecycle.unlock();
		}
	}

	/**
	 * Claims a number again after {@link #close()}. Ids go on increasing. Does nothing to
	 * a running generator.
	 * @throws StartRefusedException if no number can be claimed safely
	 */
	public void restart() {
		this.lifecycle.lock();
		try {
			if (this.keeper.isClosed()) {
				this.keeper = newKeeper();
				start();
			}
		}
		finally {
			this.lifecycle.unlock();
		}
	}

	/**
	 * Stops issuing and releases the number. Gives up on the release, which is safe,
	 * after two seconds. Then closes each open backfill, and stores any new incident,
	 * with the same limit.
	 */
	@Override
	public void close() {
		this.lifecycle.lock();
		try {
			boolean released = false;
			if (!this.keeper.isClosed()) {
				this.watch.stop();
				released = this.keeper.close();
				this.backfills.forEach(Backfill::close);
			}
			// After a failed release the ledger is probably down, and a further call only
			// delays the stop. That is worth it if an incident is still to be stored.
			if (released || this.watch.hasUnsaved()) {
				this.watch.lookOnceMore();
			}
		}
		finally {
			this.lifecycle.unlock();
		}
	}

	/** Stops for good and leaves the number taken. */
	Reservation handOver() {
		this.watch.stop();
		this.keeper.abandon();
		return new Reservation(this.grant.number(), Instant.ofEpochMilli(this.grant.end()));
	}

	private void start() {
		this.keeper.start(this.watch);
		this.watch.start();
	}

	private Keeper newKeeper() {
		return new Keeper(this.settings, this.guard, this.totals,
				new GrantSlot(this.settings, this.totals, this.guard, () -> this.grant, (next) -> this.grant = next));
	}

	private boolean holds(int number) {
		Grant current = this.grant;
		return !current.hasEnded() && current.number() == number;
	}

	private StatusBuilder condition() {
		return new StatusBuilder(this.settings, this.guard, this.totals, this.keeper, this.grant);
	}

}
