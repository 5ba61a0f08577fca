package dev.firn.id.jdbc;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;

import com.zaxxer.hikari.HikariDataSource;
import dev.firn.id.Backfill;
import dev.firn.id.IdUnavailableException;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.block.Block;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.block.CounterSettings;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.servers.Engine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

class SqliteIT extends StandardSqlContract.WithoutUsers {

	@TempDir
	static Path directory;

	SqliteIT() {
		super(Engine.SQLITE, directory, "standard");
	}

	@Override
	String createSchema() {
		return "main";
	}

	@Test
	void aRestartLosesNoConfirmedWrite() throws SQLException {
		assertDurableAcrossARestart();
	}

	@ParameterizedTest
	@ValueSource(
			strings = { ":memory:", "", "file::memory:?cache=shared", "file:one?mode=memory", "file:/two?vfs=memdb" })
	void memoryIsNeverTakenForDurable(String name) {
		assertInMemory("jdbc:sqlite:" + name, true);
	}

	@ParameterizedTest
	@ValueSource(strings = { "off", "memory" })
	void aJournalThatACrashLosesIsWarnedOf(String mode) {
		this.url += "?journal_mode=" + mode;
		this.pool = pool((config) -> config.setMaximumPoolSize(1));
		assertThat(warningsAfterAWrite()).singleElement().asString().contains("journal_mode=" + mode);
	}

	@Test
	void aBackfillThatTheCallersTransactionLocksOutGivesARemedyThatWorks() throws SQLException {
		this.url += "?busy_timeout=1";
		this.pool = pool((config) -> config.setMaximumPoolSize(3));
		Instant march = Instant.parse("2025-03-01T00:00:00Z");
		try (SnowflakeGenerator ids = SnowflakeGenerator.builder().ledger(new JdbcLedger(this.pool)).start();
				Backfill past = ids.backfill();
				Connection own = this.pool.getConnection();
				Statement write = own.createStatement()) {
			own.setAutoCommit(false);
			write.execute("CREATE TABLE backfilled (id BIGINT)");
			assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(() -> past.idAt(march))
				.withMessageContaining("as a write does on SQLite or with a pool of one, end it first");
			own.commit();
			assertThat(ids.layout().decode(past.idAt(march)).time()).isEqualTo(march);
		}
	}

	@Test
	void anAttachedDatabaseIsNotVouchedFor() {
		Ledger ledger = new JdbcLedger(pool((config) -> {
			config.setMaximumPoolSize(1);
			config.setConnectionInitSql("ATTACH ':memory:' AS side");
		}), "side.firn_", true);
		ledger.recordLayout(this.namespace, LAYOUT_V1);
		assertThat(ledger.warnings()).singleElement().asString().contains("attached");
	}

	@Test
	void aWriteIsSyncedInFullAndTheApplicationsLevelIsPutBack() throws SQLException {
		this.url += "?synchronous=off";
		try (Connection connection = connection()) {
			Database database = new Database(Proxies.lending(connection), new Schema("schema", "firn_", true));
			List<String> during = database.write((transaction) -> transaction.names("PRAGMA synchronous"));
			assertThat(during).containsExactly("3");
			assertThat(ask(connection, "PRAGMA synchronous")).isEqualTo("0");
		}
	}

	@ParameterizedTest
	@ValueSource(strings = { "delete", "wal" })
	void aTransactionThatWritesIsServedFromWhatWasGrantedBeforeAndFetchesResumeAfterIt(String journal,
			@TempDir Path own) throws SQLException {
		this.url = Engine.SQLITE.url(own) + "?journal_mode=" + journal;
		this.pool = pool((config) -> config.setMaximumPoolSize(3));
		runAsOperator("CREATE TABLE orders (id BIGINT PRIMARY KEY)");
		try (SnowflakeGenerator ids = generator().start();
				BlockCounters counters = new BlockCounters(new JdbcBlockStore(this.pool),
						(name) -> new CounterSettings(10, 1), Duration.ofMillis(200));
				Connection application = this.pool.getConnection();
				Statement statement = application.createStatement()) {
			counters.counter("orders").prepare();
			await().atMost(Duration.ofMinutes(1)).until(() -> counters.status().get(0).remaining() == 20);
			application.setAutoCommit(false);
			statement.execute("INSERT INTO orders VALUES (" + ids.nextId() + ")");
			assertThat(LongStream.generate(() -> counters.next("orders")).limit(20).max()).hasValue(20);
			assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(() -> counters.next("orders"));
			statement.execute("INSERT INTO orders VALUES (" + ids.nextId() + ")");
			application.commit();
			await().atMost(Duration.ofMinutes(1)).until(() -> counters.status().get(0).remaining() > 0);
			assertThat(counters.next("orders")).isEqualTo(21);
			assertThat(ask(application, "SELECT COUNT(*) FROM orders")).isEqualTo("2");
			application.commit();
		}
	}

	/** A write of Firn's in between would fail the application's with SQLITE_BUSY. */
	@Test
	void aPoolOfOneIsQueuedForSoThatATransactionThatHasReadCanStillWrite(@TempDir Path own) throws SQLException {
		this.url = Engine.SQLITE.url(own) + "?journal_mode=wal";
		HikariDataSource one = (HikariDataSource) pool((config) -> config.setMaximumPoolSize(1));
		JdbcBlockStore store = new JdbcBlockStore(one);
		store.take("orders", 1, 1);
		CompletableFuture<Block> fetch;
		try (Connection application = one.getConnection(); Statement statement = application.createStatement()) {
			application.setAutoCommit(false);
			ask(application, "SELECT COUNT(*) FROM firn_block");
			fetch = CompletableFuture.supplyAsync(() -> store.take("orders", 1, 1));
			await().atMost(Duration.ofMinutes(1))
				.until(() -> fetch.isDone() || one.getHikariPoolMXBean().getThreadsAwaitingConnection() == 1);
			assertThat(store.warnings()).isEmpty();
			statement.execute("CREATE TABLE orders (id BIGINT)");
			application.commit();
		}
		assertThat(fetch.join().first()).isEqualTo(2);
	}

	/**
	 * With transaction_mode=immediate, the driver's next BEGIN can find the file busy.
	 */
	@Test
	void workIsNotRepeatedOutsideATransactionThatTheDriverFailedToBegin() throws SQLException {
		ledger().compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1));
		AtomicInteger attempts = new AtomicInteger();
		try (Connection connection = connection()) {
			SQLException busy = new SQLException("database is locked", null, 5);
			Connection failing = Proxies.replacing(Connection.class, connection, "rollback", () -> {
				throw new SQLException("database is locked", null, 5);
			});
			Database database = new Database(Proxies.lending(failing), new Schema("schema", "firn_", true), 1);
			assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> database.write((transaction) -> {
				attempts.incrementAndGet();
				throw busy;
			}));
		}
		assertThat(attempts).hasValue(1);
	}

}
