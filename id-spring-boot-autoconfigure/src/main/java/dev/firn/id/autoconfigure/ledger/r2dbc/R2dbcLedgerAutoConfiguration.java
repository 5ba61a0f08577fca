package dev.firn.id.autoconfigure.ledger.r2dbc;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.FirnAutoConfiguration;
import dev.firn.id.autoconfigure.FirnDataSource;
import dev.firn.id.autoconfigure.LedgerSource;
import dev.firn.id.autoconfigure.database.FirnDatabase;
import dev.firn.id.autoconfigure.node.LedgerReader;
import dev.firn.id.autoconfigure.node.SpareLedger;
import dev.firn.id.autoconfigure.properties.PropertyText;
import dev.firn.id.jdbc.DriverLedger;
import dev.firn.id.jdbc.TableReader;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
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
 * {@code firn.node.source} says so or {@code auto} chooses it.
 */
@AutoConfiguration(after = FirnAutoConfiguration.class)
@ConditionalOnClass({ ConnectionFactory.class, AbstractRoutingConnectionFactory.class })
@ConditionalOnBean(FirnAutoConfiguration.class)
public final class R2dbcLedgerAutoConfiguration {

	private static final String SOURCE = "r2dbc";

	R2dbcLedgerAutoConfiguration() {
	}

	@Bean
	@Order(1)
	SpareLedger firnSpareR2dbcLedger(@FirnDataSource ObjectProvider<ConnectionFactory> marked,
			ObjectProvider<ConnectionFactory> any, FirnDatabase settings) {
		return new SpareLedger(SOURCE, () -> ledger(marked, any, settings.tablePrefix(), settings.createTables()));
	}

	@Bean
	LedgerReader firnR2dbcLedgerReader(@FirnDataSource ObjectProvider<ConnectionFactory> marked,
			ObjectProvider<ConnectionFactory> any, FirnDatabase settings) {
		return new LedgerReader(SOURCE, () -> {
			Ledger ledger = ledger(marked, any, settings.tablePrefix(), false);
			return (ledger != null) ? (namespace) -> recordsIfAny(ledger, namespace) : null;
		});
	}

	private static List<NodeRecord> recordsIfAny(Ledger ledger, Namespace namespace) {
		try {
			return ledger.records(namespace);
		}
		catch (LedgerException ex) {
			if (ex.getCause() instanceof SQLException cause && TableReader.isMissingTable(cause)) {
				return List.of();
			}
			throw ex;
		}
	}

	@Bean
	@LedgerSource(SOURCE)
	@ConditionalOnMissingBean(Ledger.class)
	Ledger firnR2dbcLedger(@FirnDataSource ObjectProvider<ConnectionFactory> marked,
			ObjectProvider<ConnectionFactory> any, FirnDatabase settings) {
		Ledger ledger = ledger(marked, any, settings.tablePrefix(), settings.createTables());
		if (ledger == null) {
			throw PropertyText.refusal("firn.node.source", SOURCE, "needs a ConnectionFactory, and there is none.",
					"Add an R2DBC driver, and set spring.r2dbc.url.");
		}
		return ledger;
	}

	private static @Nullable Ledger ledger(ObjectProvider<ConnectionFactory> marked,
			ObjectProvider<ConnectionFactory> any, String tablePrefix, boolean createTables) {
		try {
			ConnectionFactory factory = Optional.ofNullable(marked.getIfAvailable())
				.or(() -> Optional.ofNullable(any.getIfAvailable()).map(R2dbcLedgerAutoConfiguration::unrouted))
				.orElse(null);
			return (factory != null) ? DriverLedger.on(new R2dbcLender(factory), tablePrefix, createTables) : null;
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
