package dev.firn.id.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicLong;

import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.servers.MySqlFamilyServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** What the ledger promises on MySQL and on MariaDB, with either driver. */
abstract class MySqlFamilyContract extends JdbcLedgerContract
		implements UsersContract, LockTimeOutContract, RepeatableDdlContract {

	private final MySqlFamilyServer server;

	private final String scheme;

	private String database;

	MySqlFamilyContract(MySqlFamilyServer server, String scheme) {
		super(Product.MYSQL);
		this.server = server;
		this.scheme = scheme;
	}

	@Override
	String createDatabase() {
		this.database = this.server.createDatabase();
		return this.server.url(this.database).replaceFirst("jdbc:\\w+:", this.scheme);
	}

	@Override
	void createUser(String name) {
		this.server.sql(this.database,
				"CREATE USER %1$s IDENTIFIED BY 'firn'; CREATE TABLE orders (id BIGINT); "
					.concat("GRANT SELECT ON orders TO %1$s")
					.formatted(name));
	}

	@Override
	protected void runAsOperator(String script) {
		this.server.sql(this.database, script);
	}

	@Override
	String farTimeZone() {
		return "SET time_zone = '+12:45'";
	}

	@Override
	boolean renewsWithoutACommit() {
		return true;
	}

	@Test
	void aFrozenServerTimesOutAndACrashLosesNoConfirmedWrite() throws SQLException {
		assertOutlives(this.server);
	}

	@ParameterizedTest
	@ValueSource(strings = { "innodb_flush_log_at_trx_commit=0", "innodb_flush_log_at_trx_commit=2", "sync_binlog=0" })
	void aServerThatDoesNotSyncIsWarnedOfUntilItDoes(String setting) {
		Ledger ledger = ledger();
		runAsOperator("SET GLOBAL " + setting);
		try {
			ledger.compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1));
			assertThat(ledger.warnings()).singleElement().asString().contains(setting);
		}
		finally {
			runAsOperator("SET GLOBAL innodb_flush_log_at_trx_commit=1, sync_binlog=1");
		}
		ledger.compareAndSet(this.namespace, 1, record(7, 2));
		assertThat(ledger.warnings()).isEmpty();
	}

	@Test
	void aNodeThatVanishesInAFetchDoesNotKeepItsCounterLocked() throws SQLException {
		JdbcBlockStore peer = new JdbcBlockStore(this.pool);
		peer.take("orders", 1, 1);
		AtomicLong taken = new AtomicLong();
		try (Connection connection = connection()) {
			Connection vanishing = Proxies.replacing(Connection.class, connection, "commit", () -> {
				taken.set(peer.take("orders", 1, 1).first());
				throw new SQLException("gone");
			});
			Database database = new Database(Proxies.lending(vanishing),
					new Schema("blocks", this.database + ".firn_", true), 1);
			assertGivesUp(
					() -> database.write((transaction) -> transaction.update("UPDATE {block} SET last_taken = 9")));
		}
		assertThat(taken).hasValue(2);
	}

	@Test
	void aSessionKeepsItsOwnIdleLimit() throws SQLException {
		try (Connection connection = connection(); Statement statement = connection.createStatement()) {
			statement.execute("SET wait_timeout = 1234");
			JdbcBlockStore store = new JdbcBlockStore(Proxies.lending(connection));
			store.take("orders", 1, 1);
			assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> store.take("orders", 9, Long.MAX_VALUE));
			assertThat(ask(connection, "SELECT @@wait_timeout")).isEqualTo("1234");
		}
	}

	@Test
	void aServerWithoutTheSettingsServesWithAWarning() {
		assertServesWithoutKnowingDurability("innodb_flush_log_at_trx_commit|wait_timeout(?= =)");
		assertServesWithoutKnowingDurability("VARIABLES");
	}

}
