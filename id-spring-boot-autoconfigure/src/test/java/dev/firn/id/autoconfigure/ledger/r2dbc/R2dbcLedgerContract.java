package dev.firn.id.autoconfigure.ledger.r2dbc;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

import javax.sql.DataSource;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.StartRefusedException;
import dev.firn.id.jdbc.DriverLedger;
import dev.firn.id.jdbc.JdbcLedger;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.LiveFleet;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.ledger.StoredLedgerContract;
import dev.firn.id.servers.LocalServer;
import io.r2dbc.pool.ConnectionPool;
import io.r2dbc.pool.ConnectionPoolConfiguration;
import io.r2dbc.spi.ConnectionFactories;
import io.r2dbc.spi.ConnectionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.r2dbc.core.DatabaseClient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** What the ledger promises on each database. Operators and JDBC nodes come by JDBC. */
abstract class R2dbcLedgerContract extends StoredLedgerContract {

	private final List<ConnectionPool> pools = new ArrayList<>();

	private ConnectionPool pool;

	/** The R2DBC URL of the database. */
	abstract String url();

	abstract DataSource dataSource();

	/** The heading of the manual's recipe for freeing a number. */
	String recipeHeading() {
		return "In PostgreSQL or H2";
	}

	/** The statement with which a tenant moves a connection to the schema "ids". */
	String moveToIds() {
		return "SET SCHEMA 'ids'";
	}

	@BeforeEach
	final void dropTables() {
		runAsOperator("CREATE SCHEMA IF NOT EXISTS ids");
		for (String table : List.of("dumped", "firn_node", "firn_namespace", "ids.firn_node", "ids.firn_namespace")) {
			runAsOperator("DROP TABLE IF EXISTS " + table);
		}
		this.pool = pool(url(), 8);
	}

	@AfterEach
	final void closePools() {
		this.pools.forEach(ConnectionPool::dispose);
	}

	final ConnectionPool pool(String url, int size) {
		this.pools.add(new ConnectionPool(ConnectionPoolConfiguration.builder(ConnectionFactories.get(url))
			.initialSize(0)
			.maxSize(size)
			.build()));
		return this.pools.get(this.pools.size() - 1);
	}

	static Ledger ledgerOn(ConnectionFactory factory, String tablePrefix, boolean createTables) {
		return DriverLedger.on(new R2dbcLender(factory), tablePrefix, createTables);
	}

	@Override
	protected final Ledger ledger() {
		return ledgerOn(this.pool, "firn_", true);
	}

	@Override
	protected final void runAsOperator(String statement) {
		Stream.of(statement.strip().split(";")).forEach(new JdbcTemplate(dataSource())::execute);
	}

	@Override
	protected boolean hasClock() {
		return true;
	}

	/** The tables are the JDBC ledger's own. */
	@Override
	protected final void storeVersion1() {
		new JdbcLedger(dataSource()).recordLayout(this.namespace, LAYOUT_V1);
		runAsOperator("INSERT INTO firn_node VALUES ('" + this.namespace
				+ "', 7, 1, -4962768465676381896, 1735690500000, 'orders-2/41', 'eu-west-1a', 1735689600000, FALSE)");
	}

	@Override
	protected final void relabelAsVersion2() {
		runAsOperator("UPDATE firn_node SET format_version = 2");
	}

	@Override
	protected final void freeByHand() throws IOException {
		runAsOperator(recipe(recipeHeading()));
	}

	@Override
	protected final Dump dump() {
		runAsOperator("CREATE TABLE dumped AS SELECT * FROM firn_node");
		return () -> runAsOperator("DELETE FROM firn_node; INSERT INTO firn_node SELECT * FROM dumped");
	}

	@Override
	protected final void empty() {
		runAsOperator("DROP TABLE firn_namespace; DROP TABLE firn_node");
	}

	@Test
	void jdbcAndR2dbcNodesShareOneLedger() throws Exception {
		List<Ledger> both = List.of(ledger(), new JdbcLedger(dataSource()));
		IdLayout eightNodes = IdLayout.of(Instant.parse("2025-01-01T00:00:00Z"), 41, 3, 12);
		both.get(0).records(this.namespace);
		List<SnowflakeGenerator> fleet = atOnce(8,
				(i) -> generator().ledger(both.get(i % 2)).layout(eightNodes).start());
		try {
			assertThat(fleet).extracting((node) -> node.status().number()).doesNotHaveDuplicates();
			for (Ledger each : both) {
				assertThatExceptionOfType(StartRefusedException.class)
					.isThrownBy(() -> generator().ledger(each).layout(eightNodes).start())
					.withMessageStartingWith("All 8 node numbers");
			}
		}
		finally {
			fleet.forEach(SnowflakeGenerator::close);
		}
		NodeRecord odd = new NodeRecord(9, -1, NodeRecord.UNLIMITED, "'?$1{node}雪😀", "é", 3, true);
		assertThat(both.get(0).compareAndSet(this.neighbour, NodeRecord.ABSENT, odd)).isTrue();
		assertThat(both.get(1).records(this.neighbour)).containsExactly(odd);
		assertThat(both.get(1).compareAndSet(this.neighbour, -1, record(9, 2))).isTrue();
		assertThat(both.get(0).records(this.neighbour)).containsExactly(record(9, 2));
	}

	@Test
	void thePrefixMayNameASchema() {
		ledgerOn(pool(url(), 1), "ids.firn_", true).recordLayout(this.namespace, "there");
		assertThat(new JdbcLedger(dataSource(), "ids.firn_", false).layout(this.namespace)).contains("there");
		assertThat(ledger().layout(this.namespace)).isEmpty();
	}

	@Test
	void tablesThatMayNotBeCreatedAreAskedFor() {
		assertThatExceptionOfType(StartRefusedException.class)
			.isThrownBy(() -> generator().ledger(ledgerOn(this.pool, "firn_", false)).start())
			.withMessageContainingAll("firn_node with dev/firn/id/jdbc/schema-", "from the id-core jar");
	}

	@Test
	void aTenantsSchemaOnAPooledConnectionNeverSplitsTheLedger() {
		ConnectionPool one = pool(url(), 1);
		Ledger settled = ledgerOn(one, "firn_", true);
		settled.recordLayout(this.namespace, "here");
		DatabaseClient.create(one).sql(moveToIds()).then().block();
		assertThat(settled.layout(this.namespace)).contains("here");
		assertThat(ledgerOn(one, "firn_", true).layout(this.namespace)).contains("here");
	}

	@Test
	void damagedRowsAreNamed() {
		storeVersion1();
		runAsOperator("UPDATE firn_node SET record_version = 0");
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger().record(this.namespace, 7))
			.withMessageContaining("record_version = 0 for node number 7");
		dump();
		runAsOperator("DROP TABLE firn_node; CREATE TABLE firn_node AS SELECT * FROM dumped;"
				+ "INSERT INTO firn_node SELECT * FROM dumped; UPDATE firn_node SET record_version = 1");
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger().records(this.namespace))
			.withMessageContaining("more than one row for node number 7");
	}

	final void assertNodesRideOutACrashOf(LocalServer server) throws InterruptedException {
		try (LiveFleet fleet = new LiveFleet(ledger(), this.namespace)) {
			fleet.startNode();
			fleet.startNode();
			assertThat(ledger().compareAndSet(this.neighbour, NodeRecord.ABSENT, record(7, 1))).isTrue();
			server.stop();
			server.startAgain();
			fleet.assertRenewalsGoOn();
			assertThat(new JdbcLedger(dataSource()).records(this.neighbour)).containsExactly(record(7, 1));
		}
	}

	final List<String> warningsAfterAWrite() {
		Ledger ledger = ledger();
		ledger.recordLayout(new Namespace(UUID.randomUUID().toString()), "any");
		return ledger.warnings();
	}

}
