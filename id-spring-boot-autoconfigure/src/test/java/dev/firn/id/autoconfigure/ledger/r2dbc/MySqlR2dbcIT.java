package dev.firn.id.autoconfigure.ledger.r2dbc;

import java.util.Optional;

import dev.firn.id.servers.MySqlFamilyServer;
import dev.firn.id.servers.MySqlServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

class MySqlR2dbcIT extends MySqlFamilyR2dbcContract {

	private static MySqlServer server;

	@BeforeAll
	static void startServer() {
		server = MySqlServer.startOrSkip();
	}

	@AfterAll
	static void stopServer() {
		Optional.ofNullable(server).ifPresent(MySqlServer::close);
	}

	@Override
	MySqlFamilyServer server() {
		return server;
	}

}
