package dev.firn.id;

import java.security.SecureRandom;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoField;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

import dev.firn.id.ledger.LedgerException;

/** The real machine. */
class SystemHost implements Host {

	private final SecureRandom random = new SecureRandom();

	/**
	 * Measured in the background, because reading the wall clock this finely allocates.
	 */
	private volatile long phase = measurePhase();

	/** The real machine with another wall clock. */
	static Host with(InstantSource wallClock) {
		return new SystemHost() {
			@Override
			public long millis() {
				return wallClock.millis();
			}
		};
	}

	@Override
	public long millis() {
		return System.currentTimeMillis();
	}

	@Override
	public long monotonicMillis() {
		return Math.floorDiv(System.nanoTime(), 1_000_000);
	}

	@Override
	public void park(long nanos) {
		// Parking returns at once with the flag set, and once more for the permit that
		// setting it leaves. Callers count their waits, so each must take its time.
		Thread thread = Thread.currentThread();
		boolean interrupted = Thread.interrupted();
		long deadline = System.nanoTime() + nanos;
		for (long left = nanos; left > 0 && !thread.isInterrupted(); left = deadline - System.nanoTime()) {
			LockSupport.parkNanos(left);
		}
		if (interrupted) {
			thread.interrupt();
		}
	}

	@Override
	public long nanosToNextMillisecond() {
		return 1_000_000L - Math.floorMod(System.nanoTime() + this.phase, 1_000_000);
	}

	/**
	 * How far the wall clock's ticks are from the monotonic clock's, which changes only
	 * when it steps.
	 */
	private static long measurePhase() {
		return Instant.now().getLong(ChronoField.NANO_OF_SECOND) - System.nanoTime();
	}

	@Override
	public long secureRandom() {
		return this.random.nextLong();
	}

	@Override
	public int quickRandom(int bound) {
		return ThreadLocalRandom.current().nextInt(bound);
	}

	@Override
	public Schedule schedule(LongSupplier task) {
		Loop loop = new Loop(() -> {
			this.phase = measurePhase();
			return task.getAsLong();
		});
		loop.thread.start();
		return loop;
	}

	// A thread for each call, two in ten seconds, leaves no pool to size or shut down. It
	// is never interrupted: that
	// would close the file channel under an embedded database.
	@Override
	public <T> T call(long timeoutMillis, Supplier<T> work) {
		Future<T> result = CompletableFuture.supplyAsync(work, (run) -> daemon("firn-ledger", run).start());
		long deadline = monotonicMillis() + timeoutMillis;
		boolean interrupted = false;
		try {
			while (true) {
				try {
					return result.get(deadline - monotonicMillis(), TimeUnit.MILLISECONDS);
				}
				catch (InterruptedException ex) {
					interrupted = true;
				}
			}
		}
		catch (TimeoutException ex) {
			throw new LedgerException("The ledger did not answer within " + Text.span(timeoutMillis) + ".");
		}
		catch (ExecutionException ex) {
			throw (ex.getCause() instanceof RuntimeException cause) ? cause
					: new LedgerException(String.valueOf(ex.getCause()), ex.getCause());
		}
		finally {
			if (interrupted) {
				Thread.currentThread().interrupt();
			}
		}
	}

	private static Thread daemon(String name, Runnable work) {
		// Inheritable thread-locals could carry a tenant, and with it another database,
		// into the ledger.
		Thread thread = new Thread(null, work, name, 0, false);
		thread.setDaemon(true);
		return thread;
	}

	private static final class Loop implements Schedule {

		private final Thread thread;

		private volatile boolean cancelled;

		private volatile boolean wanted;

		Loop(LongSupplier task) {
			this.thread = daemon("firn-keeper", () -> run(task));
		}

		private void run(LongSupplier task) {
			while (!this.cancelled) {
				this.wanted = false;
				long delay = task.getAsLong();
				// The task's own waits may have used up the permit of an unpark.
				if (!this.wanted && !this.cancelled) {
					Thread.interrupted();
					LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(delay));
				}
			}
		}

		@Override
		public void runSoon() {
			this.wanted = true;
			LockSupport.unpark(this.thread);
		}

		@Override
		public void cancel() {
			this.cancelled = true;
			LockSupport.unpark(this.thread);
		}

	}

}
