package dev.firn.id.internal.host;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

import org.jspecify.annotations.Nullable;

/**
 * The threads of all background work. Recurring tasks share up to four. Work that runs
 * once may hang, so each has one to itself, which is then kept for the next. A thread is
 * never interrupted: that would close the file channel under an embedded database.
 * <p>
 * Nothing is allocated between two runs of a task, unlike in the JDK's schedulers, so a
 * full heap cannot lose one.
 */
public final class Background {

	private static final Logger logger = System.getLogger(Background.class.getName());

	private static final int MAX_THREADS = 4;

	private static final long RETRY = 1_000;

	private static final long KEEP_WHILE_IN_USE = 60_000;

	private static final long KEEP_WHEN_UNUSED = 100;

	private final List<BackgroundTask> tasks = new ArrayList<>();

	private final String name;

	private int threads;

	private int singles;

	/** The last time that no thread was spare. Spare ones end a while after it. */
	private long busyAt;

	Background(String name) {
		this.name = name;
	}

	/** Makes a thread that takes nothing over from whoever happens to call. */
	public static Thread daemon(String name, Runnable work) {
		// Inheritable thread-locals could carry a tenant, and with it another database.
		Thread thread = new Thread(null, work, name, 0, false);
		// DriverManager looks for drivers in the context class loader.
		thread.setContextClassLoader(Background.class.getClassLoader());
		thread.setDaemon(true);
		return thread;
	}

	Host.Schedule schedule(LongSupplier work) {
		return add(new BackgroundTask(work, false));
	}

	void execute(Runnable work) {
		add(new BackgroundTask(() -> {
			work.run();
			return 0;
		}, true));
	}

	private synchronized BackgroundTask add(BackgroundTask task) {
		this.tasks.add(task);
		this.singles += task.single ? 1 : 0;
		try {
			if (this.threads < needed()) {
				daemon(this.name, this::work).start();
				this.threads++;
			}
		}
		catch (OutOfMemoryError ex) {
			task.cancel();
			throw ex;
		}
		notifyAll();
		return task;
	}

	private int needed() {
		return Math.min(this.tasks.size() - this.singles, MAX_THREADS) + this.singles;
	}

	private void work() {
		for (BackgroundTask task = next(); task != null; task = next()) {
			long delay = RETRY;
			try {
				delay = task.work.getAsLong();
			}
			catch (Throwable ex) {
				log(ex);
			}
			finish(task, delay);
		}
	}

	private static void log(Throwable failure) {
		try {
			logger.log(Level.ERROR, "A background task failed", failure);
		}
		catch (Throwable ex) {
			// On a full heap logging fails too, and the task must still run again.
		}
	}

	/** Waits for a task to come due. Returns null if this thread is no longer needed. */
	private synchronized @Nullable BackgroundTask next() {
		while (true) {
			BackgroundTask first = null;
			for (int i = 0; i < this.tasks.size(); i++) {
				BackgroundTask task = this.tasks.get(i);
				if (!task.running && (first == null || task.dueAt < first.dueAt)) {
					first = task;
				}
			}
			long left = (first != null) ? first.dueAt - now() : Long.MAX_VALUE;
			if (first != null && left <= 0) {
				first.running = true;
				first.dueAt = Long.MAX_VALUE;
				return first;
			}
			if (this.threads > needed()) {
				long keep = this.busyAt + (this.tasks.isEmpty() ? KEEP_WHEN_UNUSED : KEEP_WHILE_IN_USE) - now();
				if (keep <= 0) {
					this.threads--;
					return null;
				}
				left = Math.min(left, keep);
			}
			try {
				wait(left);
			}
			catch (InterruptedException | OutOfMemoryError ex) {
				// Only cancelling ends a task.
			}
		}
	}

	private synchronized void finish(BackgroundTask task, long delay) {
		task.running = false;
		task.dueAt = Math.min(task.dueAt, now() + delay);
		if (task.single || task.cancelled) {
			task.cancel();
		}
		notifyAll();
	}

	private static long now() {
		return Math.floorDiv(System.nanoTime(), 1_000_000);
	}

	private final class BackgroundTask implements Host.Schedule {

		private final LongSupplier work;

		private final boolean single;

		private long dueAt = now();

		private boolean running;

		private boolean cancelled;

		BackgroundTask(LongSupplier work, boolean single) {
			this.work = work;
			this.single = single;
		}

		@Override
		public void runSoon() {
			synchronized (Background.this) {
				this.dueAt = Math.min(this.dueAt, now());
				Background.this.notifyAll();
			}
		}

		@Override
		public void cancel() {
			synchronized (Background.this) {
				this.cancelled = true;
				if (this.running) {
					// It still has its thread, so it counts until it finishes.
					return;
				}
				if (Background.this.threads <= needed()) {
					Background.this.busyAt = now();
				}
				if (Background.this.tasks.remove(this) && this.single) {
					Background.this.singles--;
				}
				Background.this.notifyAll();
			}
		}

	}

}
