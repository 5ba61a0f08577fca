package dev.firn.id;

import java.util.concurrent.TimeUnit;

import dev.firn.id.internal.host.Host;
import dev.firn.id.internal.text.Setting;
import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.LedgerException;

/** Tries for the first grant of a start, until it has one or its time is up. */
record StartUp(Settings settings, ClockGuard guard, TimedLedger ledger, Renewal renewal, LossWatch watch) {

	/** Long enough for a cold connection pool, or a whole fleet that starts at once. */
	private static final long CALL_TIMEOUT = 30_000;

	/** What a start may take besides the waits that are configured. */
	private static final long LIMIT = 120_000;

	private static final int ATTEMPTS = 3;

	/**
	 * @throws StartRefusedException if no number is granted
	 */
	void claim() {
		Host host = this.settings.host();
		StartChecks checks = new StartChecks(this.settings);
		checks.clockFitsLayout(host.millis());
		checks.idsExceedMinimum(this.guard.observe().trusted());
		long deadline = host.monotonicMillis() + limit();
		this.ledger.timeout(() -> Math.min(CALL_TIMEOUT, deadline - host.monotonicMillis()));
		int failures = 0;
		while (true) {
			long began = host.monotonicMillis();
			try {
				BothClocks now = this.renewal.nowAtAGlance();
				checks.clocksAgree(this.guard.excessSkew());
				Outcome outcome = this.watch.isDecided(this.ledger, this.renewal.glance()) ? this.renewal.attempt(now)
						: new Outcome.Wait(LossWatch.POLL, null);
				if (outcome instanceof Outcome.Granted) {
					return;
				}
				long delay = this.renewal.delayAfter(outcome);
				if (host.monotonicMillis() + delay >= deadline) {
					throw tooLong(outcome);
				}
				sleep(delay);
			}
			catch (LedgerException ex) {
				long now = host.monotonicMillis();
				if (++failures == ATTEMPTS || now - began >= CALL_TIMEOUT || now >= deadline) {
					throw new StartRefusedException("No node number could be claimed. " + ex.getMessage(),
							"Make the ledger usable, or choose another with " + Setting.LEDGER + ".", ex);
				}
				sleep(100);
			}
		}
	}

	/** A fixed number may have to wait for its last grant, or in place of a record. */
	private long limit() {
		Runway runway = this.settings.runway();
		return LIMIT + ((this.settings.number() == null) ? 0
				: this.settings.startupWait() + (runway.isUnlimited() ? 0 : runway.max()));
	}

	private StartRefusedException tooLong(Outcome last) {
		String problem = "No node number was granted within " + Text.span(limit()) + ". ";
		if (last instanceof Outcome.Outraced outraced) {
			return new StartRefusedException(
					problem + "The ledger kept refusing to replace the record of node number " + outraced.number()
							+ " in namespace '" + this.settings.namespace() + "'.",
					"Check that record, and that the ledger reads from the server that it writes to.");
		}
		return new StartRefusedException(problem + "The last grant of the number that it waited for did not end.",
				"Check that this node's clock and the ledger's both run.");
	}

	private void sleep(long millis) {
		Host host = this.settings.host();
		long until = host.monotonicMillis() + millis;
		for (long left = millis; left > 0; left = until - host.monotonicMillis()) {
			if (Thread.currentThread().isInterrupted()) {
				throw new StartRefusedException("Interrupted while waiting for a node number.", "Start again.");
			}
			host.park(TimeUnit.MILLISECONDS.toNanos(left));
		}
	}

}
