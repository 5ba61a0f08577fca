package dev.firn.id;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The right to stamp the milliseconds (floor, ceiling] with one number, and the only
 * place where ids are made.
 * <p>
 * All state is one word: the last millisecond stamped, and below it the last counter
 * value used. The word only grows until the grant ends, and every id is cut from a value
 * that one atomic operation gave to one thread, so no two are equal. Each grant has a
 * word of its own, so that a late thread cannot draw from the next grant.
 */
final class Grant {

	/** Not an id: this millisecond's counter is used up. */
	static final long FULL = -1;

	/** Not an id: the millisecond is above the ceiling. */
	static final long EXPIRED = -2;

	/**
	 * Not an id: the grant has ended. As a word, it stays negative whatever is added to
	 * it.
	 */
	static final long ENDED = Long.MIN_VALUE;

	/**
	 * Not an id: {@link #next} cannot serve this call, so ask {@link #reserve}. As a
	 * millisecond, none.
	 */
	static final long MISS = Long.MIN_VALUE + 1;

	/**
	 * Each thread can overshoot a full counter about once, so adding needs room for more
	 * threads than can exist.
	 */
	private static final long ROOM_TO_OVERSHOOT = 1 << 20;

	private static final VarHandle WORD;

	static {
		try {
			WORD = MethodHandles.lookup().findVarHandle(Grant.class, "word", long.class);
		}
		catch (ReflectiveOperationException ex) {
			throw new ExceptionInInitializerError(ex);
		}
	}

	// Padding gives the contended word a cache line of its own.
	@SuppressWarnings("unused")
	private long p0, p1, p2, p3, p4, p5, p6;

	private volatile long word;

	@SuppressWarnings("unused")
	private long q0, q1, q2, q3, q4, q5, q6;

	/** A millisecond that {@link #reserve} has stamped, and so found inside the grant. */
	private volatile long open = MISS;

	private volatile long ceiling;

	private long lastStamped;

	private final long floor;

	/** What {@link #lastUsed} was when this grant opened. */
	private final long usedBefore;

	private final long epoch;

	private final long nodePart;

	private final long countMask;

	private final int wordShift;

	private final int idShift;

	private final int maxCounter;

	private final int number;

	private final Settings settings;

	private final GeneratorTotals totals;

	Grant(Settings settings, GeneratorTotals totals, int number, long floor, long ceiling, long usedBefore) {
		IdLayout layout = settings.layout();
		this.settings = settings;
		this.totals = totals;
		this.number = number;
		this.usedBefore = usedBefore;
		this.epoch = layout.epochMillis();
		this.nodePart = layout.compose(0, number, 0);
		this.idShift = layout.timeShift();
		this.wordShift = 63 - layout.timeBits();
		this.countMask = (1L << this.wordShift) - 1;
		this.maxCounter = layout.idsPerMillisecond() - 1;
		// The floor counts as a millisecond already filled. So does the epoch itself:
		// Hibernate reads id 0 as "unsaved".
		this.floor = Math.max(floor, this.epoch);
		this.lastStamped = this.floor;
		this.word = word(Math.min(this.floor, layout.lastMillis()), this.maxCounter);
		extend(ceiling);
	}

	/** The fast path: one atomic add, while the clock stays in the open millisecond. */
	long next(long now) {
		if (now != this.open) {
			return MISS;
		}
		long drawn = (long) WORD.getAndAdd(this, 1L) + 1;
		long time = now - this.epoch;
		long counter = drawn & this.countMask;
		// An add always succeeds, so the value decides: it may be past the counter's end,
		// of a later tick, or of an ended grant.
		if (drawn >>> this.wordShift == time && counter <= this.maxCounter) {
			return (time << this.idShift) | this.nodePart | counter;
		}
		this.open = MISS;
		if (drawn >= 0 && counter <= this.maxCounter) {
			this.totals.counted.decrementAndGet();
		}
		return MISS;
	}

	/**
	 * Takes a run of counter values: as many as are wanted, or all that the millisecond
	 * has left.
	 * @return the run's first id, or {@link #FULL}, {@link #EXPIRED} or {@link #ENDED}
	 */
	long reserve(long now, int wanted) {
		while (true) {
			long current = this.word;
			if (current < 0) {
				return ENDED;
			}
			long last = millisOf(current);
			long used = usedOf(current);
			long millis = Math.max(now, last);
			if (millis > this.ceiling) {
				return EXPIRED;
			}
			long first = (millis == last) ? used : counterStart(used, wanted);
			if (first > this.maxCounter) {
				return FULL;
			}
			long end = Math.min(first + wanted - 1, this.maxCounter);
			if (WORD.compareAndSet(this, current, word(millis, end))) {
				if (millis != last) {
					this.totals.counted.addAndGet(usedSinceFloor(current) - first);
				}
				if (this.open != millis && end < this.maxCounter && hasRoomToOvershoot()) {
					this.open = millis;
				}
				return ((millis - this.epoch) << this.idShift) | this.nodePart | first;
			}
		}
	}

	private long counterStart(long usedBefore, int wanted) {
		int bound = Math.min((this.maxCounter + 1) / 4, this.maxCounter + 2 - wanted);
		boolean spread = this.settings.counterStart() == CounterStart.SPREAD && usedBefore <= this.maxCounter;
		return (spread && bound > 1) ? this.settings.host().quickRandom(bound) : 0;
	}

	private boolean hasRoomToOvershoot() {
		return this.countMask - this.maxCounter >= ROOM_TO_OVERSHOOT;
	}

	/** Raises the ceiling to one that the ledger has confirmed. */
	void extend(long confirmedCeiling) {
		this.ceiling = Math.min(confirmedCeiling, this.settings.layout().lastMillis());
	}

	/**
	 * Ends the grant: once this returns, no thread can stamp with it.
	 * @return the last millisecond stamped, or the floor if none was
	 */
	synchronized long end() {
		long last = (long) WORD.getAndSet(this, ENDED);
		if (last >= 0) {
			this.totals.counted.addAndGet(usedSinceFloor(last));
			this.lastStamped = Math.max(this.lastStamped, millisOf(last));
		}
		return this.lastStamped;
	}

	/** Returns the last millisecond that this process has stamped, with any grant. */
	synchronized long lastUsed() {
		long current = this.word;
		long last = (current >= 0) ? millisOf(current) : this.lastStamped;
		return (last > this.floor) ? last : this.usedBefore;
	}

	boolean hasEnded() {
		return this.word < 0;
	}

	int number() {
		return this.number;
	}

	long floor() {
		return this.floor;
	}

	long ceiling() {
		return this.ceiling;
	}

	/**
	 * Returns the counter values of the current millisecond, which the totals do not have
	 * yet.
	 */
	long uncounted() {
		long current = this.word;
		return (current >= 0) ? usedSinceFloor(current) : 0;
	}

	private long usedSinceFloor(long state) {
		return (millisOf(state) > this.floor) ? usedOf(state) : 0;
	}

	private long word(long millis, long counter) {
		return ((millis - this.epoch) << this.wordShift) | counter;
	}

	private long millisOf(long state) {
		return this.epoch + (state >>> this.wordShift);
	}

	private long usedOf(long state) {
		return Math.min(state & this.countMask, this.maxCounter) + 1;
	}

}
