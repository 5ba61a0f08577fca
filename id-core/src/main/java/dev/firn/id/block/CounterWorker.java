package dev.firn.id.block;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

import dev.firn.id.IdUnavailableException;
import dev.firn.id.IdUnavailableException.Reason;
import dev.firn.id.internal.host.JobQueue;
import dev.firn.id.internal.receipts.ReceiptStore;
import dev.firn.id.internal.text.Setting;
import dev.firn.id.internal.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * One counter's background work, from one start to the following close: runs its fetches
 * and checks one at a time, and turns what goes wrong into a refusal.
 */
final class CounterWorker {

	static final long RETRY = 1_000;

	private final CounterSetup setup;

	private final CounterVisits visits;

	private final BiConsumer<CounterWorker, Block> onLift;

	private final JobQueue queue;

	private final Semaphore beside = new Semaphore(3);

	private volatile boolean closed;

	/**
	 * @param onLift is given what must replace the numbers in memory
	 */
	CounterWorker(CounterSetup setup, CounterVisits visits, BiConsumer<CounterWorker, Block> onLift) {
		this.setup = setup;
		this.visits = visits;
		this.onLift = onLift;
		this.queue = new JobQueue(setup.host());
	}

	CounterWorker successor(Heartbeat next) {
		return new CounterWorker(this.setup, this.visits.successor(next), this.onLift);
	}

	CounterSetup setup() {
		return this.setup;
	}

	long now() {
		return this.setup.host().monotonicMillis();
	}

	/** Calls the store, and so must run in the background. */
	Block take(int count) {
		if (isClosed()) {
			throw new CancellationException();
		}
		long began = now();
		try {
			Block block = this.visits.take(count, this);
			this.setup.totals().fetches.incrementAndGet();
			this.setup.totals().fetchMillis.addAndGet(now() - began);
			return block;
		}
		catch (RuntimeException | Error ex) {
			this.setup.totals().failures.incrementAndGet();
			throw ex;
		}
	}

	CounterAudit audit() {
		return this.visits.audit();
	}

	/**
	 * Visits a database between two fetches, also after the close.
	 * @param outcome is given the failure, or null
	 */
	void check(int offset, Consumer<@Nullable RuntimeException> outcome) {
		this.queue.submit(() -> {
			try {
				this.visits.check(offset, this);
				outcome.accept(null);
			}
			catch (RuntimeException ex) {
				this.setup.totals().failures.incrementAndGet();
				outcome.accept(ex);
			}
		});
	}

	/** Replaces the numbers in memory. */
	void lifted(Block replacement) {
		this.onLift.accept(this, replacement);
	}

	/** Takes a number after this call began, and so above all that any node has had. */
	long takeOne() {
		this.setup.totals().waits.incrementAndGet();
		FutureTask<Block> block = new FutureTask<>(() -> take(1));
		try {
			if (!runsBesideTheQueue(block) && !submit(block)) {
				throw closed();
			}
			return await(block, now(), this.setup.timeout()).first();
		}
		finally {
			this.queue.withdraw(block);
		}
	}

	/**
	 * A store without receipts needs no order among its calls, so one that hangs need not
	 * hold up the next.
	 */
	private boolean runsBesideTheQueue(Runnable job) {
		if (this.setup.store() instanceof ReceiptStore || isClosed() || !this.beside.tryAcquire()) {
			return false;
		}
		this.setup.host().execute(() -> {
			try {
				job.run();
			}
			finally {
				this.beside.release();
			}
		});
		return true;
	}

	/** Returns false if the counters are closed. */
	boolean submit(Runnable job) {
		if (this.closed) {
			return false;
		}
		this.queue.submit(job);
		return true;
	}

	/** Runs a job in a second. */
	synchronized void retry(Runnable job) {
		if (!this.closed) {
			this.queue.submitAfter(RETRY, job);
		}
	}

	/** Refuses further jobs. Those that are queued still run. */
	synchronized void close() {
		this.closed = true;
		this.queue.dropDelayed();
	}

	boolean isClosed() {
		return this.closed;
	}

	/** Returns whether the work had ended by the deadline. */
	boolean awaitEnd(long deadline) {
		return this.queue.awaitJobs(deadline - now());
	}

	/** Waits until {@code since + patience} at most, and keeps the interrupt flag. */
	Block await(Future<Block> block, long since, long patience) {
		try {
			return this.setup.host().await(block, since + patience - now());
		}
		catch (ExecutionException ex) {
			Throwable cause = Objects.requireNonNullElse(ex.getCause(), ex);
			if (cause instanceof CancellationException) {
				throw closed();
			}
			IdUnavailableException refusal = refusal(Reason.GRANT_EXPIRED, describe(cause));
			refusal.initCause(cause);
			throw refusal;
		}
		catch (TimeoutException ex) {
			throw refusal(Reason.GRANT_EXPIRED, describeSilence(patience));
		}
		catch (CancellationException ex) {
			throw closed();
		}
	}

	String describe(Throwable failure) {
		return "Counter " + this.setup.name() + " cannot fetch numbers. " + Text.causeOf(failure);
	}

	String describeSilence(long millis) {
		return "Counter " + this.setup.name() + " got no numbers from its database within " + millis
				+ " ms. Either the database is down or slow, or callers hold every connection of a pool that Firn cannot "
				+ "open another beside: then give it a pool of its own"
				+ (this.setup.isPlain() ? "." : ", or set " + Setting.SIZE.of(this.setup.name())
						+ " above what all waiting callers need, which also fetches the first block at start-up.");
	}

	private IdUnavailableException closed() {
		return refusal(Reason.CLOSED, "Counter " + this.setup.name() + " is closed.");
	}

	private static IdUnavailableException refusal(Reason reason, String message) {
		return new IdUnavailableException(reason, Duration.ofMillis(RETRY), message);
	}

}
