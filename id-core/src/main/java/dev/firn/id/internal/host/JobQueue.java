package dev.firn.id.internal.host;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

import org.jspecify.annotations.Nullable;

/**
 * Runs jobs in the background, one at a time and in order. With no job to run it has no
 * task, so that thousands of idle queues cost their host nothing.
 */
public final class JobQueue {

	private final Host host;

	private final Queue<Runnable> jobs = new ArrayDeque<>(1);

	private final Queue<Delayed> delayed = new ArrayDeque<>(0);

	private Host.@Nullable Schedule schedule;

	public JobQueue(Host host) {
		this.host = host;
	}

	/** Queues a job, which is run again in a second if it throws. */
	public synchronized void submit(Runnable job) {
		Host.Schedule running = running();
		this.jobs.add(job);
		running.runSoon();
	}

	/** Queues a job after a delay, which must be the same for all of this queue's. */
	public synchronized void submitAfter(long delayMillis, Runnable job) {
		Host.Schedule running = running();
		this.delayed.add(new Delayed(this.host.monotonicMillis() + delayMillis, job));
		running.runSoon();
	}

	private Host.Schedule running() {
		Host.Schedule running = (this.schedule != null) ? this.schedule : this.host.schedule(this::work);
		this.schedule = running;
		return running;
	}

	/**
	 * Withdraws a job that nobody waits for any more, so that such jobs cannot pile up.
	 */
	public synchronized void withdraw(FutureTask<?> job) {
		if (job.cancel(false)) {
			this.jobs.remove(job);
		}
	}

	/** Forgets the jobs whose delay has not ended. */
	public synchronized void dropDelayed() {
		this.delayed.clear();
		if (this.schedule != null) {
			this.schedule.runSoon();
		}
	}

	/** Runs a single job, so that queues take turns on their host's threads. */
	private long work() {
		Runnable job = next();
		if (job != null) {
			job.run();
		}
		return after(job);
	}

	private synchronized @Nullable Runnable next() {
		Delayed first = this.delayed.peek();
		if (first != null && first.dueAt() <= this.host.monotonicMillis()) {
			this.jobs.add(first.job());
			this.delayed.remove();
		}
		return this.jobs.peek();
	}

	private synchronized long after(@Nullable Runnable done) {
		this.jobs.remove(done);
		if (!this.jobs.isEmpty()) {
			return 0;
		}
		if (!this.delayed.isEmpty()) {
			return this.delayed.element().dueAt() - this.host.monotonicMillis();
		}
		running().cancel();
		this.schedule = null;
		return Integer.MAX_VALUE;
	}

	/** Returns whether the jobs queued so far have run within the time. */
	public boolean awaitJobs(long timeoutMillis) {
		if (isIdle()) {
			return true;
		}
		FutureTask<Boolean> last = new FutureTask<>(() -> true);
		submit(last);
		try {
			return this.host.await(last, timeoutMillis);
		}
		catch (ExecutionException | TimeoutException ex) {
			return false;
		}
	}

	private synchronized boolean isIdle() {
		return this.jobs.isEmpty();
	}

	private record Delayed(long dueAt, Runnable job) {
	}

}
