package dev.firn.id.autoconfigure.ledger.zookeeper;

import java.net.InetSocketAddress;
import java.util.List;

import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.FirnAutoConfiguration;
import dev.firn.id.autoconfigure.LedgerSource;
import dev.firn.id.autoconfigure.node.LedgerReader;
import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.Ledger;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.framework.imps.CuratorFrameworkState;
import org.apache.curator.retry.RetryNTimes;
import org.apache.zookeeper.client.ConnectStringParser;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;

/** Keeps the ledger in ZooKeeper when {@code firn.node.source} says so. */
@AutoConfiguration(after = FirnAutoConfiguration.class)
@ConditionalOnClass(CuratorFramework.class)
@ConditionalOnBean(FirnAutoConfiguration.class)
@EnableConfigurationProperties(ZooKeeperLedgerProperties.class)
public final class ZooKeeperLedgerAutoConfiguration {

	ZooKeeperLedgerAutoConfiguration() {
	}

	@Bean
	LedgerReader firnZooKeeperLedgerReader(ObjectProvider<CuratorFramework> clients) {
		return new LedgerReader("zookeeper", () -> {
			CuratorFramework client = clients.getIfUnique();
			return (client != null) ? new ZooKeeperLedger(client, false)::records : null;
		});
	}

	@Bean
	@LedgerSource("zookeeper")
	@ConditionalOnMissingBean(Ledger.class)
	ZooKeeperLedger firnZooKeeperLedger(ZooKeeperLedgerProperties properties,
			ObjectProvider<CuratorFramework> clients) {
		String connectString = properties.connectString();
		if (connectString != null && !connectString.isBlank()) {
			return new ZooKeeperLedger(connect(connectString.strip()), true);
		}
		CuratorFramework client = clients.getIfUnique();
		if (client == null) {
			throw new StartRefusedException(
					"firn.node.source: 'zookeeper' needs a connect string or one CuratorFramework bean, and there are "
							+ clients.stream().count() + ".",
					"Set firn.zookeeper.connect-string, or define that bean. Of several, mark one @Primary.")
				.about("firn.node.source");
		}
		if (client.getState() != CuratorFrameworkState.STARTED) {
			throw new StartRefusedException("firn.node.source: the CuratorFramework bean has not been started.",
					"Declare it with @Bean(initMethod = \"start\"), or set firn.zookeeper.connect-string.")
				.about("firn.node.source");
		}
		return new ZooKeeperLedger(client, false);
	}

	/** The client is no bean, so the application's own is never mistaken for it. */
	private static CuratorFramework connect(String connectString) {
		if (!isWellFormed(connectString)) {
			throw new StartRefusedException(
					"firn.zookeeper.connect-string: '" + Text.brief(connectString) + "' is not a list of servers.",
					"Write it as zk1:2181,zk2:2181, followed by /path if you use a chroot.")
				.about("firn.zookeeper.connect-string");
		}
		// The generator has its own retries. The session's length bounds how long a
		// silent server goes unnoticed.
		CuratorFramework client = CuratorFrameworkFactory.builder()
			.connectString(connectString)
			.ensembleTracker(false)
			.connectionTimeoutMs(3_000)
			.sessionTimeoutMs(15_000)
			.retryPolicy(new RetryNTimes(0, 0))
			.build();
		client.start();
		return client;
	}

	/** Curator would only log a bad string, and then time out. */
	private static boolean isWellFormed(String connectString) {
		try {
			List<InetSocketAddress> servers = new ConnectStringParser(connectString).getServerAddresses();
			return !servers.isEmpty() && servers.stream().allMatch((it) -> it.getHostString().matches("\\S+"));
		}
		catch (IllegalArgumentException ex) {
			return false;
		}
	}

}
