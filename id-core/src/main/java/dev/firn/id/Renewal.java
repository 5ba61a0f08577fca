package dev.firn.id;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;

import dev.firn.id.internal.store.Glance;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.NodeRecord;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at a grant, the same at start and at each heartbeat: agrees on the time,
 * runs the protocol, and now and then counts the free numbers. Not thread-safe.
 */
final class Renewal {

	private static final Logger logger = System.getLogger(SnowflakeGenerator.class.getName());

	private static final long SURVEY_INTERVAL = 300_000;

	private static final long MAX_BACK_OFF = 1_000;

	private final Settings settings;

	private final ClockGuard guard;

	private final TimedLedger ledger;

	private final GrantSlot slot;

	private final GrantProtocol protocol;

	private final long startedAt;

	private long surveyAt;

	private long backOff;

	private @Nullable Glance glance;

	private @Nullable Clocks atLastRenewal;

	private volatile int freeNumbers;

	Renewal(Settings settings, ClockGuard guard, TimedLedger ledger, GrantSlot slot, GrantProtocol protocol) {
		this.settings = settings;
		this.guard = guard;
		this.ledger = ledger;
		this.slot = slot;
		this.protocol = protocol;
		this.startedAt = settings.host().monotonicMillis();
	}

	/** For a start: asks the ledger for its time, and for what else a glance gives. */
	BothClocks nowAtAGlance() {
		return now(() -> {
			Glance taken = this.ledger.glance();
			this.glance = taken;
			return (taken != null) ? OptionalLong.of(taken.time()) : this.ledger.time();
		});
	}

	BothClocks now() {
		return now(this::ledgersTime);
	}

	/**
	 * Counts on from the time that came with the last renewal, and so saves a call. That
	 * takes a recent renewal, and a wall clock that has not stepped: if the machine has
	 * slept, only the ledger can tell for how long.
	 */
	private OptionalLong ledgersTime() {
		Clocks last = this.atLastRenewal;
		this.atLastRenewal = null;
		if (last != null && this.guard.isSteady(this.slot.grant().lastUsed())) {
			long elapsed = this.settings.host().monotonicMillis() - last.monotonic();
			long step = this.settings.host().millis() - last.wall() - elapsed;
			if (elapsed <= 2 * this.settings.runway().heartbeatInterval() && Math.abs(step) <= precision()) {
				return OptionalLong.of(last.ledger() + elapsed);
			}
		}
		return this.ledger.time();
	}

	/** The error that such a count may have. Clocks cut to milliseconds differ by 2. */
	private long precision() {
		return Math.max(Math.min(this.settings.runway().heartbeatInterval(), this.settings.maxSkew()) / 10, 2);
	}

	private BothClocks now(Supplier<OptionalLong> ledgersClock) {
		OptionalLong ledgerTime = this.guard.compareWith(ledgersClock);
		this.guard.forgetUnusedFuture(this.slot.grant().lastUsed(), ledgerTime);
		long now = this.guard.observe().trusted();
		return new BothClocks(now, ledgerTime.orElse(now));
	}

	Outcome attempt(BothClocks now) {
		long began = this.settings.host().monotonicMillis();
		long uptime = began - this.startedAt;
		Outcome outcome = this.protocol.advance(now, this.settings.runway().ceiling(now.node(), uptime));
		keepGlance((outcome instanceof Outcome.Granted) ? this.protocol.confirmed() : null, began);
		this.backOff = (outcome instanceof Outcome.Outraced) ? Math.min(this.backOff * 5 / 4 + 1, MAX_BACK_OFF) : 0;
		if (outcome instanceof Outcome.Granted granted && uptime >= this.surveyAt) {
			survey(granted.fleet(), now, uptime);
		}
		return outcome;
	}

	private void keepGlance(@Nullable Tenure granted, long began) {
		Glance taken = (granted != null) ? this.ledger.glanceWith(granted.record()) : null;
		this.glance = taken;
		if (taken != null) {
			Clocks clocks = new Clocks(taken.time(), this.settings.host().millis(),
					this.settings.host().monotonicMillis());
			this.atLastRenewal = (clocks.monotonic() - began <= precision()) ? clocks : null;
		}
	}

	/** Returns what came with the last attempt's grant, or with a start's first call. */
	@Nullable Glance glance() {
		return this.glance;
	}

	/** Returns how long to wait after an attempt that granted nothing. */
	long delayAfter(Outcome outcome) {
		return (outcome instanceof Outcome.Wait wait) ? wait.millis() : this.backOff;
	}

	private void survey(List<NodeRecord> known, BothClocks now, long uptime) {
		try {
			List<NodeRecord> records = known.isEmpty() ? this.ledger.recordsIfQuick() : known;
			this.freeNumbers = new NumberPool(this.settings).free(records, now);
			this.surveyAt = uptime + SURVEY_INTERVAL;
		}
		catch (LedgerException ex) {
			logger.log(Level.DEBUG, "Could not count the free node numbers", ex);
		}
	}

	int freeNumbers() {
		return this.freeNumbers;
	}

	private record Clocks(long ledger, long wall, long monotonic) {
	}

}
