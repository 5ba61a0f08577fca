package dev.firn.id.autoconfigure.lifecycle;

import java.util.List;

import dev.firn.id.SnowflakeGenerator;

import org.springframework.context.ConfigurableApplicationContext;

/**
 * Releases the numbers when the context stops, and claims again when it starts. When the
 * context closes, the release waits for the generator bean's destruction if it can, so
 * that other beans still get ids in their destroy methods.
 */
public final class GeneratorLifecycle extends GrantLifecycle {

	private final List<SnowflakeGenerator> generators;

	/** A ledger bean's client may be gone by the time that beans are destroyed. */
	private final boolean ledgerIsBean;

	private final ConfigurableApplicationContext context;

	private final ShutdownLog log;

	public GeneratorLifecycle(List<SnowflakeGenerator> generators, boolean ledgerIsBean,
			ConfigurableApplicationContext context, ShutdownLog log) {
		super(ledgerIsBean || PoolLifecycles.anyIn(context));
		this.generators = generators;
		this.ledgerIsBean = ledgerIsBean;
		this.context = context;
		this.log = log;
	}

	boolean covers(SnowflakeGenerator generator) {
		return this.generators.contains(generator);
	}

	@Override
	void takeAnew() {
		this.generators.forEach(SnowflakeGenerator::restart);
	}

	@Override
	void giveUp() {
		if (this.context.isClosed()) {
			this.log.open();
		}
		if (this.ledgerIsBean || !this.context.isClosed()) {
			this.generators.forEach(SnowflakeGenerator::close);
		}
	}

}
