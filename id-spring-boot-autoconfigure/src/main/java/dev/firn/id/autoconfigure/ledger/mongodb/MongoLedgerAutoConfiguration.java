package dev.firn.id.autoconfigure.ledger.mongodb;

import com.mongodb.MongoException;
import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.FirnAutoConfiguration;
import dev.firn.id.autoconfigure.LedgerSource;
import dev.firn.id.autoconfigure.node.LedgerReader;
import dev.firn.id.autoconfigure.node.SpareLedger;
import dev.firn.id.autoconfigure.properties.PropertyText;
import dev.firn.id.ledger.Ledger;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.NoUniqueBeanDefinitionException;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.core.annotation.Order;
import org.springframework.data.mongodb.MongoDatabaseFactory;
import org.springframework.data.mongodb.ReactiveMongoDatabaseFactory;
import org.springframework.data.mongodb.core.mapping.MongoMappingContext;

/**
 * Keeps the ledger in the application's MongoDB database, when {@code firn.node.source}
 * says so or {@code auto} chooses it.
 */
@AutoConfiguration(after = FirnAutoConfiguration.class)
@ConditionalOnClass({ MongoMappingContext.class, MongoException.class })
@ConditionalOnBean(FirnAutoConfiguration.class)
public final class MongoLedgerAutoConfiguration {

	private static final String SOURCE = "mongodb";

	MongoLedgerAutoConfiguration() {
	}

	@Bean
	@Order(2)
	SpareLedger firnSpareMongoLedger(ListableBeanFactory beans) {
		return new SpareLedger(SOURCE, () -> ledger(beans));
	}

	@Bean
	LedgerReader firnMongoLedgerReader(ListableBeanFactory beans) {
		return new LedgerReader(SOURCE, () -> {
			Ledger ledger = ledger(beans);
			if (ledger == null) {
				return null;
			}
			LocalMongo local = new LocalMongo(beans);
			return (namespace) -> {
				local.failIfNotRunning();
				return ledger.records(namespace);
			};
		});
	}

	@Bean
	@LedgerSource(SOURCE)
	@ConditionalOnMissingBean(Ledger.class)
	Ledger firnMongoLedger(ListableBeanFactory beans) {
		Ledger ledger = ledger(beans);
		if (ledger == null) {
			throw PropertyText.refusal("firn.node.source", SOURCE,
					"needs a MongoDatabaseFactory or a ReactiveMongoDatabaseFactory, and there is neither.",
					"Add spring-boot-starter-data-mongodb or its reactive twin, and set the database's URI.");
		}
		return ledger;
	}

	/** The database is taken once, so a factory that follows a tenant cannot move it. */
	private static @Nullable Ledger ledger(ListableBeanFactory beans) {
		try {
			MongoDatabaseFactory blocking = beans.getBeanProvider(MongoDatabaseFactory.class).getIfAvailable();
			if (blocking != null) {
				return new MongoLedger(new BlockingCollection(blocking));
			}
			ReactiveMongoDatabaseFactory reactive = beans.getBeanProvider(ReactiveMongoDatabaseFactory.class)
				.getIfAvailable();
			return (reactive != null) ? new MongoLedger(new ReactiveCollection(reactive)) : null;
		}
		catch (NoUniqueBeanDefinitionException ex) {
			throw new StartRefusedException(
					"Firn needs one MongoDB database for its ledger, and there are several factory beans: "
							+ ex.getBeanNamesFound() + ".",
					"Mark one @Primary, or choose another firn.node.source.");
		}
	}

}
