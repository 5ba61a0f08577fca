package dev.firn.id.autoconfigure.node;

import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.properties.BeanNames;

import org.springframework.beans.factory.BeanCreationException;
import org.springframework.beans.factory.BeanCurrentlyInCreationException;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.beans.factory.config.ConfigurableBeanFactory;

/**
 * Holds the generators back until the database is set up: tables made before Flyway runs
 * would make it refuse the schema, or skip the first migration. A plain dependency would
 * do that too, but a cycle through it would be reported without a word of Firn.
 */
public record MigrationWait(ConfigurableBeanFactory beans) implements InitializingBean {

	private static final String WAYS_OUT = """
			Take the generator out of that bean, in one of two ways:
			  - Make the ids after the migrations, for example in an ApplicationRunner.
			  - Only if the node source is jdbc: let the migration start and close a generator of its own, with
			    SnowflakeGenerator.builder().ledger(new JdbcLedger(dataSource)).layout(layout).start().
			    Give it the application's namespace, zone and table prefix too. The IdLayout bean can be injected.""";

	@Override
	public void afterPropertiesSet() {
		try {
			this.beans.getBean(BeanNames.MIGRATED);
		}
		catch (BeanCreationException ex) {
			// A bean that is still being made is one of those that are waiting here.
			if (ex.getMostSpecificCause() instanceof BeanCurrentlyInCreationException cycle
					&& cycle.getBeanName() != null && this.beans.isCurrentlyInCreation(cycle.getBeanName())) {
				throw new StartRefusedException(
						"A bean that sets up the database, such as a Flyway migration or callback, "
								+ "needs a SnowflakeGenerator, which claims its number only after the database is set up.",
						WAYS_OUT, ex);
			}
			throw ex;
		}
	}

	/** The bean that Boot makes wait for Flyway, Liquibase and the scripts. */
	public record Migrated() {
	}

}
