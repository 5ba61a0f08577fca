package dev.firn.id.autoconfigure.ledger.zookeeper;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

import dev.firn.id.ledger.LiveFleet;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.servers.Programs;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.test.InstanceSpec;
import org.apache.curator.test.TestingCluster;
import org.apache.zookeeper.client.FourLetterWordMain;
import org.apache.zookeeper.common.X509Exception;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import org.springframework.beans.factory.support.StaticListableBeanFactory;

/** Three servers, and the client that Firn opens for a connect string. */
@Tag("clusters")
class ZooKeeperEnsembleTests {

	private static final String LOOPBACK = "127.0.0.1";

	private final List<InstanceSpec> members = IntStream.rangeClosed(1, 3)
		.mapToObj((id) -> new InstanceSpec(null, Programs.freePort(), Programs.freePort(), Programs.freePort(), true,
				id, -1, -1, Map.of("clientPortAddress", LOOPBACK, "admin.enableServer", "false"), LOOPBACK))
		.toList();

	@Test
	void nodesOutliveAFollowerAndThenTheLeader() throws Exception {
		try (TestingCluster ensemble = new TestingCluster(this.members)) {
			ensemble.start();
			try (ZooKeeperLedger ledger = new ZooKeeperLedgerAutoConfiguration().firnZooKeeperLedger(
					new ZooKeeperLedgerProperties(ensemble.getConnectString()),
					new StaticListableBeanFactory().getBeanProvider(CuratorFramework.class));
					LiveFleet fleet = new LiveFleet(ledger, new Namespace("orders"))) {
				fleet.workUntil(this::isWhole);
				fleet.startNode();
				fleet.startNode();
				for (String mode : List.of("follower", "leader")) {
					fleet.workUntil(this::isWhole);
					InstanceSpec lost = inMode(mode).get(0);
					ensemble.killServer(lost);
					fleet.assertRenewalsGoOn();
					fleet.startNode();
					ensemble.restartServer(lost);
				}
				fleet.assertRenewalsGoOn();
			}
		}
	}

	private boolean isWhole() {
		return inMode("leader").size() == 1 && inMode("follower").size() == 2;
	}

	private List<InstanceSpec> inMode(String mode) {
		return this.members.stream().filter((member) -> {
			try {
				return FourLetterWordMain.send4LetterWord(LOOPBACK, member.getPort(), "srvr").contains("Mode: " + mode);
			}
			catch (IOException | X509Exception.SSLContextException ex) {
				return false;
			}
		}).toList();
	}

}
