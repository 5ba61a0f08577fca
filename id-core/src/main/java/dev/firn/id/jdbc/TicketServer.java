package dev.firn.id.jdbc;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Stream;

import dev.firn.id.StartRefusedException;
import dev.firn.id.internal.host.Host;
import dev.firn.id.internal.host.JobQueue;
import dev.firn.id.internal.host.SystemHost;
import dev.firn.id.ledger.LedgerException;
import org.jspecify.annotations.Nullable;

/**
 * One of the {@link TicketServers}, called on a thread of its own so that a database that
 * hangs can be left behind.
 */
final class TicketServer {

	private final String label;

	private final JdbcBlockStore counters;

	private final Runnable admission;

	private final Host host;

	private final JobQueue queue;

	private volatile @Nullable String trouble;

	private volatile @Nullable Future<?> probe;

	private volatile boolean closed;

	TicketServer(int offset, JdbcBlockStore counters, Runnable admission) {
		this.label = "Ticket server " + offset;
		this.counters = counters;
		this.admission = admission;
		this.host = new SystemHost("firn-tickets-" + offset);
		this.queue = new JobQueue(this.host);
	}

	<T> T call(Function<JdbcBlockStore, T> work, Duration patience) {
		FutureTask<T> result = submit(() -> work.apply(this.counters));
		try {
			return await(result, System.nanoTime() + patience.toNanos());
		}
		finally {
			this.queue.withdraw(result);
		}
	}

	/** Finds out in the background whether this server can be used. */
	void probe() {
		Future<?> last = this.probe;
		if (last == null || last.isDone()) {
			this.probe = submit(() -> true);
		}
	}

	/** Lets a server that is down pass, but not one that is set up wrongly. */
	void awaitProbe(long deadline) {
		try {
			await(Objects.requireNonNull(this.probe), deadline);
		}
		catch (LedgerException ex) {
			if (ex.getCause() instanceof StartRefusedException refusal) {
				throw refusal;
			}
		}
	}

	private <T> FutureTask<T> submit(Callable<T> work) {
		FutureTask<T> job = new FutureTask<>(() -> {
			try {
				// Every time: a database can be swapped or wiped under a running node.
				this.admission.run();
				T result = work.call();
				this.trouble = null;
				return result;
			}
			catch (RuntimeException ex) {
				throw failure(String.valueOf(ex.getMessage()), ex);
			}
		});
		if (this.closed) {
			throw new LedgerException(this.label + " is closed.");
		}
		this.queue.submit(job);
		return job;
	}

	private <T> T await(Future<T> result, long deadline) {
		try {
			return this.host.await(result, TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime()));
		}
		catch (ExecutionException ex) {
			throw (ex.getCause() instanceof LedgerException failed) ? failed : failure(ex.toString(), ex);
		}
		catch (TimeoutException ex) {
			throw failure("It did not answer in time.", ex);
		}
	}

	private LedgerException failure(String why, Throwable cause) {
		String message = this.label + " cannot be used. " + why;
		this.trouble = message;
		return new LedgerException(message, cause);
	}

	/** Does not wait for a server that is known to be in trouble. */
	<T> T callIfHealthy(Function<JdbcBlockStore, T> work, Duration patience) {
		String known = this.trouble;
		if (known != null) {
			probe();
			throw new LedgerException(known);
		}
		return call(work, patience);
	}

	JdbcBlockStore counters() {
		return this.counters;
	}

	boolean isHealthy() {
		return this.trouble == null;
	}

	Stream<String> warnings() {
		return Stream.concat(Stream.ofNullable(this.trouble),
				this.counters.warnings().stream().map((warning) -> this.label + ": " + warning));
	}

	void close() {
		this.closed = true;
	}

}
