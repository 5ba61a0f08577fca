package dev.firn.id;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.OptionalLong;

import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.NodeRecord;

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

	private volatile int freeNumbers;

	Renewal(Settings settings, ClockGuard guard, TimedLedger ledger, GrantSlot slot, GrantProtocol protocol) {
		this.settings = settings;
		this.guard = guard;
		this.ledger = ledger;
		this.slot = slot;
		this.protocol = protocol;
		this.startedAt = settings.host().monotonicMillis();
	}

	BothClocks now() {
		OptionalLong ledgerTime = this.guard.compareWith(this.ledger::time);
		this.guard.forgetUnusedFuture(this.slot.grant().lastUsed(), ledgerTime);
		long now = this.guard.observe().trusted();
		return new BothClocks(now, ledgerTime.orElse(now));
	}

	Outcome attempt(BothClocks now) {
		long uptime = this.settings.host().monotonicMillis() - this.startedAt;
		Outcome outcome = this.protocol.advance(now, this.settings.runway().ceiling(now.node(), uptime));
		this.backOff = (outcome instanceof Outcome.Outraced) ? Math.min(this.backOff * 5 / 4 + 1, MAX_BACK_OFF) : 0;
		if (outcome instanceof Outcome.Granted granted && uptime >= this.surveyAt) {
			survey(granted.fleet(), now, uptime);
		}
		return outcome;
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

}
