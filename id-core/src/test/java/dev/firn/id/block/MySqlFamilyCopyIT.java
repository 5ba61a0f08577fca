package dev.firn.id.block;

import java.util.List;
import java.util.Properties;

import com.zaxxer.hikari.util.DriverDataSource;
import dev.firn.id.block.CounterFleet.Node;
import dev.firn.id.incident.Incident;
import dev.firn.id.incident.Incident.Kind;
import dev.firn.id.jdbc.JdbcBlockStore;
import dev.firn.id.servers.MariaDbServer;
import dev.firn.id.servers.MySqlFamilyServer;
import dev.firn.id.servers.MySqlServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

/** How far MySQL and MariaDB can tell a copy, with every node stopped. */
class MySqlFamilyCopyIT {

	private static final int SIZE = 10;

	@AutoClose
	private final CounterFleet fleet = new CounterFleet();

	@Test
	void mySqlTellsAnotherNameAndAnotherServer() {
		try (MySqlServer server = MySqlServer.startOrSkip(); MySqlServer other = MySqlServer.startOrSkip()) {
			tellsCopies(server, other);
		}
	}

	@Test
	void mariaDbTellsAnotherNameAndAnotherServerId() {
		MariaDbServer.assumeInstalled();
		try (MariaDbServer server = MariaDbServer.start(); MariaDbServer other = MariaDbServer.start("server-id=2")) {
			tellsCopies(server, other);
		}
	}

	private void tellsCopies(MySqlFamilyServer server, MySqlFamilyServer other) {
		start(server, "firn").take(5);
		for (String work : List.of("OPTIMIZE TABLE firn_block, firn_receipt", "ALTER TABLE firn_receipt FORCE",
				"ALTER TABLE firn_receipt ADD COLUMN note TEXT")) {
			server.sql("firn", work);
			start(server, "firn").take(1);
		}
		server.stop();
		server.startAgain();
		start(server, "firn").take(1);
		assertThat(this.fleet.incidents()).as("routine work").isEmpty();
		this.fleet.stop();

		String dump = server.dump("firn");
		start(server, "firn").take(20 * SIZE);
		this.fleet.stop();
		String renamed = server.createDatabase();
		server.sql(renamed, dump);
		assertIsLifted(server, renamed);

		dump = server.dump(renamed);
		start(server, renamed).take(20 * SIZE);
		this.fleet.stop();
		assertThat(other.createDatabase()).isEqualTo(renamed);
		other.sql(renamed, dump);
		assertIsLifted(other, renamed);
	}

	private void assertIsLifted(MySqlFamilyServer server, String database) {
		assertThat(start(server, database).take(20 * SIZE).incidents()).map(Incident::kind)
			.containsExactly(Kind.STORE_COPIED);
		assertThat(this.fleet.duplicates()).isEmpty();
		this.fleet.stop();
	}

	private Node start(MySqlFamilyServer server, String database) {
		return this.fleet.start(new JdbcBlockStore(
				new DriverDataSource(server.url(database), null, new Properties(), server.user(), server.password())),
				SIZE);
	}

}
