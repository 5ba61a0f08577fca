package dev.firn.id.internal.host;

import java.security.SecureRandom;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoField;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/** The real machine. */
public class SystemHost implements Host {

	private final SecureRandom random = new SecureRandom();

	/**
	 * Measured in the background, because reading the wall clock this finely allocates.
	 */
	private volatile long phase = measurePhase();

	private final Background background;

	/** For a generator. */
	public SystemHost() {
		this("firn-keeper");
	}

	public SystemHost(String threadName) {
		this.background = new Background(threadName);
	}

	/** The real machine with another wall clock. */
	public static Host with(InstantSource wallClock) {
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
		// parkNanos returns at once if the thread is interrupted, and once more after the
		// flag is cleared. Callers limit their waits by counting them, so each must last
		// its full time.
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
		return this.background.schedule(() -> {
			this.phase = measurePhase();
			return task.getAsLong();
		});
	}

	@Override
	public void execute(Runnable work) {
		this.background.execute(work);
	}

	@Override
	public <T> T await(Future<T> result, long timeoutMillis) throws ExecutionException, TimeoutException {
		long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
		boolean interrupted = false;
		try {
			while (true) {
				try {
					return result.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
				}
				catch (InterruptedException ex) {
					interrupted = true;
				}
			}
		}
		finally {
			if (interrupted) {
				Thread.currentThread().interrupt();
			}
		}
	}

}
