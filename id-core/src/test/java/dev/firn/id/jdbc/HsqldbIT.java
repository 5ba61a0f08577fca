package dev.firn.id.jdbc;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;

import dev.firn.id.StartRefusedException;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.servers.Engine;
import org.hsqldb.server.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

class HsqldbIT extends StandardSqlContract.OnHsqldb {

	@TempDir
	static Path directory;

	HsqldbIT() {
		super(Engine.HSQLDB, directory);
	}

	@Override
	protected boolean hasClock() {
		return this.url.contains(":hsql:");
	}

	@Test
	void aCrashLosesNoConfirmedWrite() throws SQLException {
		assertDurableAcrossARestart();
	}

	@ParameterizedTest
	@ValueSource(strings = { "locks", "mvlocks", "mvcc" })
	void aCrashLosesNoRecordOfATableThatARivalWasStillCreating(String mode, @TempDir Path own) throws Exception {
		useDatabase(own, mode);
		crashAfterAWriteDuringTheCreationOf("firn_node", """
				namespace VARCHAR(64), node_number INTEGER, format_version INTEGER, record_version BIGINT,
				ceiling_ms BIGINT, holder VARCHAR(100), zone_name VARCHAR(64), heartbeat_ms BIGINT, released BOOLEAN""",
				own, () -> ledger().compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1)));
		assertThat(ledger().records(this.namespace)).containsExactly(record(7, 1));
		disconnect();
	}

	@ParameterizedTest
	@ValueSource(strings = { "locks", "mvlocks", "mvcc" })
	void aCrashLosesNoCounterOfATableThatARivalWasStillCreating(String mode, @TempDir Path own) throws Exception {
		useDatabase(own, mode);
		crashAfterAWriteDuringTheCreationOf("firn_block", """
				counter_name VARCHAR(64), format_version INTEGER, id_step INTEGER, id_offset INTEGER,
				last_taken BIGINT""", own, () -> assertThat(nextOrder()).isEqualTo(1));
		assertThat(nextOrder()).isEqualTo(2);
		disconnect();
	}

	@ParameterizedTest
	@ValueSource(strings = { "locks", "mvlocks", "mvcc" })
	void aFetchDoesNotWaitForItsCallersTransaction(String mode, @TempDir Path own) throws Exception {
		useDatabase(own, mode);
		runAsOperator("CREATE TABLE orders (id BIGINT)");
		nextOrder();
		try (Connection caller = connection(); Statement statement = caller.createStatement()) {
			caller.setAutoCommit(false);
			statement.execute("INSERT INTO orders VALUES (1)");
			assertThat(CompletableFuture.supplyAsync(this::nextOrder)).succeedsWithin(Duration.ofMinutes(1))
				.isEqualTo(2L);
		}
		disconnect();
	}

	private long nextOrder() {
		return new JdbcBlockStore(this.pool).take("orders", 1, 1).first();
	}

	private void useDatabase(Path own, String mode) {
		this.url = Engine.HSQLDB.url(own) + ";shutdown=true;hsqldb.tx=" + mode;
		this.pool = pool((config) -> config.setMaximumPoolSize(1));
	}

	/** A table made from a query is in view while the query runs, and is logged after. */
	private void crashAfterAWriteDuringTheCreationOf(String table, String columns, Path own, Runnable write)
			throws Exception {
		// Loads the classes, so that the write comes in time.
		new JdbcBlockStore(this.pool, "warm_", true).take("orders", 1, 1);
		try (Connection rival = connection();
				Statement statement = rival.createStatement();
				Connection watcher = connection()) {
			statement.execute("CREATE TABLE model (" + columns + ")");
			statement.execute("INSERT INTO model (format_version) VALUES (1)");
			// Gives a clock that moves within a statement.
			statement.execute("SET DATABASE SQL SYNTAX ORA TRUE");
			statement.execute("""
					CREATE FUNCTION linger() RETURNS INTEGER NOT DETERMINISTIC BEGIN ATOMIC
					DECLARE deadline TIMESTAMP WITH TIME ZONE;
					SET deadline = SYSTIMESTAMP + INTERVAL '0.3' SECOND;
					WHILE SYSTIMESTAMP < deadline DO SET deadline = deadline; END WHILE;
					RETURN 0; END""");
			FutureTask<Boolean> creation = new FutureTask<>(() -> statement.execute(
					"CREATE TABLE " + table + " AS (SELECT * FROM model WHERE format_version = linger()) WITH DATA"));
			new Thread(creation).start();
			await().pollInterval(Duration.ofMillis(5))
				.ignoreException(SQLSyntaxErrorException.class)
				.until(() -> ask(watcher, "SELECT COUNT(*) FROM " + table).equals("0"));
			write.run();
			creation.get();
			disconnect();
			Engine.HSQLDB.stop(own);
		}
		this.pool = pool((config) -> config.setMaximumPoolSize(1));
	}

	@Test
	void theDefaultWriteDelayIsRefusedUntilThePrintedStatementIsRun(@TempDir Path own) throws SQLException {
		String remedy = "SET FILES WRITE DELAY FALSE";
		this.url = "jdbc:hsqldb:" + own.resolve("db") + ";shutdown=true";
		this.pool = pool((config) -> config.setMaximumPoolSize(1));
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(() -> generator().start().close())
			.withMessageContaining(remedy);
		assertThatExceptionOfType(LedgerException.class).isThrownBy(this::nextOrder).withMessageContaining(remedy);
		runAsOperator(remedy);
		assertThat(nextOrder()).isOne();
		runAsOperator("SHUTDOWN IMMEDIATELY");
		disconnect();
		this.pool = pool((config) -> config.setMaximumPoolSize(1));
		assertThat(nextOrder()).isEqualTo(2);
		assertThat(warningsAfterAWrite()).isEmpty();
		disconnect();
	}

	@Test
	void aLogThatIsOffIsWarnedOfUntilItIsOn(@TempDir Path own) throws SQLException {
		this.url = "jdbc:hsqldb:" + own.resolve("db") + ";shutdown=true;hsqldb.write_delay=false;hsqldb.log_data=false";
		this.pool = pool((config) -> config.setMaximumPoolSize(1));
		assertThat(warningsAfterAWrite()).singleElement().asString().contains("SET FILES LOG FALSE");
		runAsOperator("SET FILES LOG TRUE");
		assertThat(warningsAfterAWrite()).isEmpty();
		disconnect();
	}

	@ParameterizedTest
	@ValueSource(strings = { "mem:one", "MEM:two;hsqldb.write_delay=false", "." })
	void memoryIsNeverTakenForDurable(String name) {
		assertInMemory("jdbc:hsqldb:" + name, true);
	}

	@Test
	void aServerHasAClockOfItsOwnAndDoesNotHideThatItIsInMemory() {
		Server server = new Server();
		server.setAddress("127.0.0.1");
		server.setPort(0);
		server.setLogWriter(null);
		server.setDatabaseName(0, "shop");
		server.setDatabasePath(0, "mem:served;user=firn;password=firn;hsqldb.write_delay=false");
		server.start();
		try {
			assertInMemory("jdbc:hsqldb:hsql://127.0.0.1:" + server.getLocalPort() + "/shop", false);
			this.pool = pool((config) -> config.setConnectionInitSql(farTimeZone()));
			assertServes(ledger());
			assertTimeIsInUnixMilliseconds();
		}
		finally {
			disconnect();
			server.shutdown();
		}
	}

}
