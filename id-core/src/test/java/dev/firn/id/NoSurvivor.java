package dev.firn.id;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

import dev.firn.id.SimulationChecks.Life;
import dev.firn.id.incident.Incident;
import dev.firn.id.incident.Incident.Kind;
import dev.firn.id.internal.seal.Signs;

import static dev.firn.id.SimulationChecks.require;

/**
 * Two nodes and backfills on a ledger with a seal. It is restored, recovered, switched
 * over or set back, and then every process that saw that is replaced. Their successors
 * must show each loss, and no backfill may repeat an id. A copy is reported once, and a
 * switchover never.
 */
final class NoSurvivor extends Simulation {

	/** Long enough for each node to look at the seal. */
	private static final long LOOK = 1_100;

	private final SimulatedMachine backfiller = new SimulatedMachine(this, "b", null, 0);

	private final List<Life> lives = new ArrayList<>();

	private int copies;

	NoSurvivor(SplittableRandom random, Totals totals) {
		super(random, 3, 1, totals);
		this.ledger.signs = new Signs(1, 1, 1, 1, 1, 1);
		this.backfiller.backfills = true;
		this.machines.add(new SimulatedMachine(this, "m0", null, 0));
		this.machines.add(new SimulatedMachine(this, "m1", null, 0));
	}

	@Override
	void event(boolean nested) {
		startAll();
		int dump = this.ledger.dump();
		backfill();
		// Each node renews, so the dump lacks a write of each.
		run(400);
		this.machines.forEach(SimulatedMachine::startOrIssue);
		long before = trueMillis();
		Kind owed = switch (this.random.nextInt(4)) {
			case 0 -> copyWithAllStopped(dump);
			case 1 -> recoverUnderRunningNodes(dump);
			case 2 -> loseWritesWithNoSign(dump);
			default -> switchOver();
		};
		if (oneIn(2)) {
			backfill();
		}
		startAll();
		for (SimulatedMachine machine : this.machines) {
			List<Kind> shown = machine.life().incidents.latest()
				.stream()
				.filter((it) -> !it.at().isBefore(Instant.ofEpochMilli(before)))
				.map(Incident::kind)
				.toList();
			require(owed != null || shown.isEmpty(), "a switchover raised an alarm");
			require(owed == null || shown.contains(owed), "a new node does not show an incident");
		}
		require(this.lives.stream().mapToLong((life) -> life.found(Kind.STORE_COPIED)).sum() == this.copies,
				"a copy was not reported exactly once");
	}

	private Kind copyWithAllStopped(int dump) {
		stopAll(oneIn(2));
		this.ledger.restore(dump);
		changeSigns(oneIn(2));
		return copied();
	}

	private Kind recoverUnderRunningNodes(int dump) {
		this.ledger.restore(dump);
		changeSigns(true);
		run(LOOK);
		stopAll(oneIn(2));
		return copied();
	}

	private Kind copied() {
		this.copies++;
		this.checks.count(Count.LEDGER_COPIES);
		return Kind.STORE_COPIED;
	}

	private Kind loseWritesWithNoSign(int dump) {
		this.ledger.restore(dump);
		if (oneIn(3)) {
			requireEachShowsTheOthersLoss();
		}
		endOnceTheNodesHaveLooked();
		return Kind.LEDGER_WENT_BACK;
	}

	private void requireEachShowsTheOthersLoss() {
		Instant lostAt = Instant.ofEpochMilli(trueMillis());
		run(2 * LOOK);
		for (SimulatedMachine machine : this.machines) {
			require(machine.life().incidents.latest().stream().filter((it) -> !it.at().isBefore(lostAt)).count() == 2,
					"a running node does not show the incident of another");
		}
	}

	private Kind switchOver() {
		this.checks.count(Count.LEDGER_SWITCHOVERS);
		changeSigns(true);
		if (oneIn(2)) {
			SimulatedMachine newcomer = new SimulatedMachine(this, "newcomer", null, 0);
			newcomer.start();
			this.lives.add(newcomer.life());
			newcomer.close();
		}
		endOnceTheNodesHaveLooked();
		return null;
	}

	/** They look at a heartbeat, and at a clean stop. */
	private void endOnceTheNodesHaveLooked() {
		boolean cleanly = oneIn(2);
		run(cleanly ? 0 : LOOK);
		stopAll(cleanly);
	}

	private void changeSigns(boolean promotion) {
		Signs old = this.ledger.signs;
		this.ledger.signs = new Signs(old.table() + (promotion ? 0 : 1), 1, 1, 1, 1,
				old.primary() + (promotion ? 1 : 0));
	}

	private void startAll() {
		for (SimulatedMachine machine : this.machines) {
			machine.start();
			require(machine.life() != null, "a node did not start");
			if (!this.lives.contains(machine.life())) {
				this.lives.add(machine.life());
			}
		}
	}

	private void stopAll(boolean cleanly) {
		for (SimulatedMachine machine : this.machines) {
			if (cleanly) {
				machine.close();
			}
			machine.crash();
		}
		run(20);
	}

	private void backfill() {
		for (int pass = 0; pass < 2; pass++) {
			for (int batch = 0; batch < 3; batch++) {
				this.backfiller.startOrIssue();
			}
			this.backfiller.close();
			this.backfiller.crash();
		}
	}

	@Override
	void end() {
		// Each event has checked its own.
	}

	@Override
	int weightOfAnEvent() {
		return 50;
	}

	@Override
	boolean backfillsMayNameANumber() {
		return false;
	}

	@Override
	boolean mayBeOvertaken(boolean likely) {
		return false;
	}

	@Override
	boolean networkIsFaulty() {
		return false;
	}

	@Override
	long runwayOf(Life life) {
		return 300;
	}

}
