package dev.firn.id.block;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

import dev.firn.id.servers.MariaDbServer;
import dev.firn.id.servers.PostgresServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

class CounterLossIT {

	@Nested
	class OnPostgres extends CounterLossContract implements CounterUsersContract {

		@AutoClose
		private static PostgresServer server;

		/** Only the server crashes, so the operating system loses none of its writes. */
		@BeforeAll
		static void startServer() {
			PostgresServer.assumeInstalled();
			server = PostgresServer.start("fsync=off");
		}

		@Override
		String createDatabase() {
			server.emptyDatabase();
			return server.url();
		}

		@Override
		void restartDatabase() {
			server.stop();
			server.startAgain();
		}

	}

	@Nested
	class OnMariaDb extends MySqlFamilyCounterContract {

		@AutoClose
		private static MariaDbServer server;

		@BeforeAll
		static void startServer() {
			MariaDbServer.assumeInstalled();
			server = MariaDbServer.start();
			server.sql("mysql", "GRANT ALL ON *.* TO firn WITH GRANT OPTION");
		}

		@Override
		MariaDbServer server() {
			return server;
		}

	}

	@Nested
	class OnH2 extends CounterLossContract implements CounterUsersContract {

		@TempDir
		Path directory;

		@Override
		String createDatabase() {
			return "jdbc:h2:" + this.directory.resolve("db");
		}

		@Override
		void restartDatabase() throws SQLException {
			try (Connection connection = DriverManager.getConnection(createDatabase(), "firn", "firn");
					Statement statement = connection.createStatement()) {
				statement.execute("SHUTDOWN IMMEDIATELY");
			}
		}

	}

}
