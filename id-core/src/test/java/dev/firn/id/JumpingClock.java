package dev.firn.id;

import java.time.Duration;
import java.time.Instant;
import java.util.SplittableRandom;

import dev.firn.id.SimulationChecks.Life;

import static dev.firn.id.SimulationChecks.require;

/**
 * One node, and one fault after another: its clock reads up to thirty years ahead for a
 * while, its machine sleeps, or its ledger is down. Within a heartbeat of each fault's
 * end it must issue again at the true time, unless an id that it made forbids that.
 */
final class JumpingClock extends Simulation {

	private static final long YEAR = Duration.ofDays(365).toMillis();

	private static final long RUNWAY = 3_000;

	/** A third of the runway, and one step of {@link #run}. */
	private static final long HEARTBEAT = 1_020;

	private final SimulatedMachine machine;

	private boolean forbidden;

	JumpingClock(SplittableRandom random, Totals totals) {
		super(random, 3, 4, totals);
		this.machine = new SimulatedMachine(this, "m", oneIn(2) ? Integer.valueOf(1) : null, 0);
		this.machines.add(this.machine);
	}

	@Override
	void event(boolean nested) {
		if (this.forbidden) {
			return;
		}
		boolean starting = this.machine.life() == null || oneIn(4);
		if (starting) {
			this.machine.close();
			this.machine.crash();
			run(20);
		}
		switch (starting ? 0 : this.random.nextInt(4)) {
			case 0, 1 -> readAhead(starting);
			case 2 -> this.machine.sleep(this.random.nextLong(20, 30_000_000));
			default -> duringAnOutage(() -> call(this.random.nextInt(6_000), oneIn(2)));
		}
		requireRecovery();
	}

	private void readAhead(boolean starting) {
		// Beyond max-skew, and in the first case inside the grant.
		long jump = (this.ledger.hasClock && oneIn(3)) ? this.random.nextLong(600, 1_500)
				: this.random.nextLong(YEAR, 30 * YEAR);
		this.machine.stepClock(jump);
		if (starting) {
			this.machine.start();
		}
		boolean idle = oneIn(2) || this.machine.life() == null;
		Runnable whileWrong = () -> call(this.random.nextInt(5_000), idle);
		if (oneIn(2)) {
			duringAnOutage(whileWrong);
		}
		else {
			whileWrong.run();
		}
		Life life = this.machine.life();
		this.forbidden = life != null && life.largestId > this.layout.maxIdAt(Instant.ofEpochMilli(trueMillis() + 1));
		require(!this.forbidden || !this.ledger.hasClock, "an id was dated by a jump that the ledger did not confirm");
		// What a crash would leave now. With no clock to ask, a start has only its own.
		require(!(this.ledger.hasClock || (idle && !starting)) || ledgerIsInThePresent(),
				"a false jump reached the ledger");
		this.machine.stepClock(-jump);
	}

	private void duringAnOutage(Runnable fault) {
		this.ledger.down = true;
		fault.run();
		this.ledger.down = false;
	}

	private void call(long millis, boolean idle) {
		for (long left = millis; left > 0; left -= 500) {
			run(500);
			if (!idle) {
				this.machine.startOrIssue();
			}
		}
	}

	private void requireRecovery() {
		if (!this.forbidden) {
			run(HEARTBEAT);
			if (this.machine.life() != null) {
				GeneratorStatus status = this.machine.status();
				require(status.canIssue(), "a node was still down a heartbeat after the fault. " + status);
			}
			require(ledgerIsInThePresent(), "a false jump stayed in the ledger");
			long before = trueMillis();
			require(this.machine.startOrIssue().isPresent(), "a node did not issue a heartbeat after the fault");
			long stamped = this.layout.decode(this.machine.life().largestId).time().toEpochMilli();
			require(stamped >= before && stamped <= trueMillis(), "an id does not carry the true time");
			this.checks.count(Count.RECOVERIES);
		}
	}

	private boolean ledgerIsInThePresent() {
		return this.ledger.stored().values().stream().allMatch((it) -> it.record().ceiling() <= trueMillis() + RUNWAY);
	}

	@Override
	int weightOfAnEvent() {
		return 25;
	}

	@Override
	void end() {
		// Each event has checked its own.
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
		return RUNWAY;
	}

}
