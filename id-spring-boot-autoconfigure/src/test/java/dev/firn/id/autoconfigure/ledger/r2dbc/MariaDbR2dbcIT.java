package dev.firn.id.autoconfigure.ledger.r2dbc;

import java.util.Optional;

import dev.firn.id.servers.MariaDbServer;
import dev.firn.id.servers.MySqlFamilyServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class MariaDbR2dbcIT extends MySqlFamilyR2dbcContract {

	private static MariaDbServer server;

	@BeforeAll
	static void startServer() {
		MariaDbServer.assumeInstalled();
		server = MariaDbServer.start();
	}

	@AfterAll
	static void stopServer() {
		Optional.ofNullable(server).ifPresent(MariaDbServer::close);
	}

	@Override
	MySqlFamilyServer server() {
		return server;
	}

	@Test
	void nodesAndConfirmedWritesOutliveACrash() throws InterruptedException {
		assertNodesRideOutACrashOf(server);
	}

}
