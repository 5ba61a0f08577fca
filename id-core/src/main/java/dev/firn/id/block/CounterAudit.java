package dev.firn.id.block;

import java.time.Duration;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

import dev.firn.id.incident.Incident.Kind;
import dev.firn.id.internal.receipts.Beat.Listed;
import dev.firn.id.internal.receipts.Lifts;
import dev.firn.id.internal.receipts.Lifts.Lift;
import dev.firn.id.internal.receipts.Residue;
import dev.firn.id.internal.receipts.Visit.Entry;
import dev.firn.id.internal.receipts.Visit.Receipts;
import dev.firn.id.internal.receipts.Visit.Stored;
import dev.firn.id.internal.receipts.Witness.Occasion;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what each database has confirmed of one counter, and decides each visit: it
 * checks that the database still knows and is no copy, lifts the counter if not, and
 * takes the numbers. Comparing values would not do, since a row can go back and be
 * overtaken by a peer before this node looks. Only this node raises its receipt.
 */
final class CounterAudit {

	/**
	 * A counter that a copy lacks may have been first used after the copy was made. One
	 * that first appears this long afterwards is taken to be new.
	 */
	static final long NEW_AFTER = Duration.ofDays(30).toMillis();

	/** Nodes find one loss at different times, and none may narrow another's range. */
	private static final long SAME_LOSS = Duration.ofHours(1).toMillis();

	private final CounterSettings settings;

	private final long leap;

	private final Map<Integer, Memory> memories = new HashMap<>(2);

	/**
	 * What is not yet reported. It is noted before the commit, whose reply may not come.
	 */
	private final Map<Integer, Findings> findings = new HashMap<>();

	CounterAudit(CounterSettings settings, long leap) {
		this.settings = settings;
		this.leap = leap;
	}

	/** Returns the audit of a node that has written no receipt, and knows what we do. */
	synchronized CounterAudit successor() {
		CounterAudit successor = new CounterAudit(this.settings, this.leap);
		this.memories.forEach((offset, known) -> successor.memories.put(offset,
				new Memory(known.seen(), 0, known.lift(), known.copy())));
		successor.findings.putAll(this.findings);
		return successor;
	}

	/** Says why the next number must also clear those that are known elsewhere. */
	synchronized Set<Occasion> doubts(Stored stored) {
		Set<Occasion> doubts = EnumSet.noneOf(Occasion.class);
		// A row below the start may be one that this service left, and has come back to.
		if (isUnused(stored) || highestKnown(stored) < this.settings.start() - 1) {
			doubts.add(Occasion.NEW);
		}
		if (isNewCopy(stored)) {
			doubts.add(Occasion.COPIED);
		}
		return doubts;
	}

	/** Takes numbers from {@code lowest} up. */
	synchronized Entry fetch(Stored stored, Request request) {
		Entry mended = mend(stored, request);
		return isHalted(mended) ? mended : take(mended, request);
	}

	/**
	 * Takes numbers only to replace those that a lift makes this node drop. A caller may
	 * hold the only connection by the time it finds them gone.
	 */
	synchronized Entry check(Stored stored, Request request) {
		Entry mended = mend(stored, request);
		return (isHalted(mended) || !hasNewLift(mended)) ? mended : take(mended, request);
	}

	private Entry mend(Stored stored, Request request) {
		Lift afterLoss = afterLoss(stored, request.now());
		Lift afterCopy = afterCopy(stored, request);
		long lift = Math.max(liftOf(stored), Math.max(afterLoss.to(), afterCopy.to()));
		long lastTaken = Math.max(Math.max(stored.lastTaken(), request.inUse()), lift);
		return new Entry(stored, lastTaken, lift, new Lifts(afterLoss, afterCopy), 1, 0);
	}

	private Lift afterLoss(Stored stored, long now) {
		Memory known = memoryOf(stored);
		Receipts receipts = receiptsOf(stored);
		Long own = receipts.own();
		long row = stored.lastTaken();
		long lift = liftOf(stored);
		// A missing receipt proves nothing if one as high has been pruned.
		boolean receiptLost = stored.receipts() != null && ((own != null) ? own : receipts.pruned()) < known.receipt();
		boolean rowAloneWentBack = row < receipts.highest();
		if (receiptLost || rowAloneWentBack || row < known.seen()) {
			long from = (receiptLost && own != null && !rowAloneWentBack) ? own + 1 : this.settings.start();
			note(stored, new Findings(from, false));
			// A peer that found the same loss has leapt over the row. A fleet leaps once.
			boolean liftedByPeer = lift > known.lift() && !rowAloneWentBack;
			lift = Math.max(lift, leapFrom(liftedByPeer ? known.seen() : highestKnown(stored)));
		}
		Lift earlier = receipts.lifts().afterLoss();
		long from = findingsOf(stored).lostFrom();
		if (from == Findings.NO_LOSS) {
			return earlier;
		}
		if (earlier.from() > 0 && Math.abs(now - earlier.at()) < SAME_LOSS) {
			from = Math.min(from, earlier.from());
		}
		// This node's start may be above all that other nodes lost.
		return new Lift(now, (from <= lift) ? from : 1, lift);
	}

	private Lift afterCopy(Stored stored, Request request) {
		if (!isNewCopy(stored)) {
			return receiptsOf(stored).lifts().afterCopy();
		}
		long copiedAt = stored.seal().copiedAt();
		if (isUnused(stored) && request.now() - copiedAt > NEW_AFTER) {
			return new Lift(copiedAt, 0, 0);
		}
		note(stored, new Findings(Findings.NO_LOSS, true));
		long base = Math.max(highestKnown(stored), request.inUse());
		// The lost numbers may have begun at a start that was raised since. With no leap,
		// raising the start is the operator's answer instead.
		long to = (this.leap > 0) ? leapFrom(Math.max(base, request.lowest() - 1))
				: (base > 0) ? base : this.settings.start();
		return new Lift(copiedAt, Math.min(stored.lastTaken() + 1, to), to);
	}

	private long leapFrom(long base) {
		return base + Math.min(this.leap, Long.MAX_VALUE - base);
	}

	private static Entry take(Entry mended, Request request) {
		Residue residue = mended.before().residue();
		int count = request.count();
		long first = residue.firstAbove(Math.max(mended.lastTaken(), request.lowest() - 1), count);
		long last = new Block(first, residue.step(), count).last();
		return new Entry(mended.before(), Math.max(mended.lastTaken(), last), mended.liftedTo(), mended.lifts(), first,
				count);
	}

	/** With no leap, a counter stays where it was lifted until a start moves it on. */
	boolean isHalted(Entry entry) {
		return this.leap == 0 && entry.count() == 0
				&& Math.max(entry.lastTaken(), this.settings.start()) <= entry.liftedTo();
	}

	synchronized boolean hasNewLift(Entry entry) {
		return entry.liftedTo() > memoryOf(entry.before()).lift();
	}

	/**
	 * Remembers an entry that the database has confirmed.
	 * @return which of its lifts are this node's to report
	 */
	synchronized Set<Kind> confirm(Entry entry) {
		Stored before = entry.before();
		long receipt = (before.receipts() != null) ? entry.lastTaken() : memoryOf(before).receipt();
		this.memories.put(before.residue().offset(),
				new Memory(entry.lastTaken(), receipt, entry.liftedTo(), before.seal().copiedAt()));
		Findings found = findingsOf(before);
		this.findings.remove(before.residue().offset());
		Set<Kind> kinds = EnumSet.noneOf(Kind.class);
		if (found.lostFrom() != Findings.NO_LOSS) {
			kinds.add(Kind.COUNTER_WENT_BACK);
		}
		if (found.copy() && entry.lifts().afterCopy().to() > 0) {
			kinds.add(Kind.STORE_COPIED);
		}
		return kinds;
	}

	/** Tells whether a visit is due whatever the counter's row and receipts hold. */
	synchronized boolean isBehind(int offset, long copiedAt) {
		return this.findings.containsKey(offset) || (copiedAt != 0 && copiedAt != memoryOf(offset).copy());
	}

	/** Tells whether a visit would find nothing to do in what a heartbeat has listed. */
	synchronized boolean agreesWith(int offset, @Nullable Listed listed, boolean keepsReceipts) {
		Memory known = memoryOf(offset);
		return listed != null && listed.lastTaken() >= Math.max(known.seen(), listed.highest())
				&& listed.liftedTo() <= known.lift() && (!keepsReceipts || listed.own() == known.receipt());
	}

	synchronized Memory memoryOf(int offset) {
		return this.memories.getOrDefault(offset, Memory.NONE);
	}

	private Memory memoryOf(Stored stored) {
		return memoryOf(stored.residue().offset());
	}

	private boolean isUnused(Stored stored) {
		return highestKnown(stored) == 0;
	}

	private static boolean isNewCopy(Stored stored) {
		long copiedAt = stored.seal().copiedAt();
		return copiedAt != 0 && copiedAt != receiptsOf(stored).lifts().afterCopy().at();
	}

	private long highestKnown(Stored stored) {
		return Math.max(memoryOf(stored).seen(), Math.max(stored.lastTaken(), receiptsOf(stored).highest()));
	}

	private long liftOf(Stored stored) {
		return Math.max(receiptsOf(stored).liftedTo(), memoryOf(stored).lift());
	}

	private static Receipts receiptsOf(Stored stored) {
		return Objects.requireNonNullElse(stored.receipts(), Receipts.NONE);
	}

	private Findings findingsOf(Stored stored) {
		return this.findings.getOrDefault(stored.residue().offset(), Findings.NONE);
	}

	private void note(Stored stored, Findings more) {
		Findings earlier = findingsOf(stored);
		this.findings.put(stored.residue().offset(),
				new Findings(Math.min(earlier.lostFrom(), more.lostFrom()), earlier.copy() || more.copy()));
	}

	/**
	 * What a node brings to a visit.
	 *
	 * @param lowest the lowest number that it may take
	 * @param inUse the highest that is known outside this database, if that was in doubt
	 */
	record Request(int count, long lowest, long inUse, long now) {
	}

	/**
	 * What one database has confirmed.
	 *
	 * @param seen the counter's value
	 * @param receipt the same, when a receipt was last written
	 * @param lift the latest lift
	 * @param copy the time of the latest copy for which the counter has been lifted
	 */
	record Memory(long seen, long receipt, long lift, long copy) {

		static final Memory NONE = new Memory(0, 0, 0, 0);

	}

	private record Findings(long lostFrom, boolean copy) {

		static final long NO_LOSS = Long.MAX_VALUE;

		static final Findings NONE = new Findings(NO_LOSS, false);

	}

}
