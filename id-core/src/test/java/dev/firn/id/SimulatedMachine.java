package dev.firn.id;

import java.util.Optional;

/** A machine with a drifting wall clock, on which one process after another runs. */
final class SimulatedMachine {

	final Integer fixedNumber;

	/** Whether its processes run backfills, in place of generators. */
	boolean backfills;

	private final Simulation world;

	private final String name;

	private long offset;

	private long slept;

	private int driftPerMille;

	private int processes;

	private SimulatedProcess process;

	SimulatedMachine(Simulation world, String name, Integer fixedNumber, int driftPerMille) {
		this.world = world;
		this.name = name;
		this.fixedNumber = fixedNumber;
		this.driftPerMille = driftPerMille;
	}

	long clock() {
		return this.world.trueMillis() + this.offset + this.world.nanos() / 1_000_000 * this.driftPerMille / 1000;
	}

	long monotonic() {
		return this.world.nanos() / 1_000_000 - this.slept;
	}

	/** Lets time pass that the monotonic clock does not see. */
	void sleep(long millis) {
		this.world.pass(millis * 1_000_000);
		this.slept += millis;
	}

	void stepClock(long millis) {
		this.offset += millis;
	}

	/** Returns the node number of the id that was issued, if one was. */
	Optional<Integer> startOrIssue() {
		return liveProcess().startOrIssue();
	}

	void start() {
		liveProcess().startIfStopped();
	}

	private SimulatedProcess liveProcess() {
		if (this.process == null || this.process.isDead()) {
			this.process = new SimulatedProcess(this.world, this, this.name + "." + this.processes++);
		}
		return this.process;
	}

	GeneratorStatus status() {
		return this.process.status();
	}

	/** Returns null unless a generator is running. */
	SimulationChecks.Life life() {
		return (this.process != null) ? this.process.lifeIfRunning() : null;
	}

	void runKeeper() {
		if (this.process != null) {
			this.process.runKeeper();
		}
	}

	void close() {
		if (this.process != null) {
			this.process.close();
		}
	}

	void crash() {
		if (this.process != null) {
			this.process.crash();
		}
	}

	void mend() {
		this.offset = 0;
		this.driftPerMille = 0;
	}

}
