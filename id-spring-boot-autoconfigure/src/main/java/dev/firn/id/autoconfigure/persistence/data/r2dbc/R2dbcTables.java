package dev.firn.id.autoconfigure.persistence.data.r2dbc;

import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

import dev.firn.id.autoconfigure.ledger.r2dbc.R2dbcLink;
import dev.firn.id.autoconfigure.persistence.column.CounterColumn;
import dev.firn.id.autoconfigure.persistence.column.RelationalColumns;
import dev.firn.id.autoconfigure.persistence.column.SqlTables;
import dev.firn.id.internal.text.Text;
import dev.firn.id.jdbc.TableReader;
import io.r2dbc.spi.Connection;
import io.r2dbc.spi.ConnectionFactory;
import io.r2dbc.spi.R2dbcException;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.data.r2dbc.core.R2dbcEntityOperations;
import org.springframework.data.r2dbc.dialect.DialectResolver;
import org.springframework.data.r2dbc.repository.support.R2dbcRepositoryFactoryBean;

/** The tables of Spring Data R2DBC's entities. */
record R2dbcTables(ConnectionFactory factory) implements SqlTables {

	/** After that, the pool may be held by callers who wait for this very answer. */
	private static final Duration POOL_PATIENCE = Duration.ofSeconds(1);

	static List<CounterColumn> columnsIn(ListableBeanFactory beans) {
		// A repository adds its entity to the mappings as it is made.
		beans.getBeansOfType(R2dbcRepositoryFactoryBean.class);
		List<CounterColumn> found = new ArrayList<>();
		for (R2dbcEntityOperations template : beans.getBeansOfType(R2dbcEntityOperations.class).values()) {
			ConnectionFactory factory = template.getDatabaseClient().getConnectionFactory();
			found.addAll(RelationalColumns.in(template.getConverter().getMappingContext(),
					DialectResolver.getDialect(factory).getIdentifierProcessing(), List.of(new R2dbcTables(factory))));
		}
		return found;
	}

	@Override
	public boolean mayHaveRows(String table) throws SQLException {
		try {
			read("SELECT 1 FROM " + table + " t WHERE 1 = 0", (none) -> {
			});
			return true;
		}
		catch (SQLException ex) {
			if (TableReader.isMissingTable(ex)) {
				return false;
			}
			throw ex;
		}
	}

	@Override
	public void read(String query, Consumer<Object> reader) throws SQLException {
		Mono<Connection> beside = Mono
			.defer(() -> Mono.from(R2dbcLink.innermost(this.factory, ConnectionFactory.class).create()));
		Mono<Connection> connection = Mono.<Connection>from(this.factory.create()).timeout(POOL_PATIENCE, beside);
		try {
			Flux.usingWhen(connection,
					(open) -> Flux.from(open.createStatement(query).execute())
						.concatMap((result) -> result.map((row) -> Optional.ofNullable(row.get(0)))),
					Connection::close)
				.doOnNext((value) -> value.ifPresent(reader))
				.then()
				.timeout(Duration.ofSeconds(TableReader.TIMEOUT_SECONDS))
				.block();
		}
		catch (R2dbcException ex) {
			throw new SQLException(ex.getMessage(), ex.getSqlState(), ex.getErrorCode(), ex);
		}
		catch (RuntimeException ex) {
			throw (ex.getCause() instanceof TimeoutException)
					? new SQLTimeoutException("It was not read within " + TableReader.TIMEOUT_SECONDS + " s.", ex)
					: new SQLException(Text.causeOf(ex), ex);
		}
	}

}
