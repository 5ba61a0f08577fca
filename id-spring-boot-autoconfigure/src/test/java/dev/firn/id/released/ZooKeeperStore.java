package dev.firn.id.released;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.function.Consumer;

import dev.firn.id.ledger.Ledger;
import dev.firn.id.servers.Programs;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryNTimes;
import org.apache.curator.test.InstanceSpec;
import org.apache.curator.test.TestingServer;

import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/** A ZooKeeper, whose dump has a line for each znode: its path, and any data. */
final class ZooKeeperStore implements Store {

	private static final String LOOPBACK = "127.0.0.1";

	private final TestingServer server;

	private final CuratorFramework client;

	ZooKeeperStore() throws Exception {
		Map<String, Object> settings = Map.of("clientPortAddress", LOOPBACK, "admin.enableServer", "false");
		this.server = new TestingServer(
				new InstanceSpec(null, Programs.freePort(), -1, -1, true, -1, -1, -1, settings, LOOPBACK), true);
		this.client = CuratorFrameworkFactory.newClient(this.server.getConnectString(), new RetryNTimes(3, 100));
		this.client.start();
	}

	@Override
	public String fixture() {
		return "zookeeper.txt";
	}

	@Override
	public void load(String dump) throws Exception {
		for (String line : dump.lines().toList()) {
			String[] znode = line.split(" ", 2);
			this.client.create()
				.forPath(znode[0], ((znode.length > 1) ? znode[1] : "").getBytes(StandardCharsets.UTF_8));
		}
	}

	@Override
	public void withLedger(Consumer<Ledger> use) {
		Starter.withLedger(new ApplicationContextRunner()
			.withPropertyValues("firn.zookeeper.connect-string=" + this.server.getConnectString()), "zookeeper", use);
	}

	@Override
	public void close() {
		this.client.close();
		try {
			this.server.close();
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

}
