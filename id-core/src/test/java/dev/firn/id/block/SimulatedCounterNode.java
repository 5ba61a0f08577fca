package dev.firn.id.block;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

import dev.firn.id.IdUnavailableException;
import dev.firn.id.block.CounterChecks.Life;
import dev.firn.id.incident.Incident.Kind;
import dev.firn.id.internal.host.Host;
import dev.firn.id.internal.receipts.BeatStore;
import dev.firn.id.internal.receipts.ReceiptStore;
import dev.firn.id.internal.receipts.Visit;
import dev.firn.id.ledger.LedgerException;

/** One process with a real counter, its host, and its way to the databases. */
final class SimulatedCounterNode implements Host, BlockStore, ReceiptStore {

	private final CounterSimulation world;

	private final BlockCounters counters;

	private final Life life;

	private final List<Task> tasks = new ArrayList<>();

	/**
	 * By receipt and database: how many reports came before a lift that is not confirmed.
	 */
	private final Map<List<Object>, Long> reportsAtLift = new HashMap<>();

	private long reportsOwed;

	private boolean dead;

	private boolean restarting;

	private int failures;

	SimulatedCounterNode(CounterSimulation world, long leap) {
		this.world = world;
		this.life = world.checks.newLife();
		CounterSettings settings = new CounterSettings(1 + world.random.nextInt(4), 1);
		this.counters = new BlockCounters(this, (name) -> settings, Duration.ofSeconds(5), leap, this);
		this.counters.consult((counter, occasion) -> world.highestInRows());
	}

	boolean issue() {
		try {
			for (int calls = 1 + this.world.random.nextInt(4); calls > 0; calls--) {
				long run = this.life.run();
				long mustExceed = this.life.mustExceed();
				long number = this.counters.next("orders");
				if (!this.dead) {
					this.world.checks.issued(this.life, run, mustExceed, number);
				}
			}
			return true;
		}
		catch (IdUnavailableException ex) {
			return false;
		}
	}

	void mustIssue() {
		CounterChecks.require(issue(), "a counter did not issue again after the faults had stopped");
	}

	void mustShowStoredIncidents() {
		this.world.checks.shows(this.life, this.counters.incidents().latest());
	}

	void hasHadItsChance() {
		this.world.checks.couldHaveLooked(this.life, Long.MAX_VALUE);
	}

	void closeAndRestart() {
		if (this.restarting) {
			return;
		}
		this.restarting = true;
		boolean idle = this.tasks.stream().noneMatch((task) -> task.running);
		int failuresBefore = this.failures;
		long began = this.world.checks.now();
		long deadline = this.world.millis() + 2_000;
		// A new primary may have to be left to other nodes, and a close does not wait.
		boolean wasSealed = this.world.isSealed();
		long promotions = this.world.promotions();
		this.counters.close();
		if (idle && wasSealed && this.world.promotions() == promotions && !this.dead && this.failures == failuresBefore
				&& this.world.millis() < deadline
				&& this.world.databases.stream().noneMatch((database) -> database.down)) {
			this.world.checks.couldHaveLooked(this.life, began);
		}
		this.world.checks.closed(this.life);
		this.counters.restart();
		this.restarting = false;
	}

	/** A task that visits two databases may have reported the first one's loss by now. */
	void crash() {
		this.world.checks.reported(this.life, this.counters.incidents().latest());
		this.dead = true;
	}

	/** Runs what is due, and what that makes due. */
	void runTasks() {
		boolean ran = true;
		while (ran) {
			ran = false;
			for (Task task : List.copyOf(this.tasks)) {
				ran |= task.runIfDue();
			}
		}
	}

	@Override
	public Visit.Entry visit(Visit visit) {
		long run = this.life.runOf(visit.node());
		SimulatedDatabase database = this.world.databases
			.get((visit.offset() != null) ? visit.offset() : this.world.random.nextInt(this.world.databases.size()));
		List<Object> place = List.of(visit.node(), database);
		Commit commit = call(database, () -> {
			if (visit.creates()) {
				database.createRow();
			}
			Visit.Stored stored = database.read(visit.node());
			Visit.Entry entry = stored.exists() ? visit.decide().apply(stored) : Visit.Entry.putOff(stored);
			if (!entry.isPutOff()) {
				failIf(this.world.faultsGoOn() && this.world.oneIn(20));
				database.write(visit.node(), entry);
				if (!entry.lifts().afterLoss().equals(stored.receipts().lifts().afterLoss())) {
					this.reportsAtLift.putIfAbsent(place, reports());
				}
				this.world.verdict.run(() -> this.world.copies.committed(database, entry));
			}
			return new Commit(entry, this.world.checks.now());
		});
		if (!commit.entry().isPutOff()) {
			this.world.checks.confirmed(this.life, run, database, commit.entry(), commit.time());
			Long before = this.reportsAtLift.remove(place);
			this.reportsOwed = Math.max(this.reportsOwed, (before != null) ? before + 1 : 0);
			if (!commit.entry().lifts().afterCopy().equals(commit.entry().before().receipts().lifts().afterCopy())) {
				this.reportsOwed = reports() + 1;
			}
		}
		return commit.entry();
	}

	private long reports() {
		return this.counters.incidents().count(Kind.COUNTER_WENT_BACK)
				+ this.counters.incidents().count(Kind.STORE_COPIED);
	}

	@Override
	public BeatStore beats(int offset) {
		return new SimulatedBeats(this, this.world.databases.get(offset), this.world);
	}

	@Override
	public long highest(String counter) {
		return this.world.databases.stream().mapToLong((it) -> call(it, it::row)).max().orElseThrow();
	}

	/** Other events cut in before and after the work, and its reply may be lost. */
	<T> T call(SimulatedDatabase database, Supplier<T> work) {
		this.world.interleave();
		failIf(database.down || this.dead);
		T result = work.get();
		this.world.interleave();
		failIf(this.dead || (this.world.faultsGoOn() && this.world.oneIn(16)));
		return result;
	}

	private void failIf(boolean fault) {
		if (fault) {
			this.failures++;
			throw new LedgerException("no reply");
		}
	}

	@Override
	public Block take(String name, int count, long start) {
		throw new UnsupportedOperationException("a block was taken with no receipt");
	}

	@Override
	public <T> T await(Future<T> result, long timeoutMillis) throws ExecutionException, TimeoutException {
		if (!result.isDone()) {
			runTasks();
		}
		try {
			// If it is not done now, it waits for the very task that this caller
			// overtook.
			return result.get(0, TimeUnit.MILLISECONDS);
		}
		catch (InterruptedException ex) {
			throw new IllegalStateException(ex);
		}
	}

	@Override
	public Schedule schedule(LongSupplier work) {
		Task task = new Task(work);
		this.tasks.add(task);
		return task;
	}

	@Override
	public long millis() {
		return this.world.millis();
	}

	@Override
	public long monotonicMillis() {
		return this.world.millis() - 7_000_000_000L;
	}

	@Override
	public long secureRandom() {
		return this.world.random.nextLong();
	}

	@Override
	public void park(long nanos) {
		throw new UnsupportedOperationException();
	}

	@Override
	public long nanosToNextMillisecond() {
		throw new UnsupportedOperationException();
	}

	@Override
	public int quickRandom(int bound) {
		throw new UnsupportedOperationException();
	}

	@Override
	public void execute(Runnable work) {
		throw new UnsupportedOperationException();
	}

	private record Commit(Visit.Entry entry, long time) {
	}

	private final class Task implements Schedule {

		private final LongSupplier work;

		private long dueAt;

		private boolean running;

		Task(LongSupplier work) {
			this.work = work;
		}

		boolean runIfDue() {
			if (dead || this.running || !tasks.contains(this) || this.dueAt > world.millis()) {
				return false;
			}
			this.running = true;
			this.dueAt = Long.MAX_VALUE;
			long delay = this.work.getAsLong();
			this.dueAt = Math.min(this.dueAt, world.millis() + delay);
			this.running = false;
			if (!dead) {
				world.checks.reported(life, counters.incidents().latest());
				CounterChecks.require(reports() >= reportsOwed, "a node did not report a lift that it made");
			}
			return true;
		}

		@Override
		public void runSoon() {
			this.dueAt = 0;
		}

		@Override
		public void cancel() {
			tasks.remove(this);
		}

	}

}
