package dev.firn.id.autoconfigure.r2dbc;

import java.util.Optional;

import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.FirnAutoConfiguration;
import dev.firn.id.autoconfigure.FirnDataSource;
import dev.firn.id.autoconfigure.LedgerSource;
import dev.firn.id.autoconfigure.internal.binding.PropertyText;
import dev.firn.id.autoconfigure.internal.database.FirnDatabase;
import dev.firn.id.autoconfigure.internal.node.SpareLedger;
import dev.firn.id.jdbc.DriverLedger;
import dev.firn.id.ledger.Ledger;
import io.r2dbc.spi.ConnectionFactory;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.NoUniqueBeanDefinitionException;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.core.annotation.Order;
import org.springframework.r2dbc.connection.lookup.AbstractRoutingConnectionFactory;

/**
 * Keeps the ledger in the database of the application's {@link ConnectionFactory}, when
 * {@code firn.node.source} says so or {@code auto} finds no DataSource and no number.
 */
@AutoConfiguration(after = FirnAutoConfiguration.class)
@ConditionalOnClass({ ConnectionFactory.class, AbstractRoutingConnectionFactory.class })
@ConditionalOnBean(FirnAutoConfiguration.class)
@ConditionalOnMissingBean(Ledger.class)
public final class R2dbcLedgerAutoConfiguration {

	private static final String SOURCE = "r2dbc";

	R2dbcLedgerAutoConfiguration() {
	}

	@Bean
	@Order(1)
	SpareLedger firnSpareR2dbcLedger(@FirnDataSource ObjectProvider<ConnectionFactory> marked,
			ObjectProvider<ConnectionFactory> any, FirnDatabase settings) {
		return new SpareLedger(SOURCE, () -> ledger(marked, any, settings));
	}

	@Bean
	@LedgerSource(SOURCE)
	Ledger firnR2dbcLedger(@FirnDataSource ObjectProvider<ConnectionFactory> marked,
			ObjectProvider<ConnectionFactory> any, FirnDatabase settings) {
		Ledger ledger = ledger(marked, any, settings);
		if (ledger == null) {
			throw PropertyText.refusal("firn.node.source", SOURCE, "needs a ConnectionFactory, and there is none.",
					"Add an R2DBC driver, and set spring.r2dbc.url.");
		}
		return ledger;
	}

	private static @Nullable Ledger ledger(ObjectProvider<ConnectionFactory> marked,
			ObjectProvider<ConnectionFactory> any, FirnDatabase settings) {
		try {
			ConnectionFactory factory = Optional.ofNullable(marked.getIfAvailable())
				.or(() -> Optional.ofNullable(any.getIfAvailable()).map(R2dbcLedgerAutoConfiguration::unrouted))
				.orElse(null);
			return (factory != null)
					? DriverLedger.on(new R2dbcLender(factory), settings.tablePrefix(), settings.createTables()) : null;
		}
		catch (NoUniqueBeanDefinitionException ex) {
			throw ambiguous("there are several ConnectionFactory beans: " + ex.getBeanNamesFound());
		}
	}

	private static ConnectionFactory unrouted(ConnectionFactory factory) {
		if (R2dbcLink.innermost(factory, ConnectionFactory.class) instanceof AbstractRoutingConnectionFactory) {
			throw ambiguous("the application's ConnectionFactory routes between several");
		}
		return factory;
	}

	private static StartRefusedException ambiguous(String reason) {
		return new StartRefusedException("Firn needs one database for its ledger, and " + reason + ".",
				"Mark one ConnectionFactory bean that always leads to the same writable database with "
						+ "@FirnDataSource, or choose another firn.node.source.");
	}

}
