package dev.firn.id.autoconfigure.lifecycle;

import java.util.Collection;

import dev.firn.id.autoconfigure.properties.BeanNames;
import dev.firn.id.block.BlockCounters;

import org.springframework.context.ConfigurableApplicationContext;

/**
 * Drops the blocks of every {@link BlockCounters} bean when the context stops. When it
 * closes, they last until their bean is destroyed: after the beans that use them, and
 * before their store.
 */
final class CountersLifecycle extends GrantLifecycle {

	private final ConfigurableApplicationContext context;

	private final ShutdownLog log;

	CountersLifecycle(ConfigurableApplicationContext context, ShutdownLog log) {
		super(!context.containsBean(BeanNames.STORE) || PoolLifecycles.anyIn(context));
		this.context = context;
		this.log = log;
	}

	@Override
	void giveUp() {
		if (this.context.isClosed()) {
			this.log.open();
		}
		else {
			counters().forEach(BlockCounters::close);
		}
	}

	@Override
	void takeAnew() {
		counters().forEach(BlockCounters::restart);
	}

	/** Creates a lazy bean too, which could otherwise open during the stop. */
	private Collection<BlockCounters> counters() {
		return this.context.getBeansOfType(BlockCounters.class, false, true).values();
	}

}
