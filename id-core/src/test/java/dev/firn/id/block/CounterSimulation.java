package dev.firn.id.block;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

import dev.firn.id.Count;
import dev.firn.id.Totals;
import dev.firn.id.Verdict;
import dev.firn.id.internal.receipts.Residue;
import dev.firn.id.internal.seal.SealKeeper;

/**
 * One history of real counters on one database or two ticket servers. As in the
 * generators' simulation there is one thread, and other events cut in around each call to
 * a database.
 */
public final class CounterSimulation {

	private static final int MAX_DEPTH = 3;

	final SplittableRandom random;

	final CounterChecks checks;

	final CopyChecks copies;

	private final Totals totals;

	private final boolean hasRows;

	final List<SimulatedDatabase> databases = new ArrayList<>();

	private final List<SimulatedCounterNode> nodes = new ArrayList<>();

	final Verdict verdict = new Verdict();

	private final Losses losses;

	private final long leap;

	private long millis = 1_000_000_000;

	private int eventsLeft = 60;

	private int depth;

	public CounterSimulation(SplittableRandom random, Totals totals) {
		this.random = random;
		this.losses = oneIn(2) ? Losses.ANY : Losses.values()[random.nextInt(3)];
		this.totals = totals;
		this.hasRows = oneIn(2);
		this.leap = oneIn(2) ? 1 + random.nextInt(10) : 1_000;
		this.copies = new CopyChecks(this, this.leap);
		this.checks = new CounterChecks(totals, this.leap, this.losses == Losses.ANY, this.copies);
		int step = oneIn(3) ? 2 : 1;
		for (int offset = 0; offset < step; offset++) {
			this.databases.add(new SimulatedDatabase(new Residue(step, offset), !oneIn(4)));
		}
		for (int i = 2 + random.nextInt(2); i > 0; i--) {
			this.nodes.add(new SimulatedCounterNode(this, this.leap));
		}
	}

	public void play() {
		while (faultsGoOn()) {
			this.verdict.run(this::event);
		}
		this.verdict.run(this::end);
	}

	private void end() {
		this.databases.forEach((database) -> database.down = false);
		awaitVerdicts();
		// One heartbeat, with no caller.
		pass(Heartbeat.INTERVAL);
		this.nodes.forEach(SimulatedCounterNode::hasHadItsChance);
		this.checks.judge();
		this.nodes.forEach(SimulatedCounterNode::mustIssue);
		this.checks.judge();
		// One heartbeat for the last finding, and one for the others to read it.
		pass(Heartbeat.INTERVAL);
		pass(Heartbeat.INTERVAL);
		this.nodes.forEach(SimulatedCounterNode::mustShowStoredIncidents);
	}

	/** Newcomers may have to wait for running nodes that do not come. */
	private void awaitVerdicts() {
		for (int tries = 0; this.databases.stream()
			.anyMatch((database) -> database.primary > 1 && !database.readSeal().isSettled()); tries++) {
			CounterChecks.require(tries < 200, "a promotion was never judged");
			this.nodes.forEach(SimulatedCounterNode::issue);
			pass(SealKeeper.WAIT);
		}
	}

	long promotions() {
		return this.databases.stream().mapToLong((database) -> database.primary - 1).sum();
	}

	boolean isSealed() {
		return this.databases.stream().allMatch((database) -> database.readSeal().isSettled());
	}

	/** The application's table, where there is one, is never part of a loss. */
	long highestInRows() {
		return this.hasRows ? this.checks.highestIssued() : 0;
	}

	boolean faultsGoOn() {
		return this.eventsLeft > 0;
	}

	void interleave() {
		while (faultsGoOn() && this.depth < MAX_DEPTH && oneIn(8)) {
			this.verdict.run(this::event);
		}
	}

	private void event() {
		this.eventsLeft--;
		this.depth++;
		int index = this.random.nextInt(this.nodes.size());
		SimulatedDatabase database = this.databases.get(this.random.nextInt(this.databases.size()));
		int dice = this.random.nextInt(100);
		if (dice < 58) {
			this.nodes.get(index).issue();
		}
		else if (dice < 76) {
			pass(this.random.nextLong(oneIn(2) ? 100 : 8_000));
		}
		else if (dice < 79) {
			this.nodes.set(index, new SimulatedCounterNode(this, this.leap)).crash();
		}
		else if (dice < 84) {
			this.nodes.get(index).closeAndRestart();
		}
		else if (dice < 89) {
			database.down = !database.down && oneIn(2);
		}
		else if (dice < 92) {
			// A clock that is a day fast prunes live nodes' receipts too.
			if (this.losses != Losses.ANY || oneIn(3)) {
				database.prune(() -> oneIn(2));
				this.checks.pruned(database);
			}
		}
		else {
			befall(database);
		}
		this.depth--;
	}

	private void befall(SimulatedDatabase database) {
		int dice = (this.losses == Losses.ANY) ? this.random.nextInt(12) : -1;
		if (this.losses == Losses.SWITCHOVERS || dice == 0) {
			database.primary++;
			this.copies.promoted(database);
		}
		else if (dice >= 6) {
			copy(database, dice);
		}
		else if (this.losses != Losses.NONE) {
			database.goBack(this.random, dice != 1, dice >= 1 && dice != 2);
			this.copies.wentBack(database);
			this.checks.forgot(database);
		}
	}

	private void copy(SimulatedDatabase database, int dice) {
		boolean drop = dice == 6;
		if (drop || oneIn(2)) {
			this.totals.add(Count.COUNTER_LOSSES_WITH_NO_SURVIVOR, 1);
			for (int i = 0; i < this.nodes.size(); i++) {
				this.nodes.set(i, new SimulatedCounterNode(this, this.leap)).crash();
			}
		}
		this.millis++;
		if (drop) {
			database.dropTables();
			this.copies.dropped(database);
		}
		else {
			boolean promotion = dice < 9;
			database.goBack(this.random, true, true);
			database.primary += promotion ? 1 : 0;
			database.table += promotion ? 0 : 1;
			this.totals.add(Count.COUNTER_COPIES, 1);
			this.copies.copied(database, promotion);
		}
		this.checks.forgot(database);
	}

	void pass(long duration) {
		this.millis += duration;
		List.copyOf(this.nodes).forEach(SimulatedCounterNode::runTasks);
	}

	long millis() {
		return this.millis;
	}

	boolean oneIn(int chances) {
		return this.random.nextInt(chances) == 0;
	}

	private enum Losses {

		NONE, SWITCHOVERS, OF_THE_ROW_ALONE, ANY

	}

}
