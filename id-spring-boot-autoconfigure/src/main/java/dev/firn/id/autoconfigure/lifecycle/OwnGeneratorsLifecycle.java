package dev.firn.id.autoconfigure.lifecycle;

import java.util.Collection;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;

import dev.firn.id.GeneratorStatus.NodeState;
import dev.firn.id.SnowflakeGenerator;

import org.springframework.context.ConfigurableApplicationContext;

/**
 * Stops and starts the application's own generator beans with the context. Closing them
 * for good is left to their destruction.
 */
final class OwnGeneratorsLifecycle extends GrantLifecycle {

	private final ConfigurableApplicationContext context;

	/** One that the application has closed itself must stay closed. */
	private final Set<SnowflakeGenerator> stopped = new CopyOnWriteArraySet<>();

	OwnGeneratorsLifecycle(ConfigurableApplicationContext context) {
		super(true);
		this.context = context;
	}

	@Override
	void giveUp() {
		if (this.context.isClosed()) {
			return;
		}
		Collection<GeneratorLifecycle> firns = this.context.getBeansOfType(GeneratorLifecycle.class).values();
		this.context.getBeansOfType(SnowflakeGenerator.class, false, true).values().forEach((generator) -> {
			boolean isFirns = firns.stream().anyMatch((lifecycle) -> lifecycle.covers(generator));
			if (!isFirns && generator.status().node() != NodeState.CLOSED) {
				this.stopped.add(generator);
				generator.close();
			}
		});
	}

	@Override
	void takeAnew() {
		this.stopped.forEach(SnowflakeGenerator::restart);
		this.stopped.clear();
	}

	/**
	 * Overrides a method of Spring 7, which pauses a cached test context. That makes no
	 * copy, and a new claim would shift a test's predictable ids.
	 */
	public boolean isPauseable() {
		return false;
	}

}
