package dev.firn.id.block;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;

import dev.firn.id.SteppedTask;
import dev.firn.id.internal.host.SystemHost;

/**
 * One node's time, which stands still until a test moves it. Background work runs on the
 * test's thread, and only while that waits or moves the time.
 */
final class SteppedHost extends SystemHost {

	private final List<SteppedTask> tasks = new CopyOnWriteArrayList<>();

	private long now = System.currentTimeMillis();

	/** Lets time pass, and gives each task that is due one turn. */
	void advance(Duration duration) {
		this.now += duration.toMillis();
		runDue();
	}

	/** Runs tasks until none is due. */
	void settle() {
		if (runDue()) {
			settle();
		}
	}

	private boolean runDue() {
		List<SteppedTask> due = this.tasks.stream().filter(SteppedTask::isDue).toList();
		due.forEach(SteppedTask::run);
		return !due.isEmpty();
	}

	@Override
	public long millis() {
		return this.now;
	}

	@Override
	public long monotonicMillis() {
		return this.now;
	}

	@Override
	public void park(long nanos) {
		advance(Duration.ofNanos(nanos));
	}

	@Override
	public Schedule schedule(LongSupplier work) {
		SteppedTask task = new SteppedTask(work, this::millis, this.tasks::remove);
		this.tasks.add(task);
		return task;
	}

	@Override
	public <T> T await(Future<T> result, long timeoutMillis) throws ExecutionException, TimeoutException {
		return (result.isDone() || !runDue()) ? super.await(result, 0) : await(result, timeoutMillis);
	}

}
