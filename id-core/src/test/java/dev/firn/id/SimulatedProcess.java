package dev.firn.id;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;

import dev.firn.id.incident.Incidents;
import dev.firn.id.internal.host.Host;

/** One life of a process: a real generator or backfill, and the host that it runs on. */
final class SimulatedProcess implements Host {

	/**
	 * After this many parks the caller is left waiting for good, as it may be waiting for
	 * a thread that it overtook.
	 */
	private static final int PATIENCE = 25;

	private final Simulation world;

	private final SimulatedMachine machine;

	private final String name;

	private final SimulationChecks.Life life;

	private SnowflakeGenerator generator;

	private SimulatedBackfill backfill;

	private final List<SteppedTask> tasks = new CopyOnWriteArrayList<>();

	private Runnable lateRelease;

	private boolean dead;

	private boolean closed;

	private boolean changingState;

	private boolean keeperBusy;

	private boolean releaseMustWait;

	private int parksLeft = Integer.MAX_VALUE;

	SimulatedProcess(Simulation world, SimulatedMachine machine, String name) {
		this.world = world;
		this.machine = machine;
		this.name = name;
		this.life = new SimulationChecks.Life();
		this.life.backfills = machine.backfills;
		this.life.hasFixedNumber = machine.fixedNumber != null;
	}

	Optional<Integer> startOrIssue() {
		if (this.life.backfills) {
			fillIn();
			return Optional.empty();
		}
		startIfStopped();
		return (this.generator != null) ? issue() : Optional.empty();
	}

	/**
	 * A call holds a lock, so it cannot overtake another, or a heartbeat that it needs.
	 */
	private void fillIn() {
		if (this.changingState || this.keeperBusy) {
			return;
		}
		changeState(() -> {
			if (this.backfill == null) {
				this.backfill = new SimulatedBackfill(this.world, this.life, builder().settings());
			}
			this.parksLeft = PATIENCE;
			if (!this.backfill.issue(this.machine.clock())) {
				this.backfill.close();
				this.closed = true;
			}
		});
		this.dead |= this.closed;
	}

	private GeneratorBuilder builder() {
		return this.world.builder(this.life)
			.ledger(this.world.ledger.seenBy(this, this.life))
			.holder(this.name)
			.host(this);
	}

	void startIfStopped() {
		if ((this.generator == null || this.closed) && !this.changingState && !this.keeperBusy) {
			changeState(this::start);
		}
	}

	GeneratorStatus status() {
		return this.generator.status();
	}

	private void start() {
		try {
			if (this.generator != null) {
				this.generator.restart();
			}
			else {
				GeneratorBuilder builder = builder();
				Integer number = this.machine.fixedNumber;
				this.generator = ((number != null) ? builder.number(number) : builder).start();
			}
			this.closed = false;
		}
		catch (StartRefusedException ex) {
			this.world.checks.count(Count.REFUSALS);
		}
	}

	private Optional<Integer> issue() {
		int outerParks = this.parksLeft;
		this.parksLeft = PATIENCE;
		try {
			int node = 0;
			for (int calls = 1 + this.world.random.nextInt(4); calls > 0; calls--) {
				long largestBefore = this.life.largestId;
				long[] ids = this.world.oneIn(5) ? this.generator.nextIds(1 + this.world.random.nextInt(10))
						: new long[] { this.generator.nextId() };
				node = this.world.checks.issued(this.life, largestBefore, ids);
			}
			return Optional.of(node);
		}
		catch (IdUnavailableException ex) {
			this.world.checks.count(Count.REFUSALS);
			return Optional.empty();
		}
		catch (Halt ex) {
			return Optional.empty();
		}
		finally {
			this.parksLeft = outerParks;
		}
	}

	void close() {
		if ((this.generator == null && this.backfill == null) || this.closed || this.changingState) {
			return;
		}
		this.closed = true;
		// The release waits for a heartbeat under way, which here cannot end before close
		// has given up.
		this.releaseMustWait = this.keeperBusy;
		changeState((this.backfill != null) ? this.backfill::close : this.generator::close);
		if (this.world.oneIn(2)) {
			this.dead = true;
		}
	}

	private void changeState(Runnable change) {
		int outerParks = this.parksLeft;
		this.parksLeft = Integer.MAX_VALUE;
		this.changingState = true;
		unlessHalted(change);
		this.parksLeft = outerParks;
		this.changingState = false;
	}

	void runKeeper() {
		if (this.dead || this.keeperBusy || this.changingState) {
			return;
		}
		this.keeperBusy = true;
		Runnable release = this.lateRelease;
		this.lateRelease = null;
		if (release != null) {
			this.life.isReleasingAnEarlierStart = !this.closed;
			unlessHalted(release);
			this.life.isReleasingAnEarlierStart = false;
		}
		for (SteppedTask task : this.tasks) {
			if (task.isDue() && this.tasks.contains(task)) {
				unlessHalted(task::run);
			}
		}
		this.keeperBusy = false;
	}

	private void unlessHalted(Runnable work) {
		try {
			work.run();
			Incidents incidents = (this.generator != null) ? this.generator.incidents()
					: (this.backfill != null) ? this.backfill.incidents : null;
			if (incidents != null && !this.dead && !(this.keeperBusy && this.changingState)) {
				this.world.checks.reported(this.life, incidents);
			}
		}
		catch (Halt ex) {
			// The process crashed in the middle of this work.
		}
	}

	void crash() {
		if (!this.dead) {
			this.dead = true;
			this.world.checks.count(Count.CRASHES);
		}
	}

	SimulationChecks.Life lifeIfRunning() {
		return (this.generator != null && !this.closed && !this.dead) ? this.life : null;
	}

	boolean isDead() {
		return this.dead;
	}

	/** Lets other events run, and goes no further if the process is dead after them. */
	void interleave(boolean likely) {
		if (!this.dead) {
			this.world.interleave(likely);
		}
		if (this.dead) {
			throw new Halt();
		}
	}

	private long monotonic() {
		return this.machine.monotonic();
	}

	@Override
	public long millis() {
		interleave(false);
		long now = this.machine.clock();
		this.world.clockRead(now);
		this.life.furthestClock = Math.max(this.life.furthestClock, now);
		interleave(false);
		return now;
	}

	@Override
	public long monotonicMillis() {
		long now = monotonic();
		interleave(false);
		return now;
	}

	@Override
	public void park(long nanos) {
		if (--this.parksLeft < 0) {
			throw new Halt();
		}
		// In slices, so that the other nodes' heartbeats go on during a long wait.
		for (long left = nanos; left > 0; left -= 30_000_000) {
			this.world.pass(Math.min(left, 30_000_000));
			this.world.runKeepers();
		}
		interleave(false);
	}

	@Override
	public long nanosToNextMillisecond() {
		return 1_000_000 - this.world.nanos() % 1_000_000;
	}

	@Override
	public long secureRandom() {
		return this.world.random.nextLong();
	}

	@Override
	public int quickRandom(int bound) {
		// This falls between reading the word and replacing it.
		interleave(true);
		return this.world.random.nextInt(bound);
	}

	@Override
	public Schedule schedule(LongSupplier work) {
		SteppedTask task = new SteppedTask(work, this::monotonic, this.tasks::remove);
		this.tasks.add(task);
		return task;
	}

	@Override
	public void execute(Runnable work) {
		if (this.releaseMustWait) {
			this.releaseMustWait = false;
			this.lateRelease = work;
		}
		else {
			work.run();
		}
	}

	@Override
	public <T> T await(Future<T> result, long timeoutMillis) throws ExecutionException, TimeoutException {
		if (this.dead) {
			throw new Halt();
		}
		try {
			return result.get(0, TimeUnit.MILLISECONDS);
		}
		catch (InterruptedException ex) {
			throw new IllegalStateException(ex);
		}
	}

	/**
	 * Stops a simulated thread where it stands. It is an error so that the generator does
	 * not catch it.
	 */
	private static final class Halt extends Error {

		Halt() {
			super(null, null, false, false);
		}

	}

}
