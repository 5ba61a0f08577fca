package dev.firn.id;

import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

import dev.firn.id.GeneratorStatus.ClockState;
import dev.firn.id.internal.host.Host;
import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.MemoryLedger;
import org.jspecify.annotations.Nullable;

/**
 * Judges wall-clock readings against the highest one trusted so far, the monotonic clock
 * and the ledger's clock. It protects availability and the truth of an id's time.
 * Uniqueness rests on {@link Grant} alone, so races here are benign.
 */
final class ClockGuard {

	/** How long, beyond the hold, callers wait for the ledger to confirm a large jump. */
	private static final long CONFIRMATION = 2_000;

	private final Host host;

	private final Settings settings;

	private final GeneratorTotals totals;

	private final long tolerance;

	private final AtomicLong latest;

	private final AtomicBoolean steppedBack = new AtomicBoolean();

	private final AtomicReference<@Nullable Jump> jump = new AtomicReference<>();

	/**
	 * Wall clock minus monotonic clock, which stays the same while the wall clock does
	 * not step.
	 */
	private volatile long offset;

	private volatile long skew;

	private volatile boolean ledgerHasClock;

	ClockGuard(Settings settings, GeneratorTotals totals) {
		this.host = settings.host();
		this.settings = settings;
		this.totals = totals;
		this.tolerance = settings.tolerance();
		long monotonic = this.host.monotonicMillis();
		this.latest = new AtomicLong(this.host.millis());
		this.offset = this.latest.get() - monotonic;
	}

	/**
	 * The highest trusted reading. Read it before the clock, or a thread that lost a race
	 * sees a step back.
	 */
	long latest() {
		return this.latest.get();
	}

	/** Judges a reading that is about to be stamped. */
	ClockState admit(long latestBefore, long now) {
		ClockState state = judge(latestBefore, now);
		Jump held = this.jump.get();
		if (state == ClockState.OK && held != null) {
			held.worthAGrant = true;
		}
		return state;
	}

	/**
	 * Notes that an id carries this reading, which makes a jump final: later ids must be
	 * higher. Until then, a clock that comes back from a jump is simply trusted again.
	 */
	void stamped(long now) {
		Jump held = this.jump.get();
		if (held != null && now >= held.since + held.offset) {
			this.offset = held.offset;
			this.jump.compareAndSet(held, null);
		}
		reached(now);
	}

	/**
	 * Reads and judges the clock for health and renewals, so that an idle node notices a
	 * step too.
	 */
	Reading observe() {
		long latestBefore = latest();
		long monotonic = this.host.monotonicMillis();
		long now = this.host.millis();
		ClockState state = judge(latestBefore, now);
		Jump held = this.jump.get();
		boolean tooFarAhead = state != ClockState.OK && state != ClockState.BEHIND;
		if (held != null || tooFarAhead) {
			// What the clock would read had it not jumped.
			long expected = Math.max(monotonic + this.offset, latestBefore);
			boolean undisputed = state == ClockState.OK || state == ClockState.JUMPED;
			boolean believed = held != null && held.worthAGrant && undisputed;
			return new Reading(state, believed ? Math.max(now, expected) : expected, 0,
					(state != ClockState.OK) ? Math.max(now - expected, 0) : 0);
		}
		// While the clock is BEHIND the offset is kept, or its return would look like a
		// jump.
		if (state == ClockState.OK) {
			this.offset = now - monotonic;
		}
		reached(now);
		return new Reading(state, Math.max(now, latestBefore), Math.max(latestBefore - now, 0), 0);
	}

	void reached(long millis) {
		if (millis > latest()) {
			this.latest.accumulateAndGet(millis, Math::max);
		}
	}

	private ClockState judge(long latestBefore, long now) {
		boolean behind = now < latestBefore;
		if (this.steppedBack.get() != behind && this.steppedBack.compareAndSet(!behind, behind) && behind) {
			this.totals.clockSteps.incrementAndGet();
		}
		if (now > this.settings.layout().lastMillis()) {
			return ClockState.EXHAUSTED;
		}
		if (now - latestBefore > this.tolerance) {
			long monotonic = this.host.monotonicMillis();
			if (now - monotonic - this.offset > this.tolerance) {
				return judgeJump(now - monotonic, monotonic);
			}
		}
		if (this.jump.get() != null) {
			this.jump.set(null);
		}
		return (latestBefore - now > this.settings.maxStep()) ? ClockState.BEHIND : ClockState.OK;
	}

	private ClockState judgeJump(long newOffset, long monotonic) {
		Jump known = this.jump.get();
		if (known == null || Math.abs(newOffset - known.offset) > this.tolerance) {
			if (this.jump.compareAndSet(known, new Jump(newOffset, monotonic, newOffset - this.offset))) {
				this.totals.clockSteps.incrementAndGet();
			}
			return ClockState.JUMPED;
		}
		long pastHold = monotonic - known.since - this.settings.maxStep();
		Long seen = known.skew;
		if (seen == null && this.ledgerHasClock && known.size > this.settings.maxSkew()) {
			return (pastHold < CONFIRMATION) ? ClockState.JUMPED : ClockState.CONTRADICTED;
		}
		if (seen != null && seen > this.settings.maxSkew()) {
			return ClockState.CONTRADICTED;
		}
		return (pastHold >= 0) ? ClockState.OK : ClockState.JUMPED;
	}

	/** Tells whether the clock has neither jumped, nor come back from a false time. */
	boolean isSteady(long lastUsed) {
		return this.jump.get() == null && !hasUnusedFuture(lastUsed);
	}

	/** Tells whether the ledger's clock could settle a jump. */
	boolean needsLedgersTime() {
		Jump held = this.jump.get();
		if (held == null || !this.ledgerHasClock) {
			return false;
		}
		Long seen = held.skew;
		return (seen != null) ? seen > this.settings.maxSkew()
				: held.size > this.settings.maxSkew() || !this.settings.runway().isUnlimited();
	}

	/** Reads the ledger's clock and compares the wall clock with it. */
	OptionalLong compareWith(Supplier<OptionalLong> ledgerClock) {
		long before = this.host.millis();
		OptionalLong ledgerTime = ledgerClock.get();
		long after = this.host.millis();
		if (ledgerTime.isPresent()) {
			// The ledger read its clock somewhere between our two readings, so a slow
			// answer is no skew.
			long time = ledgerTime.getAsLong();
			this.skew = Math.max(Math.min(before, after), Math.min(time, Math.max(before, after))) - time;
			this.ledgerHasClock = true;
			Jump held = this.jump.get();
			if (held != null) {
				// Not from those readings: the clock may have come back for one of them.
				long seen = this.host.monotonicMillis() + held.offset - time;
				held.skew = seen;
				if (seen < Math.min(held.size / 2, this.settings.maxSkew())) {
					held.worthAGrant = true;
				}
			}
		}
		return ledgerTime;
	}

	/**
	 * Tells whether the clock has come back from a time in which no id was made, as when
	 * it was wrong at start. But the step back may be the error, and lead into the ids of
	 * an earlier process. So with no clock to ask it must be large, and with no record of
	 * the number's past it is never enough.
	 */
	boolean hasUnusedFuture(long lastUsed) {
		boolean asks = this.ledgerHasClock && !this.settings.runway().isUnlimited();
		return latest() - Math.max(this.host.millis(), lastUsed) > (asks ? this.tolerance : this.settings.maxSkew())
				&& !(this.settings.ledger() instanceof MemoryLedger);
	}

	/** Trusts the clock again after that, unless the ledger's disagrees. */
	void forgetUnusedFuture(long lastUsed, OptionalLong ledgerTime) {
		long latestBefore = latest();
		long now = this.host.millis();
		long apart = Math.abs(now - ledgerTime.orElse(now));
		if (hasUnusedFuture(lastUsed) && now > this.settings.layout().epochMillis()
				&& apart <= Math.min((latestBefore - now) / 2, this.settings.maxSkew())) {
			this.latest.compareAndSet(latestBefore, Math.min(latestBefore, Math.max(now, lastUsed)));
		}
	}

	/**
	 * How far the wall clock was ahead of the ledger's at the last comparison, or 0 if
	 * that is within bounds.
	 */
	long excessSkew() {
		long last = this.skew;
		return (Math.abs(last) > this.settings.maxSkew()) ? last : 0;
	}

	/**
	 * A judged reading.
	 *
	 * @param trusted the time to go by: never a doubted reading, and never below the
	 * highest trusted one
	 */
	record Reading(ClockState state, long trusted, long behind, long ahead) {

		String describe() {
			return switch (this.state) {
				case OK -> "The clock is trusted again.";
				case BEHIND -> "The clock stepped back and is " + Text.span(this.behind)
						+ " behind. Ids resume when it has caught up.";
				case JUMPED ->
					"The clock jumped forward by " + Text.span(this.ahead) + ". Ids wait until it has settled.";
				case CONTRADICTED -> "The clock jumped forward by " + Text.span(this.ahead)
						+ ", and the ledger's clock does not confirm that. Ids resume when the two agree.";
				case EXHAUSTED ->
					"The clock is past the last millisecond of the layout. Correct it, or move to a new layout.";
			};
		}

	}

	/**
	 * A step forward that the monotonic clock did not make, and in which no id lies yet.
	 */
	private static final class Jump {

		final long offset;

		final long since;

		final long size;

		/** How far it is ahead of the ledger's clock, once that has been read. */
		volatile @Nullable Long skew;

		/**
		 * Whether the ledger's clock has made it too, or a caller has asked for an id in
		 * it. Until then ceilings follow the monotonic clock, and keep no trace of it.
		 */
		volatile boolean worthAGrant;

		Jump(long offset, long since, long size) {
			this.offset = offset;
			this.since = since;
			this.size = size;
		}

	}

}
