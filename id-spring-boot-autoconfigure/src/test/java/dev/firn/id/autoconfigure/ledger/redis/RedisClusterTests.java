package dev.firn.id.autoconfigure.ledger.redis;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LiveFleet;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.ledger.StoredLedgerContract;
import dev.firn.id.servers.Programs;
import dev.firn.id.servers.RedisServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.data.redis.RedisAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

/** Three primaries, and a replica of the one with the keys. The ACL is the manual's. */
@Tag("clusters")
class RedisClusterTests {

	private static final Namespace NAMESPACE = new Namespace("orders");

	private static final Namespace IN_SLOT_0 = new Namespace("shop1395");

	private final List<RedisServer> members = new ArrayList<>();

	private RedisServer owner;

	private RedisServer bystander;

	private RedisServer replica;

	@BeforeEach
	void startCluster() throws IOException {
		RedisServer.assumeInstalled();
		this.owner = join("2 16383");
		this.bystander = join("0 0");
		join("1 1");
		this.replica = join("");
		String ownerId = this.owner.cli("CLUSTER MYID");
		await().atMost(Duration.ofMinutes(2))
			.until(() -> this.replica.cli("CLUSTER REPLICATE " + ownerId).equals("OK"));
		await().atMost(Duration.ofMinutes(2)).until(this::isWhole);
	}

	private RedisServer join(String slots) throws IOException {
		int bus = Programs.freePort();
		RedisServer member = RedisServer.start("cluster-enabled yes", "cluster-port " + bus,
				"cluster-announce-ip 127.0.0.1", "cluster-node-timeout 2500", "cluster-require-full-coverage no",
				"cluster-replica-validity-factor 0", "repl-diskless-sync-delay 0",
				// Only the test decides when the replica may take over.
				"cluster-replica-no-failover yes");
		member.allow(StoredLedgerContract.codeUnder("Redis"));
		member.cli("CLUSTER SET-CONFIG-EPOCH " + (this.members.size() + 1));
		if (!slots.isEmpty()) {
			member.cli("CLUSTER ADDSLOTSRANGE " + slots);
		}
		this.members.forEach((other) -> other.cli("CLUSTER MEET 127.0.0.1 " + member.port() + " " + bus));
		this.members.add(member);
		return member;
	}

	private boolean isWhole() {
		return this.replica.cli("INFO replication").contains("master_link_status:up") && this.members.stream()
			.allMatch((member) -> member.cli("CLUSTER INFO").contains("cluster_state:ok")
					&& member.cli("CLUSTER NODES").matches("(?s)(?!.*(fail\\b|disconnected)).*slave.*"));
	}

	@AfterEach
	void stopCluster() {
		this.members.forEach(RedisServer::close);
	}

	@Test
	void nodesOutliveABystanderAndThenTheirOwnServer() {
		new ApplicationContextRunner().withConfiguration(AutoConfigurations.of(RedisAutoConfiguration.class))
			.withPropertyValues("spring.data.redis.cluster.nodes=127.0.0.1:" + this.owner.port(),
					"spring.data.redis.username=app", "spring.data.redis.password=app",
					"spring.data.redis.lettuce.cluster.refresh.period=1s")
			.run((context) -> {
				LettuceConnectionFactory connections = context.getBean(LettuceConnectionFactory.class);
				// First, before the servers have the original scripts.
				LettuceConnectionFactory restricted = new RestrictedScripts(connections.getClusterConfiguration());
				try {
					assertOnlyANamespacesOwnServerIsAsked(restricted);
				}
				finally {
					restricted.destroy();
				}
				assertOnlyANamespacesOwnServerIsAsked(connections);
				try (LiveFleet fleet = new LiveFleet(new RedisLedger(connections), NAMESPACE)) {
					fleet.startNode();
					fleet.startNode();
					loseABystander(fleet, connections);
					loseTheOwner(fleet);
				}
			});
	}

	/** With two namespaces, since a command with no key may reach one server by luck. */
	private void assertOnlyANamespacesOwnServerIsAsked(RedisConnectionFactory connections) {
		Map.of(NAMESPACE, this.owner, IN_SLOT_0, this.bystander).forEach((namespace, server) -> {
			this.members.forEach((member) -> member.cli("CONFIG RESETSTAT"));
			Ledger ledger = new RedisLedger(connections);
			long before = System.currentTimeMillis();
			assertThat(ledger.time(namespace).orElseThrow()).isBetween(before - 50, System.currentTimeMillis() + 50);
			assertThat(membersThatRan("time")).containsExactly(server);
			ledger.compareAndSet(namespace, NodeRecord.ABSENT, new NodeRecord(0, 1, 0, "", null, 0, true));
			assertThat(ledger.warnings()).isEmpty();
			assertThat(membersThatRan("config|get")).containsExactly(server);
		});
	}

	private List<RedisServer> membersThatRan(String command) {
		return this.members.stream()
			.filter((member) -> member.cli("INFO commandstats").contains("cmdstat_" + command + ":"))
			.toList();
	}

	private void loseABystander(LiveFleet fleet, RedisConnectionFactory connections) throws Exception {
		this.bystander.stop();
		Ledger ledger = new RedisLedger(connections);
		ledger.compareAndSet(NAMESPACE, -1, new NodeRecord(0, 1, 0, "", null, 0, true));
		assertThat(ledger.warnings()).isEmpty();
		fleet.startNode();
		fleet.assertRenewalsGoOn();
		// A failover needs the votes of two primaries.
		this.bystander.startAgain();
		this.bystander.allow(StoredLedgerContract.codeUnder("Redis"));
		fleet.workUntil(this::isWhole);
	}

	private void loseTheOwner(LiveFleet fleet) throws InterruptedException {
		// The replica gets every confirmed write, so any incident would be a false one.
		this.owner.cli("CLIENT PAUSE 600000 WRITE");
		fleet.workUntil(() -> offsetOf(this.replica).equals(offsetOf(this.owner)));
		this.owner.stop();
		this.replica.cli("CONFIG SET cluster-replica-no-failover no");
		fleet.workUntil(() -> this.replica.cli("ROLE").startsWith("master"));
		fleet.assertRenewalsGoOn();
		fleet.startNode();
		fleet.assertRenewalsGoOn();
	}

	private static String offsetOf(RedisServer member) {
		return member.cli("INFO replication | grep master_repl_offset");
	}

}
