package dev.firn.id.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

import javax.sql.DataSource;

import dev.firn.id.internal.limits.RecordLimit;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.servers.PgBouncer;
import dev.firn.id.servers.PostgresServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

class PostgresLedgerTests extends JdbcLedgerContract
		implements UsersContract, LockTimeOutContract, RepeatableDdlContract {

	private static PostgresServer server;

	PostgresLedgerTests() {
		super(Product.POSTGRESQL);
	}

	/** As lazy as a server gets: a commit that is not forced is lost for 10 s. */
	@BeforeAll
	static void startServer() {
		PostgresServer.assumeInstalled();
		server = PostgresServer.start("synchronous_commit=off", "wal_writer_delay=10s");
	}

	@AfterAll
	static void stopServer() {
		if (server != null) {
			server.close();
		}
	}

	@Override
	String createDatabase() {
		server.emptyDatabase();
		return server.url();
	}

	@Override
	void createUser(String name) throws SQLException {
		runAsOperator("CREATE USER " + name);
	}

	@Override
	String farTimeZone() {
		return "SET TIME ZONE 'Pacific/Chatham'";
	}

	@Test
	void aFrozenServerTimesOutAndACrashLosesNoConfirmedWrite() throws SQLException {
		assertOutlives(server);
	}

	@Test
	void pgBouncerInTransactionModeIsLeftWithNoSessionState() throws Exception {
		PgBouncer.assumeInstalled();
		try (PgBouncer bouncer = PgBouncer.start(server)) {
			this.url = bouncer.url("postgres");
			Ledger ledger = new JdbcLedger(pool((config) -> config.setMaximumPoolSize(8)));
			assertOneWriterWinsEachRace(ledger);
			assertServes(ledger);
			try (Connection next = connection()) {
				assertThat(ask(next, "SHOW synchronous_commit")).isEqualTo("off");
				assertThat(ask(next, "SHOW statement_timeout")).isEqualTo("0");
				assertThat(ask(next, "SHOW idle_in_transaction_session_timeout")).isEqualTo("0");
			}
		}
	}

	@Test
	void aPoolsSchemaIsKeptWithAutoCommitOff() throws SQLException {
		runAsOperator("CREATE SCHEMA shop");
		DataSource shop = pool((config) -> {
			config.setSchema("shop");
			config.setAutoCommit(false);
		});
		new JdbcLedger(shop).recordLayout(this.namespace, "a");
		assertThat(new JdbcLedger(this.pool, "shop.firn_", false).layout(this.namespace)).contains("a");
	}

	@Test
	void aServerThatDoesNotSyncIsWarnedOf() {
		Ledger ledger = ledger();
		ledger.recordLayout(this.namespace, "a");
		assertThat(ledger.warnings()).isEmpty();
		try {
			setFsync("off");
			await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
				ledger.compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1));
				assertThat(ledger.warnings()).singleElement().asString().contains("fsync=off");
			});
		}
		finally {
			setFsync("on");
		}
	}

	@Test
	void neonIsNotWarnedOfThoughItNeverSyncs() {
		try {
			setFsync("off");
			await().atMost(Duration.ofMinutes(1)).until(() -> server.psql("postgres", "SHOW fsync").equals("off"));
			Ledger ledger = new JdbcLedger(pool((config) -> config.setConnectionInitSql("SET neon.timeline_id = 'a'")));
			ledger.recordLayout(this.namespace, "a");
			assertThat(ledger.warnings()).isEmpty();
		}
		finally {
			setFsync("on");
		}
	}

	@Test
	void aServerWithoutTheSettingsServesWithAWarning() {
		assertServesWithoutKnowingDurability("fsync|idle_in_transaction_session_timeout");
		assertServesWithoutKnowingDurability("synchronous_commit|statement_timeout");
	}

	@Test
	void tooManyRecordsAreRefusedUnread() throws SQLException {
		storeVersion1();
		// Only a reader that goes on past the limit meets the row that cannot be read.
		runAsOperator("""
				DROP TABLE firn_node; CREATE VIEW firn_node AS SELECT '%s' AS namespace, n AS node_number,
				1 AS format_version, 1 + 1 / (200000 - n) AS record_version, 1 AS ceiling_ms, 'a' AS holder,
				'z' AS zone_name, 1 AS heartbeat_ms, TRUE AS released FROM generate_series(1, 200000) n"""
			.formatted(this.namespace));
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger().records(this.namespace))
			.withMessage(RecordLimit.exceededIn(this.namespace.name()));
	}

	@Test
	void conflictsAreRetriedButNotForEver() throws SQLException {
		ledger().compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1));
		server.psql("postgres", """
				CREATE SEQUENCE conflicts MINVALUE -1000000 START -11;
				CREATE FUNCTION conflict() RETURNS trigger LANGUAGE plpgsql AS
				'BEGIN IF nextval(''conflicts'') < 0 THEN RAISE serialization_failure; END IF; RETURN NEW; END';
				CREATE TRIGGER conflict BEFORE UPDATE ON firn_node FOR EACH ROW EXECUTE FUNCTION conflict()""");
		assertThat(ledger().compareAndSet(this.namespace, 1, record(7, 2))).isTrue();
		runAsOperator("ALTER SEQUENCE conflicts RESTART -1000000");
		assertGivesUp(() -> impatient(this.pool).compareAndSet(this.namespace, 2, record(7, 3)));
	}

	private void setFsync(String value) {
		server.psql("postgres", "ALTER SYSTEM SET fsync = " + value);
		server.psql("postgres", "SELECT pg_reload_conf()");
	}

}
