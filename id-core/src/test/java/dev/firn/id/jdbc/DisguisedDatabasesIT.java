package dev.firn.id.jdbc;

import java.nio.file.Path;
import java.sql.SQLException;

import dev.firn.id.servers.Engine;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import static org.assertj.core.api.Assertions.assertThat;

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
