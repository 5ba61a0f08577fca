package dev.firn.id.block;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

import dev.firn.id.incident.Incident;
import dev.firn.id.incident.Incident.Kind;
import dev.firn.id.internal.receipts.Beat;
import dev.firn.id.internal.receipts.Beat.Listed;
import dev.firn.id.internal.receipts.Beat.Sums;
import dev.firn.id.internal.receipts.Beat.Survey;
import dev.firn.id.internal.receipts.Lifts;
import dev.firn.id.internal.receipts.Residue;
import dev.firn.id.internal.receipts.Visit.Entry;
import dev.firn.id.internal.receipts.Visit.Receipts;
import dev.firn.id.internal.receipts.Visit.Stored;
import dev.firn.id.internal.seal.Seal;
import dev.firn.id.internal.seal.SealReading;
import dev.firn.id.internal.seal.Signs;

/**
 * One counter's two tables, with every state that they have been in, on a server that may
 * give signs.
 */
final class SimulatedDatabase {

	private static final long PRUNED = 0;

	private static final long NO_ROW = -1;

	final Residue residue;

	final boolean givesSigns;

	boolean down;

	/** Changes with each restored dump. */
	long table = 1;

	/** Rises with each promotion. */
	long primary = 1;

	private final List<State> past = new ArrayList<>();

	private State state = State.EMPTY;

	SimulatedDatabase(Residue residue, boolean givesSigns) {
		this.residue = residue;
		this.givesSigns = givesSigns;
	}

	Stored read(long node) {
		Table table = this.state.table();
		Lifts lifts = table.lifts();
		Receipt all = new Receipt(Math.max(lifts.afterLoss().from(), lifts.afterCopy().from()),
				Math.max(lifts.afterLoss().to(), lifts.afterCopy().to()));
		for (Receipt receipt : table.receipts().values()) {
			all = all.max(receipt);
		}
		Receipt own = table.receipts().get(node);
		return new Stored(this.residue, this.state.row() != NO_ROW, Math.max(this.state.row(), 0),
				new Receipts((own != null) ? own.lastTaken() : null,
						table.receipts().getOrDefault(PRUNED, Receipt.NONE).lastTaken(), all.lastTaken(),
						all.liftedTo(), lifts),
				readSeal());
	}

	void createRow() {
		if (this.state.row() == NO_ROW) {
			commit(0, this.state.table());
		}
	}

	void write(long node, Entry entry) {
		Table table = this.state.table();
		Map<Long, Receipt> receipts = new TreeMap<>(table.receipts());
		receipts.put(node, new Receipt(entry.lastTaken(), entry.liftedTo()));
		commit(entry.lastTaken(), new Table(receipts, entry.lifts(), table.beats(), table.seal()));
	}

	Survey beat(Beat beat) {
		Stored stored = read(beat.node());
		Receipts receipts = stored.receipts();
		boolean listed = stored.exists() && receipts.own() != null;
		Sums sums = (listed && stored.lastTaken() >= receipts.highest())
				? new Sums(1, receipts.own(), receipts.liftedTo()) : new Sums(0, 0, 0);
		Map<String, Listed> counters = !listed ? Map.of() : Map.of("orders",
				new Listed(stored.lastTaken(), receipts.own(), receipts.highest(), receipts.liftedTo()));
		if (stored.seal().isSettled()) {
			Table table = this.state.table();
			Map<Long, Beat> beats = new HashMap<>(table.beats());
			beats.put(beat.node(), beat);
			commit(this.state.row(), new Table(table.receipts(), table.lifts(), beats, table.seal()));
		}
		return new Survey(stored.seal(), true, sums.equals(beat.expected()) ? null : counters, incidents(), 0);
	}

	List<Incident> incidents() {
		List<Incident> incidents = new ArrayList<>(0);
		Lifts lifts = this.state.table().lifts();
		if (lifts.afterLoss().to() > 0) {
			incidents.add(lifts.afterLoss().asIncident(Kind.COUNTER_WENT_BACK, "orders"));
		}
		if (lifts.afterCopy().to() > 0) {
			incidents.add(lifts.afterCopy().asIncident(Kind.STORE_COPIED, "orders"));
		}
		return incidents;
	}

	long lastBeat(long node) {
		Beat last = this.state.table().beats().get(node);
		return (last != null) ? last.serial() : 0;
	}

	long lastHeard() {
		return this.state.table().beats().values().stream().mapToLong(Beat::now).max().orElse(0);
	}

	SealReading readSeal() {
		return this.givesSigns
				? new SealReading(new Signs(this.table, 0, 0, 0, 0, this.primary), this.state.table().seal(), false)
				: SealReading.NO_SIGNS;
	}

	boolean replaceSeal(Seal expected, Seal next) {
		Table table = this.state.table();
		if (!Objects.equals(table.seal(), expected)) {
			return false;
		}
		commit(this.state.row(), new Table(table.receipts(), table.lifts(), table.beats(), next));
		return true;
	}

	void prune(BooleanSupplier isOld) {
		Table table = this.state.table();
		Map<Long, Receipt> receipts = new TreeMap<>();
		table.receipts()
			.forEach((node, receipt) -> receipts.merge(isOld.getAsBoolean() ? PRUNED : node, receipt, Receipt::max));
		commit(this.state.row(), new Table(receipts, table.lifts(), table.beats(), table.seal()));
	}

	private void commit(long row, Table table) {
		this.past.add(this.state);
		this.state = new State(row, table);
	}

	/** Takes either table or both back by a few writes, by many, or to the beginning. */
	void goBack(SplittableRandom random, boolean row, boolean receipts) {
		int size = this.past.size();
		if (size > 0) {
			int index = random.nextBoolean() ? Math.max(size - 1 - random.nextInt(6), 0)
					: (random.nextInt(3) == 0) ? 0 : random.nextInt(size);
			State old = this.past.get(index);
			this.past.subList(index, size).clear();
			this.state = new State((row ? old : this.state).row(), (receipts ? old : this.state).table());
		}
	}

	void dropTables() {
		this.past.clear();
		this.state = State.EMPTY;
	}

	long row() {
		return Math.max(this.state.row(), 0);
	}

	/** The highest number of which either table knows. */
	long known() {
		return Math.max(row(), read(PRUNED).receipts().highest());
	}

	private record State(long row, Table table) {

		static final State EMPTY = new State(NO_ROW, new Table(Map.of(), Lifts.NONE, Map.of(), null));

	}

	/** All that lies in the table of receipts. */
	private record Table(Map<Long, Receipt> receipts, Lifts lifts, Map<Long, Beat> beats, Seal seal) {
	}

	private record Receipt(long lastTaken, long liftedTo) {

		static final Receipt NONE = new Receipt(0, 0);

		Receipt max(Receipt other) {
			return new Receipt(Math.max(this.lastTaken, other.lastTaken), Math.max(this.liftedTo, other.liftedTo));
		}

	}

}
