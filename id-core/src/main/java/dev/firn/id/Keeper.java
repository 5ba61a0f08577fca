package dev.firn.id;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

import dev.firn.id.ClockGuard.Reading;
import dev.firn.id.GeneratorStatus.ClockState;
import dev.firn.id.internal.host.Host;
import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.LedgerException;
import org.jspecify.annotations.Nullable;

/**
 * Decides when the protocol runs, from one start to the following close, and logs what
 * changes.
 */
final class Keeper {

	private static final Logger logger = System.getLogger(SnowflakeGenerator.class.getName());

	static final long RELEASE_TIMEOUT = 2_000;

	/** How often the clock is watched, and a failed renewal is retried. */
	private static final long TICK = 1_000;

	private final Settings settings;

	private final Host host;

	private final ClockGuard guard;

	private final GeneratorTotals totals;

	private final GrantSlot slot;

	private final TimedLedger ledger;

	private final GrantProtocol protocol;

	private final Renewal renewal;

	private final long interval;

	private final Lock lock = new ReentrantLock();

	private long dueAt;

	private long askAt;

	/** Whether the last attempt granted nothing. Callers cannot hurry the next one. */
	private boolean retrying;

	private ClockState loggedClock = ClockState.OK;

	private volatile long grantedAt;

	private volatile Host.@Nullable Schedule schedule;

	private volatile @Nullable String trouble;

	Keeper(Settings settings, ClockGuard guard, GeneratorTotals totals, GrantSlot slot) {
		this.settings = settings;
		this.host = settings.host();
		this.guard = guard;
		this.totals = totals;
		this.slot = slot;
		this.ledger = TimedLedger.glancing(settings);
		Integer number = settings.number();
		this.protocol = new GrantProtocol(settings, this.ledger, slot,
				(number != null) ? new FixedNumber(settings, number) : new NumberPool(settings),
				new LossReporter(settings.layout(), totals.incidents));
		this.renewal = new Renewal(settings, guard, this.ledger, slot, this.protocol);
		this.interval = settings.runway().heartbeatInterval();
	}

	/** Returns once a number is granted. A start that fails leaves none held. */
	void start(LossWatch watch) {
		watch.beforeClaim();
		try {
			new StartUp(this.settings, this.guard, this.ledger, this.renewal, watch).claim();
		}
		catch (RuntimeException ex) {
			close();
			throw ex;
		}
		this.ledger.waitOnWhile(this::isWorthWaiting);
		this.grantedAt = this.host.monotonicMillis();
		this.askAt = this.grantedAt;
		this.dueAt = this.grantedAt + this.interval;
		watch.renewed(this.renewal.glance());
		this.schedule = this.host.schedule(() -> tick(watch));
	}

	private long tick(LossWatch watch) {
		this.lock.lock();
		try {
			if (this.slot.isClosed()) {
				return TICK;
			}
			Reading reading = this.guard.observe();
			boolean jumped = reading.state() == ClockState.JUMPED && this.loggedClock != ClockState.JUMPED;
			log(reading);
			if (this.guard.needsLedgersTime() && this.host.monotonicMillis() >= this.askAt) {
				askTheTime();
			}
			if (this.settings.runway().isUnlimited() && !this.retrying
					&& !this.guard.hasUnusedFuture(this.slot.grant().lastUsed())) {
				return TICK;
			}
			long began = this.host.monotonicMillis();
			if (began >= this.dueAt || (!this.retrying && (jumped || grantIsEnding(reading)))) {
				this.dueAt = heartbeat(began, watch);
			}
			return Math.max(1, Math.min(TICK, this.dueAt - this.host.monotonicMillis()));
		}
		finally {
			this.lock.unlock();
		}
	}

	/**
	 * The monotonic clock can stand still while a machine sleeps, so the wall clock may
	 * also call for a renewal.
	 */
	private boolean grantIsEnding(Reading reading) {
		long ceiling = this.slot.grant().ceiling();
		return reading.trusted() + this.interval > ceiling && ceiling < this.settings.layout().lastMillis();
	}

	private void askTheTime() {
		try {
			this.guard.compareWith(this.ledger::time);
		}
		catch (LedgerException ex) {
			logger.log(Level.DEBUG, "Could not read the ledger's clock", ex);
		}
		this.askAt = this.host.monotonicMillis() + TICK;
	}

	/** Returns when the next one is due. */
	private long heartbeat(long began, LossWatch watch) {
		Grant before = this.slot.grant();
		if (this.retrying && before.hasEnded()) {
			// A clock jump earns a grant only once a caller asks for an id in it. A node
			// whose health is DOWN gets no callers, so it asks in their place.
			this.guard.admit(this.guard.latest(), this.host.millis());
		}
		this.retrying = true;
		try {
			BothClocks now = this.renewal.now();
			Outcome outcome = this.renewal.attempt(now);
			if (outcome instanceof Outcome.Outraced) {
				// Callers may be waiting.
				outcome = this.renewal.attempt(now);
			}
			if (outcome instanceof Outcome.Outraced outraced) {
				failed("The ledger keeps refusing to replace the record of node number " + outraced.number()
						+ ". Check that it reads from the server that it writes to.");
			}
			if (outcome instanceof Outcome.Wait wait && wait.obstacle() != null) {
				failed("Node number " + wait.obstacle().number() + " is held by " + now.holderOf(wait.obstacle())
						+ ".");
			}
			if (!(outcome instanceof Outcome.Granted)) {
				return this.host.monotonicMillis() + this.renewal.delayAfter(outcome);
			}
			granted(before);
			watch.renewed(this.renewal.glance());
			return began + this.interval;
		}
		catch (RuntimeException ex) {
			failed(Text.causeOf(ex));
			return this.host.monotonicMillis() + Math.min(TICK, this.interval);
		}
	}

	private void granted(Grant before) {
		Grant grant = this.slot.grant();
		boolean news = this.trouble != null || grant != before;
		this.trouble = null;
		this.retrying = false;
		this.grantedAt = this.host.monotonicMillis();
		if (news) {
			logger.log(Level.INFO,
					() -> "Node number " + grant.number() + " is granted until " + Text.time(grant.ceiling()));
		}
	}

	private void failed(String cause) {
		this.totals.renewalFailures.incrementAndGet();
		Grant grant = this.slot.grant();
		if (this.trouble == null) {
			logger.log(Level.WARNING, () -> "The grant cannot be renewed"
					+ (grant.hasEnded() ? "" : "; ids are issued until " + Text.time(grant.ceiling())) + ". " + cause);
		}
		this.trouble = cause;
	}

	/** A call that is slow counts as failing, and goes on waiting all the same. */
	private boolean isWorthWaiting(String silence) {
		if (this.slot.isClosed()) {
			return false;
		}
		if (!this.retrying) {
			// The slow call only asks the time. A renewal is made due, since nothing else
			// would clear the warning.
			this.retrying = true;
			this.dueAt = this.host.monotonicMillis();
		}
		failed(silence);
		return true;
	}

	private void log(Reading reading) {
		if (reading.state() != this.loggedClock) {
			this.loggedClock = reading.state();
			logger.log((reading.state() == ClockState.OK) ? Level.INFO : Level.WARNING, reading::describe);
		}
	}

	/** Stops renewing and stamping, and keeps the number. */
	void abandon() {
		this.slot.close();
		Host.Schedule running = this.schedule;
		if (running != null) {
			running.cancel();
		}
	}

	/** Returns whether the ledger took the release, or none was needed. */
	boolean close() {
		abandon();
		try {
			this.ledger.within(RELEASE_TIMEOUT, this::release);
			return true;
		}
		catch (LedgerException ex) {
			logger.log(Level.WARNING, () -> "The node number was not released, and stays taken until its grant ends. "
					+ Text.causeOf(ex));
			return false;
		}
	}

	private boolean release() {
		this.lock.lock();
		try {
			this.ledger.timeout(() -> TimedLedger.TIMEOUT);
			boolean needed = this.protocol.mayHoldNumber();
			if (needed) {
				this.protocol.releaseOrFail(this.renewal.now());
			}
			return needed;
		}
		finally {
			this.lock.unlock();
		}
	}

	/** Asks for a look at the clock and the grant, without waiting for it. */
	void wake() {
		Host.Schedule running = this.schedule;
		if (running != null) {
			running.runSoon();
		}
	}

	@Nullable Tenure confirmed() {
		return this.protocol.confirmed();
	}

	boolean isClosed() {
		return this.slot.isClosed();
	}

	/** Why the last attempt to renew or claim failed, or null if it did not. */
	@Nullable String trouble() {
		return this.trouble;
	}

	/**
	 * How long ago the last grant was confirmed, or 0 unless the next is overdue. It goes
	 * by the time alone, since a task that is stuck reports nothing.
	 */
	long overdueSilence() {
		long silence = this.host.monotonicMillis() - this.grantedAt;
		boolean expected = this.schedule != null && !isClosed() && !this.settings.runway().isUnlimited();
		return (expected && silence > this.interval + Math.min(this.interval, TimedLedger.TIMEOUT)) ? silence : 0;
	}

	int freeNumbers() {
		return this.renewal.freeNumbers();
	}

}
