package dev.firn.id.block;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;

import dev.firn.id.StartRefusedException;
import dev.firn.id.block.CounterAudit.Request;
import dev.firn.id.incident.Incident.Kind;
import dev.firn.id.internal.receipts.Lifts;
import dev.firn.id.internal.receipts.ReceiptStore;
import dev.firn.id.internal.receipts.Visit;
import dev.firn.id.internal.receipts.Visit.Entry;
import dev.firn.id.internal.receipts.Visit.Stored;
import dev.firn.id.internal.receipts.Witness;
import dev.firn.id.internal.receipts.Witness.Occasion;
import dev.firn.id.internal.text.Setting;
import dev.firn.id.ledger.LedgerException;
import org.jspecify.annotations.Nullable;

/**
 * Makes one counter's calls to the store, from one start to the following close, and acts
 * on what the {@link CounterAudit} finds. The calls come one at a time, from
 * {@link CounterWorker}: two at once could hide a loss from each other.
 */
final class CounterVisits {

	/**
	 * A transaction is given up and repeated when the seal must be checked, the row
	 * created or the application's rows read first, and again if those change meanwhile.
	 */
	private static final int ROUNDS = 16;

	private final CounterSetup setup;

	private final Heartbeat heartbeat;

	private final CounterAudit audit;

	/**
	 * Rises past every number fetched and every lift, so that this node's numbers keep
	 * rising across ticket servers, and over a store that has forgotten them.
	 */
	private final AtomicLong lowest;

	CounterVisits(CounterSetup setup, Heartbeat heartbeat) {
		this(setup, heartbeat, new CounterAudit(setup.settings(), setup.leap()),
				new AtomicLong(setup.settings().start()));
	}

	private CounterVisits(CounterSetup setup, Heartbeat heartbeat, CounterAudit audit, AtomicLong lowest) {
		this.setup = setup;
		this.heartbeat = heartbeat;
		this.audit = audit;
		this.lowest = lowest;
	}

	CounterVisits successor(Heartbeat next) {
		return new CounterVisits(this.setup, next, this.audit.successor(), this.lowest);
	}

	CounterAudit audit() {
		return this.audit;
	}

	Block take(int count, CounterWorker worker) {
		if (!(this.setup.store() instanceof ReceiptStore)) {
			return taken(this.setup.store().take(this.setup.name(), count, this.lowest.get()));
		}
		Entry entry = visit(null, count, this.audit::fetch, worker);
		if (this.audit.isHalted(entry)) {
			throw new StartRefusedException(
					"The database of counter " + this.setup.name() + " has gone back, after it gave out numbers up to "
							+ entry.liftedTo() + " or more, and " + Setting.LEAP + " is 0.",
					"Set " + Setting.START.of(this.setup.name()) + " above every number in use, and restart a node.");
		}
		return blockOf(entry);
	}

	/** Visits a database in which the heartbeat has found something amiss. */
	void check(int offset, CounterWorker worker) {
		visit(offset, this.setup.isPlain() ? 0 : this.setup.settings().size(), this.audit::check, worker);
	}

	private Entry visit(@Nullable Integer only, int count, BiFunction<Stored, Request, Entry> decide,
			CounterWorker worker) {
		Map<Integer, RuntimeException> unusable = new HashMap<>();
		Groundwork done = Groundwork.NONE;
		Integer offset = only;
		boolean hasAlternatives = false;
		for (int round = 0; round < ROUNDS; round++) {
			try {
				Entry entry = attempt(offset, count, done, decide);
				if (!entry.isPutOff()) {
					return confirm(entry, worker);
				}
				offset = entry.before().residue().offset();
				// Only ticket servers have another database to turn to.
				hasAlternatives = only == null && entry.before().residue().step() > 1;
				if (unusable.containsKey(offset)) {
					throw unusable.get(offset);
				}
				done = groundworkFor(entry.before());
			}
			catch (LedgerException | OpenPromotionException ex) {
				if (!hasAlternatives || offset == null || unusable.put(offset, ex) != null) {
					throw ex;
				}
				offset = null;
				done = Groundwork.NONE;
			}
		}
		throw new LedgerException("Its row or its store's seal keeps changing.");
	}

	private Entry attempt(@Nullable Integer offset, int count, Groundwork done,
			BiFunction<Stored, Request, Entry> decide) {
		long now = this.setup.host().millis();
		return store().visit(new Visit(this.setup.name(), this.heartbeat.node(), offset, now, done.createsRow(),
				(stored) -> isReady(stored, done)
						? decide.apply(stored, new Request(count, this.lowest.get(), done.inUse(), now))
						: Entry.putOff(stored)));
	}

	private boolean isReady(Stored stored, Groundwork done) {
		Set<Occasion> doubts = this.audit.doubts(stored);
		return stored.seal().isSettled() && (doubts.isEmpty()
				|| (done.doubts().containsAll(doubts) && done.copiedAt() == stored.seal().copiedAt()));
	}

	/** Does what needs other connections, and so must not happen under the row's lock. */
	private Groundwork groundworkFor(Stored stored) {
		if (!stored.seal().isSettled()) {
			this.heartbeat.settleSeal(stored.residue().offset());
			return Groundwork.NONE;
		}
		Set<Occasion> doubts = this.audit.doubts(stored);
		// A node's numbers keep rising as it moves between ticket servers, so a restored
		// server may have given out numbers near the highest on any of them.
		long inUse = doubts.contains(Occasion.COPIED) ? store().highest(this.setup.name()) : 0;
		for (Occasion occasion : doubts) {
			for (Witness witness : this.setup.witnesses()) {
				inUse = Math.max(inUse, witness.highest(this.setup.name(), occasion));
			}
		}
		return new Groundwork(!stored.exists(), doubts, stored.seal().copiedAt(), inUse);
	}

	private Entry confirm(Entry entry, CounterWorker worker) {
		Block block = taken(blockOf(entry));
		if (this.audit.hasNewLift(entry)) {
			this.lowest.accumulateAndGet(entry.liftedTo() + 1, Math::max);
			worker.lifted(block);
		}
		this.audit.confirm(entry).forEach((kind) -> report(kind, entry.lifts()));
		this.heartbeat.cover(entry.before().residue().offset(), worker);
		return entry;
	}

	private void report(Kind kind, Lifts lifts) {
		String name = this.setup.name();
		if (kind == Kind.STORE_COPIED) {
			this.setup.incidents()
				.report(lifts.afterCopy().asIncident(kind, name), "The database of counter " + name
						+ " is a copy, as after a restore, and may have forgotten numbers that were given out. "
						+ "The counter has been lifted to " + lifts.afterCopy().to() + ". If the same backup is "
						+ "restored again, it lands there again: raise " + Setting.START.of(name) + " first.");
		}
		else {
			this.setup.incidents()
				.report(lifts.afterLoss().asIncident(kind, name),
						"The database of counter " + name
								+ " has lost writes that it confirmed, as it does in a restore or a failover. "
								+ "The counter has been lifted to " + lifts.afterLoss().to() + ".");
		}
	}

	private ReceiptStore store() {
		return (ReceiptStore) this.setup.store();
	}

	private Block taken(Block block) {
		this.lowest.accumulateAndGet(block.last() + 1, Math::max);
		return block;
	}

	private static Block blockOf(Entry entry) {
		return new Block(entry.first(), entry.before().residue().step(), entry.count());
	}

	/**
	 * What was found out between two attempts at a transaction.
	 *
	 * @param inUse the highest number found outside the counter's row. It holds only
	 * while {@code doubts} and {@code copiedAt} stay the same.
	 */
	private record Groundwork(boolean createsRow, Set<Occasion> doubts, long copiedAt, long inUse) {

		static final Groundwork NONE = new Groundwork(false, Set.of(), 0, 0);

	}

}
