package dev.firn.id.jdbc;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;

import javax.sql.DataSource;

import dev.firn.id.StartRefusedException;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.servers.Engine;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** Runs the statements for databases that are not at hand, on those that are. */
class DisguisedDatabasesIT {

	@TempDir
	static Path directory;

	abstract static class OnH2 extends StandardSqlContract.WithoutUsers {

		OnH2(Engine engine, String platform) {
			super(engine, directory, platform);
		}

		@Override
		protected boolean hasClock() {
			return true;
		}

	}

	@Nested
	class H2AsOracle extends OnH2 {

		H2AsOracle() {
			super(Engine.ORACLE, "oracle");
		}

		@ParameterizedTest
		@ValueSource(booleans = { true, false })
		void tablesBehindPublicSynonymsAreUsed(boolean listedByTheDriver) throws SQLException {
			runAsOperator("CREATE SCHEMA owner");
			JdbcBlockStore owner = new JdbcBlockStore(this.pool, "owner.firn_", true);
			owner.take("orders", 10, 1);
			runAsOperator("CREATE SYNONYM PUBLIC.firn_block FOR owner.firn_block;"
					+ "CREATE SYNONYM PUBLIC.firn_receipt FOR owner.firn_receipt");
			try (Connection real = connection(); Statement statement = real.createStatement()) {
				statement.execute("SET SCHEMA_SEARCH_PATH PUBLIC");
				DatabaseMetaData silent = Proxies.replacing(DatabaseMetaData.class, real.getMetaData(), "getTables",
						() -> real.getMetaData().getTables(null, null, "NONE", null));
				Connection login = listedByTheDriver ? real
						: Proxies.replacing(Connection.class, real, "getMetaData", () -> silent);
				assertThat(new JdbcBlockStore(Proxies.lending(login)).take("orders", 10, 1).first()).isEqualTo(11);
			}
			assertThat(owner.take("orders", 10, 1).first()).isEqualTo(21);
		}

		@Test
		void aCommitThatDoesNotWaitOrCannotBeSeenToIsWarnedOf() throws SQLException {
			runAsOperator("INSERT INTO v$parameter VALUES ('commit_wait', 'FORCE_WAIT'), ('commit_write', NULL)");
			assertThat(warningsAfterAWrite()).isEmpty();
			runAsOperator("UPDATE v$parameter SET value = 'nowait' WHERE name = 'commit_wait'");
			assertThat(warningsAfterAWrite()).singleElement().asString().contains("COMMIT_WAIT=NOWAIT");
			runAsOperator("DROP TABLE v$parameter");
			assertThat(warningsAfterAWrite()).singleElement().asString().contains("cannot tell whether");
		}

	}

	@Nested
	class H2AsSqlServer extends OnH2 {

		H2AsSqlServer() {
			super(Engine.SQL_SERVER, "sqlserver");
		}

		@Test
		void aLoginFindsTheTablesInDboUnlessItsDefaultSchemaHasThem() throws SQLException {
			runAsOperator("CREATE SCHEMA dbo; CREATE SCHEMA app");
			DataSource dbo = loginWithDefaultSchema("DBO");
			DataSource app = loginWithDefaultSchema("APP");
			new JdbcLedger(dbo).recordLayout(this.namespace, "shared");
			new JdbcBlockStore(dbo).take("orders", 10, 1);
			assertThat(new JdbcLedger(app).layout(this.namespace)).contains("shared");
			assertThat(new JdbcBlockStore(app).take("orders", 10, 1).first()).isEqualTo(11);

			new JdbcBlockStore(app, "app.firn_", true).take("orders", 10, 501);
			assertThat(new JdbcBlockStore(app).take("orders", 10, 1).first()).isEqualTo(511);
		}

		/** The stand-ins for SQL Server's functions are in PUBLIC. */
		private DataSource loginWithDefaultSchema(String schema) {
			return pool((config) -> {
				config.setSchema(schema);
				config.setConnectionInitSql("SET SCHEMA_SEARCH_PATH dbo, PUBLIC");
			});
		}

		@Test
		void noCountIsNamedAndCostsNoNumber() {
			new JdbcLedger(this.pool).recordLayout(this.namespace, LAYOUT_V1);
			new JdbcBlockStore(this.pool).take("orders", 1, 1);
			DataSource noCount = Proxies.countingNoRows(this.pool);
			assertThatExceptionOfType(StartRefusedException.class)
				.isThrownBy(() -> generator().ledger(new JdbcLedger(noCount)).start().close())
				.withMessageContaining("SET NOCOUNT OFF");
			assertThatExceptionOfType(LedgerException.class)
				.isThrownBy(() -> new JdbcBlockStore(noCount).take("orders", 1, 1))
				.withMessageContaining("SET NOCOUNT OFF");
			assertThat(ledger().records(this.namespace)).isEmpty();
			assertThat(new JdbcBlockStore(this.pool).take("orders", 1, 1).first()).isEqualTo(2);
		}

		@Test
		void delayedOrHiddenDurabilityIsWarnedOf() throws SQLException {
			assertThat(warningsAfterAWrite()).isEmpty();
			runAsOperator("UPDATE sys.databases SET delayed_durability_desc = 'FORCED'");
			assertThat(warningsAfterAWrite()).singleElement().asString().contains("DELAYED_DURABILITY=FORCED");
			runAsOperator("DELETE FROM sys.databases");
			assertThat(warningsAfterAWrite()).singleElement().asString().contains("cannot tell whether");
		}

	}

	@Nested
	class HsqldbAsAnUnknownDatabase extends StandardSqlContract.OnHsqldb {

		HsqldbAsAnUnknownDatabase() {
			super(Engine.UNKNOWN, directory);
		}

		@Override
		protected boolean hasClock() {
			return true;
		}

		@Test
		void itsDurabilityIsNotVouchedFor() {
			assertThat(warningsAfterAWrite()).singleElement().asString().contains("Acme SQL", "cannot tell whether");
		}

	}

}
