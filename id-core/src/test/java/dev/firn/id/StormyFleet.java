package dev.firn.id;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Every fault at once, on two to four numbers. In a third of these histories the ledger
 * also loses writes.
 */
final class StormyFleet extends Simulation {

	static final long SHORTEST_RUNWAY = 100;

	private final boolean forgets = oneIn(3);

	StormyFleet(SplittableRandom random, Totals totals) {
		this(random, 1 + random.nextInt(2), 0, totals);
	}

	/** The same on four or eight numbers, where two or three machines run backfills. */
	static StormyFleet withBackfills(SplittableRandom random, Totals totals) {
		return new StormyFleet(random, 2 + random.nextInt(2), 2 + random.nextInt(2), totals);
	}

	private StormyFleet(SplittableRandom random, int nodeBits, int backfills, Totals totals) {
		super(random, nodeBits, random.nextInt(4), totals);
		for (int i = 0; i < backfills; i++) {
			SimulatedMachine machine = new SimulatedMachine(this, "b" + i, null, 0);
			machine.backfills = true;
			this.machines.add(machine);
		}
		int size = 2 + random.nextInt(Math.min(this.layout.nodes(), 4) - 1);
		for (int i = 0; i < size; i++) {
			Integer number = oneIn(3) ? Integer.valueOf(random.nextInt(this.layout.nodes())) : null;
			this.machines.add(new SimulatedMachine(this, "m" + i, number, oneIn(2) ? 0 : random.nextInt(-50, 51)));
		}
	}

	@Override
	void event(boolean nested) {
		SimulatedMachine machine = someMachine();
		int dice = this.random.nextInt(this.forgets ? 104 : 100);
		if (dice < 50) {
			machine.startOrIssue();
		}
		else if (dice < 66) {
			pass(this.random.nextLong(oneIn(2) ? 2_000_000 : 40_000_000));
			runKeepers();
		}
		else if (dice < 71) {
			// A pause of whatever is running now, or a stretch in which no keeper gets a
			// turn.
			pass(this.random.nextLong(400_000_000));
		}
		else if (dice < 83) {
			machine.stepClock(stepFor(machine));
		}
		else if (dice < 87) {
			machine.crash();
		}
		else if (dice < 93) {
			machine.close();
		}
		else if (dice < 100) {
			this.ledger.disturb();
		}
		else {
			this.checks.expectDuplicates();
			this.ledger.forget();
			// Newcomers come and go before the holders have had a heartbeat.
			for (int i = this.random.nextInt(6); i > 0; i--) {
				machine.close();
				machine.startOrIssue();
				someMachine().startOrIssue();
			}
		}
	}

	private long stepFor(SimulatedMachine machine) {
		return switch (this.random.nextInt(5)) {
			case 0, 1 -> this.random.nextLong(-8, 9);
			case 2 -> this.random.nextLong(-400, 401);
			case 3 -> trueMillis() - machine.clock();
			// Right to an edge, where an off-by-one would hide.
			default -> this.ledger.someCeiling().orElse(trueMillis()) + this.random.nextLong(-2, 3) - machine.clock();
		};
	}

	/**
	 * Ends all faults, lets every grant of the past run out, and requires every node to
	 * issue again.
	 */
	@Override
	void end() {
		this.ledger.mend();
		this.machines.forEach(SimulatedMachine::mend);
		this.machines.stream().filter((machine) -> machine.backfills).forEach(SimulatedMachine::crash);
		this.machines.removeIf((machine) -> machine.backfills);
		pass((Math.max(furthestClock() - trueMillis(), 0) + 1_000) * 1_000_000);
		for (int round = 0; round < 40; round++) {
			pass(25_000_000);
			runKeepers();
			List<Integer> issuing = new ArrayList<>();
			List<SimulatedMachine> stuck = new ArrayList<>();
			for (SimulatedMachine machine : this.machines) {
				machine.startOrIssue().ifPresentOrElse(issuing::add, () -> stuck.add(machine));
			}
			// A fixed number that another live node holds is rightly refused.
			if (stuck.stream().allMatch((machine) -> issuing.contains(machine.fixedNumber))) {
				return;
			}
		}
		throw new AssertionError("a node did not issue again after the faults had stopped");
	}

	@Override
	boolean networkIsFaulty() {
		return faultsGoOn();
	}

	@Override
	long runwayOf(SimulationChecks.Life life) {
		return SHORTEST_RUNWAY + this.random.nextInt(100);
	}

}
