package dev.firn.id.jdbc;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

import javax.sql.DataSource;

import dev.firn.id.StartRefusedException;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.servers.H2Races;
import org.h2.api.ErrorCode;
import org.h2.api.Trigger;
import org.h2.message.DbException;
import org.h2.tools.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

class H2LedgerTests extends JdbcLedgerContract implements UsersContract, LockTimeOutContract, RepeatableDdlContract {

	@TempDir
	Path directory;

	H2LedgerTests() {
		super(Product.H2);
	}

	@Override
	String createDatabase() {
		return "jdbc:h2:" + this.directory.resolve("db");
	}

	@Override
	void createUser(String name) throws SQLException {
		runAsOperator("CREATE USER " + name + " PASSWORD 'firn'");
	}

	@Override
	String farTimeZone() {
		return "SET TIME ZONE '+12:45'";
	}

	@Override
	protected boolean hasClock() {
		return this.url.contains(":tcp:");
	}

	@Test
	void aCrashLosesNoConfirmedWrite() throws SQLException {
		try (Connection connection = connection(); Statement statement = connection.createStatement()) {
			statement.execute("SET WRITE_DELAY 600000");
			Ledger ledger = new JdbcLedger(Proxies.lending(connection));
			ledger.compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1));
			ledger.compareAndSet(this.namespace, 1, record(7, 2));
			assertThat(ledger.warnings()).isEmpty();
			statement.execute("SHUTDOWN IMMEDIATELY");
		}
		assertThat(ledger().records(this.namespace)).containsExactly(record(7, 2));
	}

	@Test
	void aNumberIsWonOnceInATableThatARivalIsStillCreating() throws Exception {
		Ledger ledger = new JdbcLedger(patientPool());
		try (Connection rival = connection()) {
			H2Races.assertWonOnce(rival, ledger, this.namespace, record(7, 1), record(7, 2));
		}
	}

	@Test
	void aCounterGetsOneRowInATableThatARivalIsStillCreating() throws Exception {
		DataSource pool = patientPool();
		JdbcBlockStore other = new JdbcBlockStore(pool);
		List<Long> taken = new ArrayList<>();
		JdbcBlockStore store = new JdbcBlockStore(Proxies.announcing(pool, (sql) -> {
			if (sql.startsWith("INSERT")) {
				taken.add(other.take("orders", 1, 1).first());
			}
		}));
		try (Connection rival = connection()) {
			H2Races.whileKeyless(rival, "blocks-h2.sql", "firn_block",
					() -> taken.add(store.take("orders", 1, 1).first()));
		}
		taken.add(other.take("orders", 1, 1).first());
		assertThat(taken).containsExactly(1L, 2L, 3L);
	}

	/** Is used once, so that no work is late for want of loaded classes. */
	private DataSource patientPool() {
		DataSource pool = pool((config) -> config.setConnectionInitSql("SET LOCK_TIMEOUT 30000"));
		new JdbcBlockStore(pool, "warm_", true).take("orders", 1, 1);
		return pool;
	}

	@ParameterizedTest
	@ValueSource(ints = { ErrorCode.ROW_NOT_FOUND_IN_PRIMARY_INDEX, ErrorCode.ROW_NOT_FOUND_WHEN_DELETING_1 })
	void aLockOnACounterThatMeetsARivalsCommitIsTriedAgain(int code) throws SQLException {
		JdbcBlockStore store = new JdbcBlockStore(this.pool);
		store.take("orders", 1, 1);
		runAsOperator(
				"CREATE TRIGGER \"" + code + "\" BEFORE SELECT ON firn_block CALL '" + FailOnce.class.getName() + "'");
		assertThat(store.take("orders", 1, 1).first()).isEqualTo(2);
	}

	@Test
	void aUserWhoCannotForceACommitIsWarned() throws SQLException {
		storeVersion1();
		createUser("plain");
		runAsOperator("GRANT INSERT ON firn_node TO plain");
		Ledger ledger = new JdbcLedger(pool((config) -> config.setUsername("plain")));
		ledger.compareAndSet(this.namespace, NodeRecord.ABSENT, record(8, 1));
		assertThat(ledger.warnings()).singleElement().asString().contains("Connect as an admin");
	}

	@ParameterizedTest
	@ValueSource(strings = { "", ";MODE=PostgreSQL;DATABASE_TO_LOWER=TRUE", ";MODE=MySQL", ";MODE=Oracle",
			";MODE=MSSQLServer", ";DATABASE_TO_UPPER=FALSE" })
	void anInMemoryDatabaseServesInAnyModeWithAWarning(String mode) {
		this.url = "jdbc:h2:mem:" + this.namespace + mode;
		Ledger ledger = new JdbcLedger(pool((config) -> config.setMinimumIdle(1)));
		assertServes(ledger);
		assertThat(ledger.warnings()).singleElement().asString().contains("in-memory");
	}

	@Test
	void aServerHasAClockOfItsOwn() throws SQLException {
		connection().close();
		Server server = Server.createTcpServer("-tcpPort", "0", "-baseDir", this.directory.toString()).start();
		try {
			this.url = "jdbc:h2:tcp://127.0.0.1:" + server.getPort() + "/db";
			this.pool = pool((config) -> config.setConnectionInitSql(farTimeZone()));
			assertServes(ledger());
			assertTimeIsInUnixMilliseconds();
		}
		finally {
			disconnect();
			server.stop();
		}
	}

	@Test
	void aDatabaseWithoutTransactionsIsRefusedWithTheChoices() throws SQLException {
		try (Connection h2 = connection()) {
			Connection unknown = Proxies
				.replacing(Connection.class, h2, "getMetaData",
						() -> Proxies.replacing(
								DatabaseMetaData.class, Proxies.replacing(DatabaseMetaData.class, h2.getMetaData(),
										"supportsTransactions", () -> false),
								"getDatabaseProductName", () -> "Columns"));
			assertThatExceptionOfType(StartRefusedException.class)
				.isThrownBy(() -> generator().ledger(new JdbcLedger(Proxies.lending(unknown))).start())
				.withMessageContainingAll("The database is Columns", "transactions", "ledger()");
		}
	}

	@ParameterizedTest
	@ValueSource(strings = { "firn-", "1_", "a.b.c_", ".firn_", "firn_ ", "firn_\n", "\"firn\"", "é_", "a;b",
			"a_prefix_that_is_just_one_character_over_the_limit_" })
	void aPrefixThatIsNoPlainNameIsRefused(String prefix) {
		assertThatIllegalArgumentException().isThrownBy(() -> new JdbcLedger(this.pool, prefix, true))
			.withMessageMatching("the constructor's tablePrefix: '.*' cannot start a table name.*");
	}

	/** Throws the error that its name gives. */
	public static final class FailOnce implements Trigger {

		private DbException failure;

		@Override
		public void init(Connection connection, String schema, String name, String table, boolean before, int type) {
			this.failure = DbException.get(Integer.parseInt(name), table, "1");
		}

		@Override
		public void fire(Connection connection, Object[] before, Object[] after) {
			DbException due = this.failure;
			this.failure = null;
			if (due != null) {
				throw due;
			}
		}

	}

}
