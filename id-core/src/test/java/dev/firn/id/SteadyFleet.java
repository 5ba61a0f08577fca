package dev.firn.id;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;

import dev.firn.id.SimulationChecks.Life;
import dev.firn.id.SimulationChecks.Stored;
import dev.firn.id.incident.Incident.Kind;

import static dev.firn.id.SimulationChecks.require;

/**
 * Seven nodes in good standing on eight numbers. They are redeployed now and then, and
 * their ledger loses writes, also in the middle of a heartbeat. No id may repeat, no call
 * may be refused, and no node may change its number.
 */
final class SteadyFleet extends Simulation {

	/** Long enough for a heartbeat of each node. */
	private static final long MENDING = 1_000;

	private final Set<Life> owingAnIncident = new HashSet<>();

	private boolean running;

	private boolean deploying;

	private long mendedAt;

	SteadyFleet(SplittableRandom random, Totals totals) {
		super(random, 3, 4, totals);
		for (int i = 0; i < 7; i++) {
			this.machines.add(new SimulatedMachine(this, "m" + i, null, 0));
		}
	}

	@Override
	void event(boolean nested) {
		if (!this.running) {
			setUp();
		}
		int dice = nested ? 99 : this.random.nextInt(100);
		if (dice < 55) {
			issue(someMachine());
		}
		else if (dice < 80) {
			run(this.random.nextInt(160));
		}
		else if (dice < 94) {
			redeploy(someMachine());
		}
		else {
			forget();
		}
	}

	private void setUp() {
		this.deploying = true;
		this.machines.forEach(SimulatedMachine::startOrIssue);
		this.running = true;
		run(20);
		this.machines.forEach(this::redeploy);
		this.deploying = false;
	}

	private void issue(SimulatedMachine machine) {
		Life life = machine.life();
		if (life != null) {
			Optional<Integer> stamped = machine.startOrIssue();
			require(stamped.isPresent(), "a node in good standing refused a call");
			require(life.keptItsClaim(), "a node in good standing gave up its number");
		}
	}

	private void redeploy(SimulatedMachine machine) {
		if (trueMillis() >= this.mendedAt) {
			boolean outer = this.deploying;
			this.deploying = true;
			machine.close();
			machine.crash();
			run(this.random.nextInt(2));
			machine.startOrIssue();
			run(1);
			this.deploying = outer;
		}
	}

	private void forget() {
		this.owingAnIncident.clear();
		this.ledger.forget();
		this.mendedAt = trueMillis() + MENDING;
		for (Life life : lives()) {
			Stored found = this.ledger.stored().get(life.tenancy().confirmed.number());
			if (found == null || found.author() != life.tenancy()
					|| found.record().ceiling() < life.tenancy().confirmed.ceiling()) {
				this.owingAnIncident.add(life);
			}
		}
	}

	@Override
	void end() {
		run(MENDING);
		this.machines.forEach(this::issue);
		require(this.ledger.layout().isPresent() || lives().isEmpty(), "the layout was not recorded again");
		require(this.owingAnIncident.stream().allMatch((life) -> life.found(Kind.LEDGER_WENT_BACK) > 0),
				"a loss was not reported");
		startANewcomerOnAnOldDump();
	}

	/**
	 * A dump that has every claim shows the live numbers as expired. A newcomer must
	 * still find the spare one.
	 */
	private void startANewcomerOnAnOldDump() {
		int dump = this.ledger.dump();
		long live = this.ledger.stored().values().stream().filter((it) -> !it.record().released()).count();
		if (live == this.machines.size() && lives().size() == live) {
			run(1_500);
			this.ledger.restore(dump);
			SimulatedMachine newcomer = new SimulatedMachine(this, "newcomer", null, 0);
			require(newcomer.startOrIssue().isPresent(), "a newcomer found no number");
			this.machines.forEach(this::issue);
		}
	}

	private List<Life> lives() {
		return this.machines.stream().map(SimulatedMachine::life).filter(Objects::nonNull).toList();
	}

	@Override
	boolean mayBeOvertaken(boolean likely) {
		return likely && !this.deploying && oneIn(40);
	}

	@Override
	boolean networkIsFaulty() {
		return false;
	}

	@Override
	long runwayOf(Life life) {
		return 300L + this.random.nextInt(600);
	}

}
