package dev.firn.id.autoconfigure;

import java.util.Map;

import dev.firn.id.autoconfigure.ledger.redis.RedisLedgerAutoConfiguration;
import dev.firn.id.autoconfigure.ledger.zookeeper.ZooKeeperLedgerAutoConfiguration;
import dev.firn.id.servers.PostgresServer;
import dev.firn.id.servers.RedisServer;
import org.apache.curator.test.InstanceSpec;
import org.apache.curator.test.TestingServer;
import org.junit.jupiter.api.Test;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.data.redis.RedisAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import static org.assertj.core.api.Assertions.assertThat;

/** Named generators on each kind of shared store. */
class NamedGeneratorStoresIT {

	@Test
	void postgres() {
		PostgresServer.assumeInstalled();
		try (PostgresServer server = PostgresServer.start()) {
			nodesShareTwoNumbers(Applications.withDatabase("spring.datasource.url=" + server.url(),
					"spring.datasource.username=" + server.user(), "spring.datasource.hikari.maximum-pool-size=1"));
		}
	}

	@Test
	void redis() {
		RedisServer.assumeInstalled();
		try (RedisServer server = RedisServer.start()) {
			nodesShareTwoNumbers(Applications
				.firn("firn.node.source=redis", "spring.data.redis.host=127.0.0.1",
						"spring.data.redis.port=" + server.port())
				.withConfiguration(
						AutoConfigurations.of(RedisAutoConfiguration.class, RedisLedgerAutoConfiguration.class)));
		}
	}

	@Test
	void zooKeeper() throws Exception {
		InstanceSpec loopback = new InstanceSpec(null, -1, -1, -1, true, -1, -1, -1,
				Map.of("clientPortAddress", "127.0.0.1", "admin.enableServer", "false"), "127.0.0.1");
		try (TestingServer server = new TestingServer(loopback, true)) {
			nodesShareTwoNumbers(Applications
				.firn("firn.node.source=zookeeper", "firn.zookeeper.connect-string=" + server.getConnectString())
				.withConfiguration(AutoConfigurations.of(ZooKeeperLedgerAutoConfiguration.class)));
		}
	}

	/** The third node finds a number only if the second has released its own. */
	private static void nodesShareTwoNumbers(ApplicationContextRunner application) {
		ApplicationContextRunner node = application.withPropertyValues("firn.generators.web.layout.node-bits=1");
		node.run((first) -> {
			first.stop();
			first.start();
			int other = 1 - NamedGeneratorTests.named(first, "web").status().number();
			for (int i = 0; i < 2; i++) {
				node.run((next) -> assertThat(NamedGeneratorTests.named(next, "web").status().number())
					.isEqualTo(other));
			}
		});
	}

}
