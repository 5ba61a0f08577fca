package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.time.Instant;
import java.util.List;

import dev.firn.id.IdLayout;
import dev.firn.id.StartRefusedException;
import dev.firn.id.servers.MariaDbServer;
import dev.firn.id.servers.MySqlFamilyServer;
import dev.firn.id.servers.MySqlServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** Both servers keep a binary log. */
class MySqlFunctionsIT {

	abstract static class OnEither extends LayoutFunctionsContract {

		private String database;

		abstract MySqlFamilyServer server();

		@Override
		String createDatabase() {
			this.database = server().createDatabase();
			return server().url(this.database);
		}

		@Override
		String script(IdLayout layout) {
			return LayoutFunctions.mysqlScript(layout);
		}

		@Override
		List<String> zones() {
			return List.of("SET time_zone = '+00:00'", "SET time_zone = '+12:45'", "SET time_zone = '-03:30'");
		}

		@Override
		String literal(Instant instant) {
			return "TIMESTAMP '" + instant.toString().replace('T', ' ').replace("Z", "") + "'";
		}

		@Override
		List<String> rangeScan() {
			return List.of("On MySQL and MariaDB", "range PRIMARY PRIMARY");
		}

		@Override
		String use() {
			return "USE ";
		}

		@Test
		void aUserWithoutSuperIsToldOfTheBinaryLogAndStartsOnceTheyAreThere() throws SQLException {
			server().sql("mysql",
					"CREATE USER plain IDENTIFIED BY 'firn'; GRANT ALL ON " + this.database + ".* TO plain");
			this.pool = pool("plain", 1);
			assertThatExceptionOfType(StartRefusedException.class).isThrownBy(() -> install(IdLayout.DEFAULT))
				.withMessageContainingAll("log_bin_trust_function_creators is on", "administrator");
			server().sql(this.database, script(IdLayout.DEFAULT) + "CREATE USER caller IDENTIFIED BY 'firn'; "
					+ "GRANT EXECUTE ON " + this.database + ".* TO caller");
			this.pool = pool("caller", 1);
			install(IdLayout.DEFAULT);
			assertReadsTheDefaultLayout();
		}

	}

	@Nested
	class OnMySql extends OnEither {

		@AutoClose
		private static MySqlServer server;

		@BeforeAll
		static void startServer() {
			server = MySqlServer.startOrSkip();
		}

		@Override
		MySqlServer server() {
			return server;
		}

	}

	@Nested
	class OnMariaDb extends OnEither {

		@AutoClose
		private static MariaDbServer server;

		@BeforeAll
		static void startServer() {
			MariaDbServer.assumeInstalled();
			server = MariaDbServer.start("log-bin=binlog");
		}

		@Override
		MariaDbServer server() {
			return server;
		}

	}

}
