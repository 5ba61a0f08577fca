package dev.firn.id.jdbc;

import dev.firn.id.servers.MariaDbServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;

class MariaDbLedgerIT {

	private static MariaDbServer server;

	/** The strictest binary log, which refuses InnoDB writes at READ COMMITTED. */
	@BeforeAll
	static void startServer() {
		MariaDbServer.assumeInstalled();
		server = MariaDbServer.start("log-bin=binlog", "binlog-format=STATEMENT", "sync-binlog=1");
	}

	@AfterAll
	static void stopServer() {
		if (server != null) {
			server.close();
		}
	}

	@Nested
	class WithMariaDbDriver extends MySqlFamilyContract {

		WithMariaDbDriver() {
			super(server, "jdbc:mariadb:");
		}

	}

	@Nested
	class WithMySqlDriver extends MySqlFamilyContract {

		WithMySqlDriver() {
			super(server, "jdbc:mysql:");
		}

	}

}
