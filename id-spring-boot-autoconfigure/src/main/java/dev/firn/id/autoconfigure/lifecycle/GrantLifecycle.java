package dev.firn.id.autoconfigure.lifecycle;

import org.springframework.context.SmartLifecycle;

/**
 * Gives up a node number or a counter's blocks when the context stops, and takes new ones
 * when it starts, because a stopped process may be copied, and each copy would make the
 * same ids from it. It runs from its creation, since beans need ids before any lifecycle
 * starts.
 */
abstract class GrantLifecycle implements SmartLifecycle {

	private final boolean storeMayStop;

	private volatile boolean running = true;

	/**
	 * @param storeMayStop whether the store may rest on a bean that stops in phase 0, as
	 * Redis's client and a Hikari pool under CRaC do
	 */
	GrantLifecycle(boolean storeMayStop) {
		this.storeMayStop = storeMayStop;
	}

	abstract void giveUp();

	abstract void takeAnew();

	@Override
	public final void start() {
		try {
			takeAnew();
		}
		catch (RuntimeException ex) {
			// Spring stops only what runs, so what was taken so far would be kept.
			giveUp();
			throw ex;
		}
		this.running = true;
	}

	@Override
	public final void stop() {
		this.running = false;
		giveUp();
	}

	@Override
	public final boolean isRunning() {
		return this.running;
	}

	/**
	 * Far below the phases of web servers, listeners and executors, which stop earlier.
	 */
	@Override
	public final int getPhase() {
		return this.storeMayStop ? 1 : Integer.MIN_VALUE / 2;
	}

}
