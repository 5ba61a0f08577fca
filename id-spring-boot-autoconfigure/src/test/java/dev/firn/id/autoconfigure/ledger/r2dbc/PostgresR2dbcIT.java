package dev.firn.id.autoconfigure.ledger.r2dbc;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Optional;

import javax.sql.DataSource;

import dev.firn.id.jdbc.DriverLedger;
import dev.firn.id.jdbc.JdbcLedger;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.servers.PostgresServer;
import io.r2dbc.pool.ConnectionPool;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.r2dbc.core.DatabaseClient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

class PostgresR2dbcIT extends R2dbcLedgerContract {

	private static PostgresServer server;

	/** With defaults that the ledger must overrule. */
	@BeforeAll
	static void startServer() {
		PostgresServer.assumeInstalled();
		server = PostgresServer.start("synchronous_commit=off", "wal_writer_delay=10s",
				"default_transaction_isolation=serializable");
	}

	@AfterAll
	static void stopServer() {
		Optional.ofNullable(server).ifPresent(PostgresServer::close);
	}

	@Override
	String url() {
		return urlFor(server.user());
	}

	private static String urlFor(String user) {
		return "r2dbc:postgresql://" + user + ":any@127.0.0.1:" + server.port() + "/postgres";
	}

	@Override
	DataSource dataSource() {
		return new DriverManagerDataSource(server.url(), server.user(), server.password());
	}

	@Test
	void nodesAndConfirmedWritesOutliveACrash() throws InterruptedException {
		assertThat(warningsAfterAWrite()).isEmpty();
		assertNodesRideOutACrashOf(server);
	}

	@Test
	void tablesFurtherAlongTheSearchPathAreFoundAsJdbcNodesFindThem() {
		new JdbcLedger(dataSource(), "ids.firn_", true).recordLayout(this.namespace, "there");
		Ledger ledger = ledgerOn(pool(url() + "?options=search_path=public,ids", 1), "firn_", true);
		assertThat(ledger.layout(this.namespace)).contains("there");
	}

	@Test
	void theManualsPrivilegesAreNeededAndEnough() throws IOException {
		runAsOperator("CREATE USER app");
		Ledger ledger = ledgerOn(pool(urlFor("app"), 1), "firn_", true);
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger.records(this.namespace))
			.withMessageContainingAll("permission denied for schema public", "schema-postgresql.sql");
		ledger().records(this.namespace);
		runAsOperator(codeUnder("Privileges for the ledger"));
		generator().ledger(ledger).start().close();
		assertThat(ledger().records(this.namespace)).hasSize(1);
	}

	@Test
	void aConnectionGoesBackAsItWasFound() {
		ConnectionPool one = pool(url(), 1);
		ledgerOn(one, "firn_", true).recordLayout(this.namespace, "any");
		assertThat(DatabaseClient.create(one)
			.sql("SELECT concat_ws(' ', current_setting('synchronous_commit'), current_setting('statement_timeout'), "
					+ "current_setting('transaction_isolation'))")
			.mapValue(String.class)
			.one()
			.block()).isEqualTo("off 0 serializable");
	}

	/** A client that only hung up would leave its session queued for the lock. */
	@Test
	void theServerEndsAReadThatWaitsForALock() throws SQLException {
		Ledger ledger = ledger();
		ledger.records(this.namespace);
		try (Connection other = dataSource().getConnection(); Statement statement = other.createStatement()) {
			other.setAutoCommit(false);
			statement.execute("LOCK firn_node");
			assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger.records(this.namespace))
				.withMessageContaining("statement timeout");
		}
	}

	@Test
	void aSilentServerEndsTheCallAndCostsThePoolNoConnection() {
		Ledger ledger = DriverLedger.on(new R2dbcLender(pool(url(), 1), Duration.ofSeconds(2)), "firn_", true);
		await().atMost(Duration.ofMinutes(1)).ignoreExceptions().until(() -> ledger.time().isPresent());
		server.freeze();
		try {
			assertThatExceptionOfType(LedgerException.class).isThrownBy(ledger::time)
				.withMessageContaining("did not answer");
		}
		finally {
			server.thaw();
		}
		await().atMost(Duration.ofMinutes(1)).ignoreExceptions().until(() -> ledger.time().isPresent());
	}

}
