package dev.firn.id.block;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import dev.firn.id.GeneratorBuilder;
import dev.firn.id.IdUnavailableException;
import dev.firn.id.ManualClock;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.block.CounterFleet.Node;
import dev.firn.id.incident.Incident;
import dev.firn.id.incident.Incident.Kind;
import dev.firn.id.internal.seal.SealKeeper;
import dev.firn.id.jdbc.JdbcBlockStore;
import dev.firn.id.jdbc.JdbcLedger;
import dev.firn.id.jdbc.Proxies;
import dev.firn.id.jdbc.TicketServers;
import dev.firn.id.servers.PostgresServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.ds.PGSimpleDataSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * What a PostgreSQL database can tell of its own history, to a user with no special
 * rights.
 */
class PostgresCopyIT {

	private static final int SIZE = 10;

	private static final long LEAP = 10_000L * SIZE;

	private static final String UNSEAL = "DELETE FROM firn_receipt WHERE counter_name = '~seal'; "
			+ "DELETE FROM firn_namespace WHERE namespace LIKE '~seal%'";

	@AutoClose
	private static PostgresServer server;

	@AutoClose
	private final CounterFleet fleet = new CounterFleet();

	private final PGSimpleDataSource source = new PGSimpleDataSource();

	@TempDir
	private Path files;

	private String database;

	@BeforeAll
	static void startServer() {
		PostgresServer.assumeInstalled();
		server = withUser(PostgresServer.start("fsync=off"));
	}

	private static PostgresServer withUser(PostgresServer started) {
		started.psql("template1", "CREATE USER app; GRANT ALL ON SCHEMA public TO app");
		return started;
	}

	@BeforeEach
	void createDatabase() {
		use(server, server.createDatabase());
	}

	@ParameterizedTest
	@ValueSource(strings = { "in place", "into a new database", "data only" })
	void aDumpRestoredWithAllNodesStoppedRepeatsNothing(String how) {
		startLedger().close();
		start().take(5);
		long dumped = row();
		dump(how.equals("data only") ? "--data-only" : "--clean");
		start().take(20 * SIZE);
		this.fleet.stop();
		if (how.equals("into a new database")) {
			use(server, server.createDatabase());
		}
		else if (how.equals("data only")) {
			sql("TRUNCATE firn_block, firn_receipt, firn_node, firn_namespace");
		}
		restore();
		assertLiftedOnceFrom(dumped);
		try (SnowflakeGenerator ids = startLedger()) {
			assertThat(ids.incidents().latest()).map(Incident::kind).containsExactly(Kind.STORE_COPIED);
		}
	}

	@Test
	void aCloneLeapsAndItsOriginalDoesNot() {
		start().take(5);
		this.fleet.stop();
		long cloned = row();
		server.psql("postgres", "CREATE DATABASE clone TEMPLATE " + this.database);
		assertThat(start().take(20 * SIZE).incidents()).isEmpty();
		this.fleet.stop();
		use(server, "clone");
		assertLiftedOnceFrom(cloned);
	}

	@Test
	void aDumpRestoredUnderRunningNodesRepeatsNothing() {
		Node idle = start().take(5);
		Node busy = start().take(5);
		dump("--clean");
		idle.take(5 * SIZE);
		restore();
		busy.take(10 * SIZE);
		this.fleet.assertMended();
		assertThat(this.fleet.duplicates()).isEmpty();
		assertThat(this.fleet.incidents()).map(Incident::kind).containsOnlyOnce(Kind.STORE_COPIED);
		assertThat(row()).as("a fleet leaps once").isBetween(LEAP, 2 * LEAP);
	}

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void aCounterThatTheDumpLacksRepeatsNothing(boolean hasItsTables) {
		startLedger().close();
		if (hasItsTables) {
			start().counters.next("other");
		}
		dump("--clean");
		start().take(20 * SIZE);
		this.fleet.stop();
		use(server, server.createDatabase());
		restore();
		assertLiftedOnceFrom(0);
		Node later = start();
		later.host.advance(Duration.ofMillis(CounterAudit.NEW_AFTER).plusHours(1));
		assertThat(later.counters.next("new")).isOne();
		assertThat(later.heartbeat().incidents()).isEmpty();
	}

	@Test
	void aTicketServerLiftsFromTheHighestOfAll() {
		PGSimpleDataSource other = new PGSimpleDataSource();
		other.setUrl(server.url(server.createDatabase()) + "?user=app");
		try (TicketServers tickets = new TicketServers(2, Map.of(0, this.source, 1, other))) {
			this.fleet.start(tickets, new CounterSettings(SIZE, 1), 100L).take(3 * SIZE);
			dump("--clean");
			this.fleet.start(tickets, new CounterSettings(SIZE, 1), 100L).take(30 * SIZE);
			this.fleet.stop();
			restore();
			this.fleet.start(tickets, new CounterSettings(SIZE, 1), 100L).take(2);
			this.fleet.start(tickets, new CounterSettings(SIZE, 1), 100L).take(SIZE);
			long reported = this.fleet.incidents().get(0).toId();
			assertThat(reported).isGreaterThan(60 * SIZE);
			assertThat(this.fleet.duplicates()).isEmpty();
			this.fleet.stop();
		}
	}

	@Test
	void routineWorkIsNoCopy() {
		startLedger().close();
		Node running = start().take(1);
		for (String work : List.of("VACUUM FREEZE", "VACUUM FULL", "CLUSTER firn_receipt USING firn_receipt_pkey",
				"REINDEX SCHEMA public", "ALTER TABLE firn_receipt ADD COLUMN note text",
				"ALTER TABLE firn_receipt ADD COLUMN added timestamptz DEFAULT clock_timestamp()",
				"ALTER TABLE firn_receipt ALTER format_version TYPE bigint",
				"ALTER TABLE firn_namespace ALTER format_version TYPE bigint",
				"ALTER DATABASE " + this.database + " SET work_mem = '8MB'")) {
			sql(work);
			start().take(1);
			running.heartbeat();
		}
		server.stop();
		server.startAgain();
		start().take(1);
		assertNoCopy();
	}

	@Test
	void anOperatorWhoDeletesTheSealGetsNoLeap() {
		startLedger().close();
		start().take(5);
		this.fleet.stop();
		dump("--clean");
		restore();
		sql(UNSEAL);
		start().take(SIZE);
		assertNoCopy();
	}

	@Test
	void signsThatAServerWithholdsAreLeftOut() {
		start().take(5);
		sql("REVOKE ALL ON FUNCTION pg_control_system, pg_current_wal_lsn FROM PUBLIC");
		start().take(1);
		assertThat(this.fleet.incidents()).isEmpty();
		long dumped = row();
		dump("--clean");
		start().take(20 * SIZE);
		this.fleet.stop();
		restore();
		assertLiftedOnceFrom(dumped);
	}

	@Test
	void aFetchReadsTheSealWithItsReceipts() {
		List<String> statements = new ArrayList<>();
		Node node = this.fleet.start(new JdbcBlockStore(Proxies.announcing(this.source, statements::add)), 1).take(1);
		statements.clear();
		node.next();
		assertThat(statements).filteredOn((sql) -> sql.contains("firn_"))
			.hasSize(4)
			.satisfiesOnlyOnce((sql) -> assertThat(sql).contains("~seal"));
	}

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void aSwitchoverUnderRunningNodesIsNoCopy(boolean countersAreInUse) {
		try (PostgresServer primary = withUser(PostgresServer.start("fsync=off"))) {
			use(primary, primary.createDatabase());
			ManualClock clock = new ManualClock(Instant.now());
			Node running = start().take(5);
			if (!countersAreInUse) {
				this.fleet.stop();
			}
			try (SnowflakeGenerator ids = ledger().clock(clock).start();
					PostgresServer standby = primary.startStandby()) {
				clock.advance(CounterFleet.HEARTBEAT);
				standby.takeOverFrom(primary);
				use(standby, this.database);
				Node newcomer = start();
				assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(newcomer::next)
					.withMessageContaining("Another server has taken over");
				if (countersAreInUse) {
					running.heartbeat();
				}
				else {
					clock.advance(CounterFleet.HEARTBEAT);
				}
				newcomer.take(SIZE);
				assertNoCopy();
				assertThat(ids.incidents().latest()).isEmpty();
				this.fleet.stop();
			}
		}
	}

	@Test
	void aRecoveryToAnEarlierTimeRepeatsNothing() {
		try (PostgresServer primary = withUser(PostgresServer.start("fsync=off", "wal_keep_size=1GB"));
				PostgresServer backup = primary.baseBackup()) {
			use(primary, primary.createDatabase());
			Node node = start().take(5);
			long kept = Long.parseLong(primary.psql(this.database, "SELECT last_taken FROM firn_block"));
			primary.psql(this.database, "SELECT pg_create_restore_point('before')");
			node.take(20 * SIZE);
			this.fleet.stop();
			primary.stop();
			backup.recover(primary, "before");
			use(backup, this.database);
			Node first = start();
			long began = first.host.millis();
			first.counters.counter("orders").prepare();
			assertThat(first.host.millis() - began).as("the wait for running nodes")
				.isGreaterThanOrEqualTo(SealKeeper.WAIT);
			assertLiftedOnceFrom(kept);
			this.fleet.stop();
		}
	}

	private void assertLiftedOnceFrom(long kept) {
		long lost = this.fleet.highest();
		List<Node> nodes = List.of(start().take(20 * SIZE), start().take(SIZE));
		assertThat(this.fleet.duplicates()).isEmpty();
		assertThat(this.fleet.incidents()).singleElement().satisfies((incident) -> {
			assertThat(incident.kind()).isEqualTo(Kind.STORE_COPIED);
			assertThat(incident.counter()).isEqualTo("orders");
			assertThat(incident.fromId()).isEqualTo(kept + 1);
			assertThat(incident.toId()).isEqualTo(kept + LEAP).isGreaterThan(lost);
		});
		assertThat(nodes.get(1).counters.incidents().latest()).isEqualTo(this.fleet.incidents());
		assertThat(this.fleet.highest()).isLessThan(2 * LEAP);
	}

	private void assertNoCopy() {
		assertThat(this.fleet.incidents()).isEmpty();
		assertThat(this.fleet.highest()).isLessThan(LEAP);
		try (SnowflakeGenerator ids = startLedger()) {
			assertThat(ids.incidents().latest()).isEmpty();
		}
	}

	private void use(PostgresServer host, String name) {
		this.database = name;
		this.source.setUrl(host.url(name) + "?user=app");
	}

	private Node start() {
		return this.fleet.start(new JdbcBlockStore(this.source), SIZE);
	}

	private GeneratorBuilder ledger() {
		return SnowflakeGenerator.builder().ledger(new JdbcLedger(this.source));
	}

	private SnowflakeGenerator startLedger() {
		return ledger().start();
	}

	private void dump(String option) {
		String[] options = option.equals("--clean") ? new String[] { option, "--if-exists", "--file=" + dumpFile() }
				: new String[] { option, "--file=" + dumpFile() };
		server.client("pg_dump", this.database, options);
	}

	private void restore() {
		server.client("psql", this.database, "-Xq", "--single-transaction", "--set=ON_ERROR_STOP=1",
				"--file=" + dumpFile());
	}

	private Path dumpFile() {
		return this.files.resolve("dump.sql");
	}

	private long row() {
		return Long.parseLong(sql("SELECT last_taken FROM firn_block WHERE counter_name = 'orders'"));
	}

	private String sql(String statement) {
		return server.psql(this.database, statement);
	}

}
