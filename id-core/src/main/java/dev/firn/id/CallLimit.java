package dev.firn.id;

import org.jspecify.annotations.Nullable;

/**
 * Bounds the ledger calls that are under way. One that timed out keeps its thread until
 * the store lets go, which may be never. So beyond the limit, single calls still go out
 * to find whether the store is back, each 5 s later than the one before. A day in which
 * every call hangs leaves about 200. Thread-safe.
 */
final class CallLimit {

	private static final int AT_ONCE = 8;

	private int unanswered;

	/** The latest call, until it is answered. */
	private @Nullable Call latest;

	/** Returns what to run when the call has ended, or null if it may not be sent. */
	synchronized @Nullable Runnable admit(long now) {
		int beyond = this.unanswered + 1 - AT_ONCE;
		if (beyond > 0 && this.latest != null && now - this.latest.sentAt < beyond * TimedLedger.TIMEOUT) {
			return null;
		}
		Call call = new Call(now);
		this.latest = call;
		this.unanswered++;
		return () -> answered(call);
	}

	private synchronized void answered(Call call) {
		this.unanswered--;
		if (call.equals(this.latest)) {
			this.latest = null;
		}
	}

	private static final class Call {

		private final long sentAt;

		Call(long sentAt) {
			this.sentAt = sentAt;
		}

	}

}
