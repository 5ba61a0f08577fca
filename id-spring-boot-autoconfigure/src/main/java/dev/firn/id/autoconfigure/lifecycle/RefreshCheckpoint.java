package dev.firn.id.autoconfigure.lifecycle;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Stream;

import org.crac.Context;
import org.crac.Core;
import org.crac.Resource;

import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.Lifecycle;

/**
 * Gives up all grants for {@code spring.context.checkpoint=onRefresh}. Spring takes that
 * checkpoint before it has started any lifecycle bean, and so stops none.
 */
final class RefreshCheckpoint implements SmartInitializingSingleton, Resource {

	private final ConfigurableApplicationContext context;

	private final Deque<Lifecycle> stopped = new ArrayDeque<>();

	RefreshCheckpoint(ConfigurableApplicationContext context) {
		this.context = context;
	}

	/**
	 * Registers after the clients that Firn uses: the latest resource is the first before
	 * a checkpoint, and the last after it.
	 */
	@Override
	public void afterSingletonsInstantiated() {
		Core.getGlobalContext().register(this);
	}

	@Override
	public synchronized void beforeCheckpoint(Context<? extends Resource> crac) {
		// Spring stops a running context itself, and lets its callers drain first.
		if (!this.context.isActive() || this.context.isRunning()) {
			return;
		}
		// Firn's claim has opened the pool, and an open socket fails the checkpoint.
		Stream
			.concat(this.context.getBeansOfType(GrantLifecycle.class).values().stream(),
					PoolLifecycles.in(this.context))
			.filter(Lifecycle::isRunning)
			.forEachOrdered((lifecycle) -> {
				this.stopped.push(lifecycle);
				lifecycle.stop();
			});
	}

	@Override
	public synchronized void afterRestore(Context<? extends Resource> crac) {
		while (!this.stopped.isEmpty()) {
			this.stopped.pop().start();
		}
	}

}
