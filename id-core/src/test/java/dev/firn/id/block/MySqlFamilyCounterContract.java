package dev.firn.id.block;

import dev.firn.id.servers.MySqlFamilyServer;

abstract class MySqlFamilyCounterContract extends CounterLossContract implements CounterUsersContract {

	abstract MySqlFamilyServer server();

	@Override
	String createDatabase() {
		return server().url(server().createDatabase());
	}

	@Override
	String createUser(String name) {
		return "CREATE USER " + name + " IDENTIFIED BY 'firn'";
	}

	@Override
	void restartDatabase() {
		server().stop();
		server().startAgain();
	}

}
