package dev.firn.id;

import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Opens the grants of one start, until the following close. Each begins above the last
 * millisecond of the one before, which keeps a process's ids increasing across a change
 * of number. The current grant lives in the generator, one step from its fast path.
 */
final class GrantSlot {

	private final Settings settings;

	private final GeneratorTotals totals;

	private final ClockGuard guard;

	private final Supplier<Grant> current;

	private final Consumer<Grant> publisher;

	private volatile boolean closed;

	GrantSlot(Settings settings, GeneratorTotals totals, ClockGuard guard, Supplier<Grant> current,
			Consumer<Grant> publisher) {
		this.settings = settings;
		this.totals = totals;
		this.guard = guard;
		this.current = current;
		this.publisher = publisher;
	}

	synchronized Grant open(int number, long floor, long ceiling) {
		// A claim can be confirmed after close has given up waiting for it.
		// Nobody gets to stamp with that one.
		if (this.closed) {
			return new Grant(this.settings, this.totals, number, floor, ceiling, floor);
		}
		grant().end();
		long used = grant().lastUsed();
		long start = Math.max(floor, used);
		this.guard.reached(start);
		Grant grant = new Grant(this.settings, this.totals, number, start, ceiling, used);
		this.publisher.accept(grant);
		return grant;
	}

	/** Returns whether it was open. */
	synchronized boolean close() {
		boolean wasOpen = !this.closed;
		this.closed = true;
		grant().end();
		return wasOpen;
	}

	boolean isClosed() {
		return this.closed;
	}

	Grant grant() {
		return this.current.get();
	}

}
