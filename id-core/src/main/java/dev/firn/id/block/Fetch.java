package dev.firn.id.block;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;

import dev.firn.id.StartRefusedException;
import org.jspecify.annotations.Nullable;

/**
 * One block on its way from the store. Once started, it is tried until it arrives, one
 * attempt at a time.
 */
final class Fetch {

	private static final Logger logger = System.getLogger(BlockCounters.class.getName());

	private static final int MAX_GROWTH = 1_024;

	private static final long SHRINK_AFTER = 10_000;

	private final CounterWorker worker;

	private final int count;

	private final boolean ahead;

	private final long created;

	private final AtomicReference<@Nullable Attempt> attempt = new AtomicReference<>();

	private volatile boolean late;

	private volatile @Nullable Throwable failure;

	/** For a plain counter, it takes no number and only shows that the store works. */
	Fetch(CounterWorker worker) {
		this(worker, worker.setup().isPlain() ? 0 : worker.setup().settings().size(), false);
	}

	private Fetch(CounterWorker worker, int count, boolean ahead) {
		this.worker = worker;
		this.count = count;
		this.ahead = ahead;
		this.created = worker.now();
	}

	/**
	 * Returns the fetch to follow this one: twice as large if callers outran this one,
	 * and of the configured size again once a block has lasted.
	 */
	Fetch following() {
		long size = this.worker.setup().settings().size();
		if (this.worker.now() - this.created < SHRINK_AFTER) {
			size = (this.late && this.ahead) ? Math.min(2L * this.count, size * MAX_GROWTH) : this.count;
		}
		return new Fetch(this.worker, (int) Math.min(size, CounterSettings.MAX_SIZE), true);
	}

	void start() {
		liveAttempt();
	}

	/**
	 * Waits for the block. An attempt that is overdue fails callers at once, so that they
	 * do not pile up behind a store that hangs.
	 */
	Block await(long since, long patience) {
		Attempt live = liveAttempt();
		if (!live.block().isDone()) {
			this.late = true;
			this.worker.setup().totals().waits.incrementAndGet();
		}
		return this.worker.await(live.block(), Math.min(live.started(), since), patience);
	}

	private Attempt liveAttempt() {
		while (true) {
			Attempt last = this.attempt.get();
			if (last != null && !last.block().isCompletedExceptionally()) {
				return last;
			}
			Attempt next = tryAfter(last);
			if (next != null) {
				return next;
			}
		}
	}

	/** Starts another attempt, unless someone else has followed up on the failed one. */
	private @Nullable Attempt tryAfter(@Nullable Attempt failed) {
		Attempt next = new Attempt(this.worker.now(), new CompletableFuture<>());
		// Queued first: an attempt that is on record but in no queue would never end.
		boolean queued = this.worker.submit(() -> {
			if (becomesCurrent(failed, next)) {
				run(next);
			}
		});
		if (!queued) {
			next.block().cancel(false);
		}
		return becomesCurrent(failed, next) ? next : null;
	}

	private boolean becomesCurrent(@Nullable Attempt failed, Attempt next) {
		return this.attempt.compareAndSet(failed, next) || next.equals(this.attempt.get());
	}

	private void run(Attempt current) {
		try {
			Block block = this.worker.take(this.count);
			this.failure = null;
			current.block().complete(block);
		}
		catch (CancellationException ex) {
			current.block().cancel(false);
		}
		catch (RuntimeException | Error ex) {
			if (this.failure == null) {
				logger.log(Level.WARNING, () -> this.worker.describe(ex));
			}
			this.failure = ex;
			current.block().completeExceptionally(ex);
			this.worker.retry(() -> tryAfter(current));
		}
	}

	@Nullable Block arrived() {
		Attempt last = this.attempt.get();
		if (last == null || !last.block().isDone() || last.block().isCompletedExceptionally()) {
			return null;
		}
		return last.block().join();
	}

	CounterStatus status(long remaining) {
		CounterSetup setup = this.worker.setup();
		Attempt last = this.attempt.get();
		if (last != null && !last.block().isDone() && this.worker.now() - last.started() >= setup.timeout()) {
			return new CounterStatus(setup.name(), remaining, this.worker.describeSilence(setup.timeout()));
		}
		Throwable cause = this.failure;
		return new CounterStatus(setup.name(), remaining, (cause != null) ? this.worker.describe(cause) : null,
				cause instanceof StartRefusedException);
	}

	private record Attempt(long started, CompletableFuture<Block> block) {
	}

}
