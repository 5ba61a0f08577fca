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
 * Decides what each transaction on one counter writes. It remembers what each database
 * has committed, and checks that the database still has it and is not a restored copy. If
 * it finds a loss, it lifts the counter above all that may have been given out. Then it
 * takes the numbers.
 * <p>
 * Comparing the counter's value would not do: it can go back, and other nodes can raise
 * it again before this node looks. So the node also checks its receipt, a row that only
 * it raises.
 */
final class CounterAudit {

	/**
	 * A counter that is missing from a restored database may have been created after the
	 * backup, so it is lifted too. One that is first used this long after the restore is
	 * taken to be new.
	 */
	static final long NEW_AFTER = Duration.ofDays(30).toMillis();

	/**
	 * Losses found within this time count as one. Their ranges of numbers are merged, so
	 * that a later report does not narrow an earlier one.
	 */
	private static final long SAME_LOSS = Duration.ofHours(1).toMillis();

	private final CounterSettings settings;

	private final long leap;

	private final Map<Integer, Confirmed> memories = new HashMap<>(2);

	/**
	 * The losses that are yet to be reported, by database. They are noted before the
	 * commit, since it may repair the row and then fail to reply.
	 */
	private final Map<Integer, Findings> findings = new HashMap<>();

	CounterAudit(CounterSettings settings, long leap) {
		this.settings = settings;
		this.leap = leap;
	}

	/**
	 * Returns the audit for after a restart of the counters. It keeps what this one has
	 * seen, but not the receipts, since the node then has a new name.
	 */
	synchronized CounterAudit successor() {
		CounterAudit successor = new CounterAudit(this.settings, this.leap);
		this.memories.forEach((offset, known) -> successor.memories.put(offset,
				new Confirmed(known.seen(), 0, known.lift(), known.copy())));
		successor.findings.putAll(this.findings);
		return successor;
	}

	/**
	 * Returns the reasons, if any, to ask a {@code Witness} for the highest number in use
	 * before taking more.
	 */
	synchronized Set<Occasion> doubts(Stored stored) {
		Set<Occasion> doubts = EnumSet.noneOf(Occasion.class);
		// A row below the configured start may be stale: the service may have counted in
		// another database meanwhile.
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
	 * Checks the counter, and takes numbers only if a lift makes this node drop its
	 * block. Left to the next caller, that fetch could wait for a connection that the
	 * caller holds.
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
		Confirmed known = memoryOf(stored);
		Receipts receipts = receiptsOf(stored);
		Long own = receipts.own();
		long row = stored.lastTaken();
		long lift = liftOf(stored);
		// Old receipts are deleted, so a missing one shows a loss only if none as high
		// has been deleted.
		boolean receiptLost = stored.receipts() != null && ((own != null) ? own : receipts.pruned()) < known.receipt();
		boolean rowAloneWentBack = row < receipts.highest();
		if (receiptLost || rowAloneWentBack || row < known.seen()) {
			long from = (receiptLost && own != null && !rowAloneWentBack) ? own + 1 : this.settings.start();
			note(stored, new Findings(from, false));
			// If another node has lifted the counter for this loss, the row includes a
			// leap already. Leaping from it would add one for each node.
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
		// If this node's start is above the lift, it does not tell where the lost numbers
		// began.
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
		// The start may have been raised after the backup, so the leap is from there if
		// that is higher. With a leap of 0, the counter halts until an operator raises
		// the start.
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

	/**
	 * With a leap of 0, a counter that has lost writes gives no numbers until its
	 * configured start is raised.
	 */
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
				new Confirmed(entry.lastTaken(), receipt, entry.liftedTo(), before.seal().copiedAt()));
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

	/** Tells whether a loss is yet to be reported, or a restore yet to be acted on. */
	synchronized boolean isBehind(int offset, long copiedAt) {
		return this.findings.containsKey(offset) || (copiedAt != 0 && copiedAt != memoryOf(offset).copy());
	}

	/**
	 * Tells whether the row that a heartbeat has read matches what this node remembers.
	 */
	synchronized boolean agreesWith(int offset, @Nullable Listed listed, boolean keepsReceipts) {
		Confirmed known = memoryOf(offset);
		return listed != null && listed.lastTaken() >= Math.max(known.seen(), listed.highest())
				&& listed.liftedTo() <= known.lift() && (!keepsReceipts || listed.own() == known.receipt());
	}

	synchronized Confirmed memoryOf(int offset) {
		return this.memories.getOrDefault(offset, Confirmed.NONE);
	}

	private Confirmed memoryOf(Stored stored) {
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
	 * @param inUse the highest number found in the application's rows or on other ticket
	 * servers, or 0 if they were not read
	 */
	record Request(int count, long lowest, long inUse, long now) {
	}

	/**
	 * What one database has confirmed.
	 *
	 * @param seen the counter's value
	 * @param receipt the value in this node's latest receipt
	 * @param lift the value to which the counter was last lifted
	 * @param copy the time of the latest copy for which the counter has been lifted
	 */
	record Confirmed(long seen, long receipt, long lift, long copy) {

		static final Confirmed NONE = new Confirmed(0, 0, 0, 0);

	}

	private record Findings(long lostFrom, boolean copy) {

		static final long NO_LOSS = Long.MAX_VALUE;

		static final Findings NONE = new Findings(NO_LOSS, false);

	}

}
