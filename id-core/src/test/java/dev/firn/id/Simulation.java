package dev.firn.id;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.LongStream;

import dev.firn.id.block.CounterSimulation;

/**
 * One history of a small fleet of real generators, drawn from one seed.
 * <p>
 * There is one thread. Concurrency comes from nesting: whenever a generator reads a
 * clock, parks or calls the ledger, other events may run before that call returns, among
 * them calls on the same generator and its own crash.
 */
abstract class Simulation {

	private static final int EVENTS = 150;

	private static final int MAX_DEPTH = 3;

	private static final long START = IdLayout.DEFAULT.epoch().toEpochMilli() + 1_000_000;

	final SplittableRandom random;

	final SimulatedLedger ledger;

	final SimulationChecks checks;

	final IdLayout layout;

	final List<SimulatedMachine> machines = new ArrayList<>();

	private final int interleaving;

	private long nanos;

	private long furthestClock = START;

	private int eventsLeft = EVENTS;

	private int depth;

	Simulation(SplittableRandom random, int nodeBits, int counterBits, Totals totals) {
		this.random = random;
		// With 41 time bits ids come from the atomic add; with no bits to spare, from
		// compare-and-set alone.
		int timeBits = oneIn(4) ? 63 - nodeBits - counterBits : 41;
		this.layout = IdLayout.of(IdLayout.DEFAULT.epoch(), timeBits, nodeBits, counterBits);
		this.checks = new SimulationChecks(this.layout, totals);
		this.ledger = new SimulatedLedger(this);
		this.interleaving = 4 + this.random.nextInt(30);
	}

	/**
	 * Runs the histories of the seeds from the first argument, as many as the second
	 * says.
	 */
	public static void main(String[] args) {
		System.out.println(run(Long.parseLong(args[0]), Long.parseLong(args[1])));
	}

	static Totals run(long firstSeed, long count) {
		Logger logger = Logger.getLogger("dev.firn.id");
		Level level = logger.getLevel();
		logger.setLevel(Level.OFF);
		try {
			Totals totals = new Totals();
			LongStream.range(firstSeed, firstSeed + count).forEach((seed) -> history(seed, totals));
			return totals;
		}
		finally {
			logger.setLevel(level);
		}
	}

	private static void history(long seed, Totals totals) {
		try {
			SplittableRandom random = new SplittableRandom(seed);
			Simulation fleet = switch (random.nextInt(10)) {
				case 0, 1 -> new SteadyFleet(random, totals);
				case 2 -> new JumpingClock(random, totals);
				default -> new StormyFleet(random, totals);
			};
			fleet.play();
			new CounterSimulation(random, totals).play();
			if (seed % 3 == 0) {
				((Simulation) StormyFleet.withBackfills(random, totals)).play();
			}
			if (seed % 10 == 1) {
				((Simulation) new NoSurvivor(random, totals)).play();
			}
			totals.add(Count.HISTORIES, 1);
		}
		catch (AssertionError ex) {
			throw new AssertionError(
					"Seed " + seed + ": " + ex.getMessage() + ". Replay it with scripts/simulate 1 " + seed, ex);
		}
	}

	private void play() {
		while (faultsGoOn()) {
			nextEvent();
		}
		this.checks.verdict.run(this::end);
		this.checks.overlaps.judge();
	}

	/** Makes one thing happen, perhaps in the middle of another. */
	abstract void event(boolean nested);

	/** Checks what must hold once the faults have stopped. */
	abstract void end();

	abstract boolean networkIsFaulty();

	abstract long runwayOf(SimulationChecks.Life life);

	/** Whoever names a number vouches for it, and the simulation names any. */
	boolean backfillsMayNameANumber() {
		return true;
	}

	int weightOfAnEvent() {
		return 1;
	}

	boolean faultsGoOn() {
		return this.eventsLeft > 0;
	}

	/** A point at which the calling thread may be overtaken. */
	void interleave(boolean likely) {
		while (faultsGoOn() && this.depth < MAX_DEPTH && mayBeOvertaken(likely)) {
			nextEvent();
		}
	}

	boolean mayBeOvertaken(boolean likely) {
		return oneIn(likely ? 2 : this.interleaving);
	}

	private void nextEvent() {
		this.eventsLeft -= weightOfAnEvent();
		boolean nested = this.depth++ > 0;
		this.checks.verdict.run(() -> event(nested));
		this.depth--;
	}

	GeneratorBuilder builder(SimulationChecks.Life life) {
		life.maxSkew = oneIn(2) ? 50 : 500;
		return SnowflakeGenerator.builder()
			.layout(this.layout)
			.runway(Duration.ofMillis(runwayOf(life)))
			.counterStart(oneIn(2) ? CounterStart.ZERO : CounterStart.SPREAD)
			.maxStep(Duration.ofMillis(this.random.nextInt(12)))
			.maxSkew(Duration.ofMillis(life.maxSkew))
			.startupWait(Duration.ofMillis(3));
	}

	SimulatedMachine someMachine() {
		return this.machines.get(this.random.nextInt(this.machines.size()));
	}

	void runKeepers() {
		this.machines.forEach(SimulatedMachine::runKeeper);
	}

	/** Lets time pass with every heartbeat on schedule. */
	void run(long millis) {
		for (long left = millis; left > 0; left -= 20) {
			pass(20_000_000);
			runKeepers();
		}
	}

	void pass(long duration) {
		this.nanos += duration;
	}

	long nanos() {
		return this.nanos;
	}

	long trueMillis() {
		return START + this.nanos / 1_000_000;
	}

	long furthestClock() {
		return this.furthestClock;
	}

	void clockRead(long millis) {
		this.furthestClock = Math.max(this.furthestClock, millis);
	}

	boolean oneIn(int chances) {
		return this.random.nextInt(chances) == 0;
	}

}
