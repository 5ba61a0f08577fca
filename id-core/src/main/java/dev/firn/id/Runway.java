package dev.firn.id;

import java.time.Duration;

import dev.firn.id.ledger.NodeRecord;

/**
 * How far ahead of the clock a ceiling is written: the node's uptime, held between two
 * bounds in milliseconds.
 */
record Runway(long min, long max) {

	static final Runway UNLIMITED = of(NodeRecord.UNLIMITED);

	static final long HEARTBEAT = 10_000;

	/** A holder that has missed three heartbeats is taken for dead. */
	static final long SILENCE = 3 * HEARTBEAT;

	static Runway of(long millis) {
		return new Runway(millis, millis);
	}

	/**
	 * A crash loop burns numbers briefly, and a long-lived node survives a long outage.
	 * At a second for each number, a fleet must crash once a second to use its range up.
	 */
	static Runway forAnyOf(int numbers) {
		return new Runway(Math.max(SILENCE, Math.min(numbers * 1_000L, Duration.ofMinutes(15).toMillis())),
				Duration.ofHours(24).toMillis());
	}

	/** A fixed number cannot move, so after a crash its node must wait the runway out. */
	static Runway forFixedNumber(boolean localLedger) {
		return of(localLedger ? 5_000 : 30_000);
	}

	boolean isUnlimited() {
		return this.min == NodeRecord.UNLIMITED;
	}

	long ceiling(long now, long uptime) {
		return isUnlimited() ? NodeRecord.UNLIMITED : now + Math.max(this.min, Math.min(uptime, this.max));
	}

	/** How long a holder with this runway takes to miss three heartbeats. */
	long silence() {
		return Math.min(this.min, SILENCE);
	}

	long heartbeatInterval() {
		return Math.min(HEARTBEAT, this.min / 3);
	}

}
