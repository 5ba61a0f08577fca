package dev.firn.id;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

import dev.firn.id.IdUnavailableException.Reason;
import dev.firn.id.internal.IncidentLog;
import dev.firn.id.internal.host.Host;
import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.LedgerException;

/**
 * Runs the protocol for a backfill: when the data passes the ceiling, at each heartbeat,
 * and at close.
 */
final class BackfillKeeper {

	private static final Logger logger = System.getLogger(SnowflakeGenerator.class.getName());

	/**
	 * The renewals that take a backfill from its first instant to the present. A crash
	 * leaves the number's ceiling at most one of these strides past its last id.
	 */
	private static final int STRIDES = 32;

	private static final int MAX_FAILURES = 3;

	/** Each lost race is another's claim, so only a faulty ledger goes on for so long. */
	private static final int MAX_RACES = 200;

	private final Settings settings;

	private final ClockGuard guard;

	private final TimedLedger ledger;

	private final GrantSlot slot;

	private final GrantProtocol protocol;

	private final Lock lock = new ReentrantLock();

	private final Host.Schedule schedule;

	/** The millisecond that the grant must cover. It never falls. */
	private long position = Long.MIN_VALUE;

	private long stride;

	private volatile Grant grant;

	BackfillKeeper(Settings settings, ClockGuard guard, BackfillChecks checks, IncidentLog incidents) {
		this.settings = settings;
		this.guard = guard;
		this.ledger = new TimedLedger(settings);
		// Not the generator's, whose totals are of the present.
		GeneratorTotals totals = new GeneratorTotals();
		long epoch = settings.layout().epochMillis();
		this.grant = new Grant(settings, totals, 0, epoch, epoch, epoch);
		this.grant.end();
		this.slot = new GrantSlot(settings, totals, guard, () -> this.grant, (next) -> this.grant = next);
		this.protocol = new GrantProtocol(settings, this.ledger, this.slot,
				new PastNumbers(settings, checks, () -> this.position), new LossReporter(settings.layout(), incidents));
		this.schedule = settings.host().schedule(this::heartbeat);
	}

	Grant grant() {
		return this.grant;
	}

	/** Returns once the ledger has confirmed a grant that reaches this millisecond. */
	void cover(long millis) {
		int failures = 0;
		for (int races = 0; races < MAX_RACES; races++) {
			long delay = races / 4;
			try {
				Outcome outcome = attempt(millis);
				if (outcome instanceof Outcome.Granted) {
					return;
				}
				if (outcome instanceof Outcome.Wait wait) {
					delay = wait.millis();
				}
			}
			catch (LedgerException ex) {
				if (++failures == MAX_FAILURES) {
					throw (IdUnavailableException) unavailable(Text.causeOf(ex)).initCause(ex);
				}
				delay = 100;
			}
			this.settings.host().park(TimeUnit.MILLISECONDS.toNanos(delay));
		}
		throw unavailable("The ledger refused " + MAX_RACES + " writes in a row.");
	}

	private IdUnavailableException unavailable(String cause) {
		return new IdUnavailableException(this.grant.hasEnded() ? Reason.NO_NUMBER : Reason.GRANT_EXPIRED,
				Duration.ofSeconds(1),
				"The backfill cannot get a grant. " + cause
						+ " Call again with the same instant. If your open transaction keeps the ledger "
						+ "waiting, as a write does on SQLite or with a pool of one, end it first.");
	}

	/** Its ceiling is long past, so only a fresh heartbeat shows that a backfill runs. */
	private long heartbeat() {
		try {
			if (!this.grant.hasEnded()) {
				attempt(Long.MIN_VALUE);
			}
		}
		catch (RuntimeException ex) {
			// The grant holds. A caller who needs more tries again, and is told.
			logger.log(Level.DEBUG, "A backfill's heartbeat failed", ex);
		}
		return this.settings.runway().heartbeatInterval();
	}

	private Outcome attempt(long millis) {
		this.lock.lock();
		try {
			if (isClosed()) {
				throw new IdUnavailableException(Reason.CLOSED, Duration.ofSeconds(1),
						"The backfill, or its generator, is closed. Open another.");
			}
			Grant before = this.grant;
			this.position = Math.max(this.position, Math.max(millis, before.lastUsed() + 1));
			BothClocks now = now();
			Outcome outcome = this.protocol.advance(now, ceiling(now));
			if (this.grant != before) {
				logger.log(Level.INFO, () -> "A backfill stamps with node number " + this.grant.number() + " from "
						+ Text.time(this.position));
			}
			return outcome;
		}
		finally {
			this.lock.unlock();
		}
	}

	private long ceiling(BothClocks now) {
		long lead = this.settings.runway().silence();
		if (this.stride == 0) {
			this.stride = Math.max((now.node() - this.position) / STRIDES, lead);
		}
		return Math.max(this.position, Math.min(this.position + this.stride, now.node() + lead));
	}

	private BothClocks now() {
		long now = this.guard.observe().trusted();
		return new BothClocks(now, this.ledger.time().orElse(now));
	}

	boolean isClosed() {
		return this.slot.isClosed();
	}

	void close() {
		if (!this.slot.close()) {
			return;
		}
		this.schedule.cancel();
		try {
			this.ledger.within(Keeper.RELEASE_TIMEOUT, this::release);
		}
		catch (LedgerException ex) {
			logger.log(Level.WARNING,
					() -> "A backfill's node number was not released, and is of no use for times up to "
							+ Text.time(this.grant.ceiling()) + ". " + Text.causeOf(ex));
		}
	}

	private boolean release() {
		this.lock.lock();
		try {
			boolean needed = this.protocol.mayHoldNumber();
			if (needed) {
				this.protocol.releaseOrFail(now());
			}
			return needed;
		}
		finally {
			this.lock.unlock();
		}
	}

}
