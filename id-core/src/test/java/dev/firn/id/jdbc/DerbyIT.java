package dev.firn.id.jdbc;

import java.net.InetAddress;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;

import dev.firn.id.servers.Disguise;
import dev.firn.id.servers.Engine;
import dev.firn.id.servers.Programs;
import org.apache.derby.drda.NetworkServerControl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

class DerbyIT extends StandardSqlContract.WithoutUsers {

	@TempDir
	static Path directory;

	DerbyIT() {
		super(Engine.DERBY, directory, "standard");
	}

	@Test
	void aRestartLosesNoConfirmedWrite() throws SQLException {
		assertDurableAcrossARestart();
	}

	@Test
	void memoryIsNeverTakenForDurable() {
		assertInMemory("jdbc:derby:memory:one;create=true", true);
	}

	@Test
	void theModeWithoutSyncsIsWarnedOf() {
		System.setProperty("derby.system.durability", "test");
		try {
			assertThat(warningsAfterAWrite()).singleElement().asString().contains("derby.system.durability=test");
		}
		finally {
			System.clearProperty("derby.system.durability");
		}
	}

	@Test
	void aServerTellsNeitherItsTimeNorItsDurability() throws Exception {
		int port = Programs.freePort();
		NetworkServerControl server = new NetworkServerControl(InetAddress.getLoopbackAddress(), port);
		server.start(null);
		try {
			await().atMost(Duration.ofMinutes(1)).ignoreExceptions().untilAsserted(server::ping);
			String address = "jdbc:derby://127.0.0.1:" + port + "/";
			this.url = this.url.replace("jdbc:derby:", address);
			assertServesKnowingNeitherTimeNorDurability();
			assertInMemory(address + "memory:one;create=true", false);
		}
		finally {
			disconnect();
			server.shutdown();
		}
	}

	@Test
	void anUnknownDatabaseWithNoTimeZonesAndNoNetworkTimeOutServesWithWarnings() {
		this.url = Disguise.url("Acme SQL", this.url);
		assertServesKnowingNeitherTimeNorDurability();
	}

	private void assertServesKnowingNeitherTimeNorDurability() {
		this.pool = pool((config) -> config.setMaximumPoolSize(1));
		assertThat(warningsAfterAWrite()).satisfiesExactly(
				(first) -> assertThat(first).contains("cannot tell whether a commit survives"),
				(second) -> assertThat(second).contains("does not tell its time"));
		assertServes(ledger());
	}

}
