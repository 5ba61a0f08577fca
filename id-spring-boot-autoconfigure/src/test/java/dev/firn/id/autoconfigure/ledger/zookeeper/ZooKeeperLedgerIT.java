package dev.firn.id.autoconfigure.ledger.zookeeper;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.StartRefusedException;
import dev.firn.id.Zone;
import dev.firn.id.autoconfigure.FirnAutoConfiguration;
import dev.firn.id.internal.limits.RecordLimit;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.MemoryLedger;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.ledger.NodeRecordFormat;
import dev.firn.id.ledger.StoredLedgerContract;
import dev.firn.id.servers.Programs;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.framework.api.CompressionProvider;
import org.apache.curator.framework.imps.CuratorFrameworkState;
import org.apache.curator.framework.imps.DefaultACLProvider;
import org.apache.curator.retry.RetryNTimes;
import org.apache.curator.test.InstanceSpec;
import org.apache.curator.test.TestingServer;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.data.ACL;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

/** The client has a namespace of its own, as many applications' clients have. */
class ZooKeeperLedgerIT extends StoredLedgerContract {

	private static TestingServer server;

	private static CuratorFramework client;

	private final String root = "/firn/namespaces/" + this.namespace;

	private final ApplicationContextRunner application = new ApplicationContextRunner()
		.withConfiguration(AutoConfigurations.of(FirnAutoConfiguration.class, ZooKeeperLedgerAutoConfiguration.class))
		.withPropertyValues("firn.node.source=zookeeper", "firn.namespace=" + this.namespace);

	@BeforeAll
	static void startServer() throws Exception {
		server = newServer();
		client = client().build();
		client.start();
		client.create().forPath("/ready");
	}

	@AfterAll
	static void stopServer() throws IOException {
		client.close();
		server.close();
	}

	private static TestingServer newServer() throws Exception {
		return new TestingServer(new InstanceSpec(null, Programs.freePort(), -1, -1, true, -1, -1, -1,
				Map.of("clientPortAddress", "127.0.0.1", "admin.enableServer", "false"), "127.0.0.1"), true);
	}

	private static CuratorFrameworkFactory.Builder client() {
		return CuratorFrameworkFactory.builder()
			.connectString(server.getConnectString())
			.namespace("shop")
			.retryPolicy(new RetryNTimes(3, 100));
	}

	private static String zkCli(String chroot) {
		return Path.of(System.getProperty("java.home"), "bin", "java") + " -XX:TieredStopAtLevel=1 -cp '"
				+ System.getProperty("java.class.path") + "' org.apache.zookeeper.ZooKeeperMain -server "
				+ server.getConnectString() + chroot;
	}

	private void store(String path, String value) {
		try {
			client.create()
				.orSetData()
				.creatingParentsIfNeeded()
				.forPath(this.root + path, value.getBytes(StandardCharsets.US_ASCII));
		}
		catch (Exception ex) {
			throw new IllegalStateException(ex);
		}
	}

	@Override
	protected Ledger ledger() {
		return new ZooKeeperLedger(client, false);
	}

	@Override
	protected void runAsOperator(String statement) {
		Programs.shell(zkCli("") + " " + statement);
	}

	@Override
	protected boolean hasClock() {
		return true;
	}

	@Override
	protected void storeVersion1() {
		store("/layout", LAYOUT_V1);
		store("/nodes/7", RECORD_V1);
	}

	@Override
	protected Dump dump() throws Exception {
		Map<String, String> dumped = new HashMap<>(Map.of("/layout", LAYOUT_V1));
		for (String number : client.getChildren().forPath(this.root + "/nodes")) {
			String path = "/nodes/" + number;
			dumped.put(path, new String(client.getData().forPath(this.root + path), StandardCharsets.US_ASCII));
		}
		return () -> {
			empty();
			dumped.forEach(this::store);
		};
	}

	@Override
	protected void empty() throws Exception {
		client.delete().deletingChildrenIfNeeded().forPath(this.root);
	}

	@Override
	protected void relabelAsVersion2() {
		store("/nodes/7", RECORD_V1.replace("v1", "v2"));
	}

	@Override
	protected void freeByHand() throws IOException {
		Programs.shell(recipe("A freed record") + recipe("In ZooKeeper").replace("zkCli.sh", zkCli("/shop")));
	}

	@Test
	void moreRecordsThanOneReplyCanHoldAreAllRead() throws Exception {
		atOnce(50, (thread) -> {
			for (int number = thread; number < 1100; number += 50) {
				store("/nodes/" + number, NodeRecordFormat.format(new NodeRecord(number, Long.MIN_VALUE, Long.MAX_VALUE,
						"雪".repeat(100), "z".repeat(64), Long.MAX_VALUE, false)));
			}
			return thread;
		});
		assertThat(ledger().records(this.namespace)).hasSize(1100).doesNotHaveDuplicates();
	}

	@ParameterizedTest
	@CsvSource({ "8, version=-, version=-", "07, version=-, version=-", "7, version=\\S+, version=0" })
	void aRecordThatNoWriteCouldMatchIsNamed(String name, String from, String to) {
		store("/nodes/" + name, RECORD_V1.replaceAll(from, to));
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger().records(this.namespace))
			.withMessageContaining("/shop" + this.root + "/nodes/" + name);
	}

	@Test
	void aRecordUnderAnotherNumberIsNotOverwritten() {
		store("/nodes/8", NodeRecordFormat.format(record(7, 1)));
		assertThatExceptionOfType(LedgerException.class)
			.isThrownBy(() -> ledger().compareAndSet(this.namespace, 1, record(8, 2)))
			.withMessageContaining("is the record of number 7");
	}

	@Test
	void aClientThatCompressesWritesPlainText() throws Exception {
		try (CuratorFramework compressing = client().enableCompression().build()) {
			compressing.start();
			Ledger ledger = new ZooKeeperLedger(compressing, false);
			ledger.recordLayout(this.namespace, LAYOUT_V1);
			for (long version = 1; version <= 2; version++) {
				assertThat(ledger.compareAndSet(this.namespace, version - 1, record(7, version))).isTrue();
				assertThat(client.getData().forPath(this.root + "/nodes/7")).asString(StandardCharsets.US_ASCII)
					.isEqualTo(NodeRecordFormat.format(record(7, version)));
			}
			assertThat(client.getData().forPath(this.root + "/layout")).asString(StandardCharsets.US_ASCII)
				.isEqualTo(LAYOUT_V1);
			assertThat(ledger.layout(this.namespace)).contains(LAYOUT_V1);
		}
	}

	@Test
	void whatTheReleaseCompressedOpensThroughAnyClientAndStaysReadableToIt() throws Exception {
		try (CuratorFramework released = client().enableCompression().build()) {
			assertOpensWhatWasWrittenThrough(released, ledger());
		}
	}

	@Test
	void whatTheReleaseCompressedInItsOwnWayOpensThroughThatClient() throws Exception {
		CompressionProvider base64 = new CompressionProvider() {
			@Override
			public byte[] compress(String path, byte[] data) {
				return Base64.getEncoder().encode(data);
			}

			@Override
			public byte[] decompress(String path, byte[] data) {
				return Base64.getDecoder().decode(data);
			}
		};
		try (CuratorFramework released = client().compressionProvider(base64).enableCompression().build()) {
			assertOpensWhatWasWrittenThrough(released, new ZooKeeperLedger(released, false));
		}
	}

	private void assertOpensWhatWasWrittenThrough(CuratorFramework released, Ledger ledger) throws Exception {
		Map<String, String> stored = Map.of("/layout", LAYOUT_V1, "/nodes/7", NodeRecordFormat.format(record(7, 1)));
		released.start();
		for (Map.Entry<String, String> znode : stored.entrySet()) {
			released.create()
				.creatingParentsIfNeeded()
				.forPath(this.root + znode.getKey(), znode.getValue().getBytes(StandardCharsets.US_ASCII));
		}
		assertThat(ledger.records(this.namespace)).containsExactly(record(7, 1));
		generator().ledger(ledger).zone(new Zone("others", 8, 9)).start().close();
		for (Map.Entry<String, String> znode : stored.entrySet()) {
			assertThat(released.getData().forPath(this.root + znode.getKey())).asString(StandardCharsets.US_ASCII)
				.isEqualTo(znode.getValue());
		}
		assertThat(ledger.compareAndSet(this.namespace, 1, record(7, 2))).isTrue();
	}

	/**
	 * Names of seven digits are more than one reply can list, and those of six are not.
	 */
	@Test
	@Tag("clusters")
	void recordsAreReadUpToTheLimitAndNoneBeyondIt() throws Exception {
		fill(this.namespace, 100_000, RecordLimit.MAX);
		assertThat(ledger().records(this.namespace)).hasSize(RecordLimit.MAX);
		fill(this.neighbour, 1_000_000_000, 75_000);
		try (CuratorFramework own = client().retryPolicy(new RetryNTimes(0, 0)).build()) {
			own.start();
			assertThatExceptionOfType(LedgerException.class)
				.isThrownBy(() -> new ZooKeeperLedger(own, false).records(this.neighbour))
				.withMessageContainingAll("75000 znodes", "jute.maxbuffer");
		}
		store("/nodes/0", "not read");
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger().records(this.namespace))
			.withMessage(RecordLimit.exceededIn(this.namespace.name()));
	}

	private static void fill(Namespace namespace, int first, int count) throws Exception {
		String parent = "/firn/namespaces/" + namespace + "/nodes";
		client.create().creatingParentsIfNeeded().forPath(parent);
		for (int from = first; from < first + count; from += 1_000) {
			client.getZookeeperClient()
				.getZooKeeper()
				.multi(IntStream.range(from, from + 1_000)
					.mapToObj((number) -> Op.create("/shop" + parent + "/" + number,
							NodeRecordFormat.format(record(number, 1)).getBytes(StandardCharsets.US_ASCII),
							ZooDefs.Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT))
					.toList());
		}
	}

	@Test
	void aRecordThatCannotBeReadIsNotSkipped() throws Exception {
		storeVersion1();
		client.setACL()
			.withACL(Arrays.asList(new ACL(ZooDefs.Perms.WRITE, ZooDefs.Ids.ANYONE_ID_UNSAFE)))
			.forPath(this.root + "/nodes/7");
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger().records(this.namespace))
			.withMessageContaining("NOAUTH");
	}

	/** Curator asks for ACLs just before it sends a create, which is our moment. */
	@Test
	void aWriteThatCollidesWithItsOwnFirstAttemptSucceeds() {
		try (CuratorFramework retrying = client().aclProvider(new DefaultACLProvider() {
			@Override
			public List<ACL> getAclForPath(String path) {
				if (path.endsWith("/7")) {
					store("/nodes/7", NodeRecordFormat.format(record(7, 1)));
				}
				return super.getAclForPath(path);
			}
		}).build()) {
			retrying.start();
			assertThat(
					new ZooKeeperLedger(retrying, false).compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1)))
				.isTrue();
		}
	}

	@Test
	void anOutageIsAnErrorThatNamesTheServersAndLosesNothing() throws Exception {
		try (TestingServer failing = newServer()) {
			this.application.withPropertyValues("firn.zookeeper.connect-string=" + failing.getConnectString())
				.run((context) -> {
					Ledger ledger = context.getBean(Ledger.class);
					failing.stop();
					assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger.records(this.namespace))
						.withMessageContaining(failing.getConnectString());
					failing.restart();
					await().atMost(Duration.ofMinutes(1))
						.ignoreException(LedgerException.class)
						.until(() -> ledger.records(this.namespace).size() == 1);
				});
		}
	}

	@ParameterizedTest
	@ValueSource(strings = { "zookeeper", "ZooKeeper", "'ZOOKEEPER '" })
	void anApplicationClaimsThroughAConnectStringAndClosesThatClient(String source) {
		AtomicReference<Ledger> bean = new AtomicReference<>();
		this.application
			.withPropertyValues("firn.node.source=" + source,
					"firn.zookeeper.connect-string=" + server.getConnectString() + "/shop")
			.run((context) -> {
				assertThat(context).doesNotHaveBean(CuratorFramework.class);
				assertThat(ledger().record(this.namespace, context.getBean(SnowflakeGenerator.class).status().number()))
					.isPresent();
				bean.set(context.getBean(Ledger.class));
			});
		assertThat(ledger().records(this.namespace)).allMatch(NodeRecord::released);
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> bean.get().time());
	}

	@Test
	void anApplicationsOwnClientIsUsedAndLeftOpen() {
		this.application.withInitializer((context) -> context.getBeanFactory().registerSingleton("curator", client))
			.run((context) -> assertThat(context).hasNotFailed());
		assertThat(client.getState()).isEqualTo(CuratorFrameworkState.STARTED);
		assertThat(ledger().records(this.namespace)).hasSize(1);
	}

	@Test
	void whatIsMissingIsNamedAtTheStart() {
		assertRefused(this.application, "Set firn.zookeeper.connect-string");
		assertRefused(this.application.withBean(CuratorFramework.class, () -> client().build()), "not been started");
		assertRefused(this.application.withClassLoader(new FilteredClassLoader("org.apache.curator")),
				"org.apache.curator:curator-framework");
	}

	@ParameterizedTest
	@ValueSource(strings = { "127.0.0.1:port", "127.0.0.1:99999", "/chroot", "," })
	void aMalformedConnectStringIsRefused(String value) {
		assertRefused(this.application.withPropertyValues("firn.zookeeper.connect-string=" + value),
				"firn.zookeeper.connect-string: '" + value + "' is not a list of servers");
	}

	private static void assertRefused(ApplicationContextRunner runner, String message) {
		runner.run((context) -> assertThat(context).getFailure()
			.rootCause()
			.isInstanceOf(StartRefusedException.class)
			.hasMessageContaining(message));
	}

	@Test
	void aLiveFleetIsNotLeftForAnotherSource(@TempDir Path directory) {
		ApplicationContextRunner withClient = this.application.withBean(CuratorFramework.class, () -> client,
				(bean) -> bean.setDestroyMethodName(""));
		withClient
			.run((old) -> withClient.withPropertyValues("firn.node.source=file", "firn.node.directory=" + directory)
				.run((moved) -> assertThat(moved).getFailure()
					.hasMessageContaining("another ledger, in the store of the source zookeeper")));
	}

	@Test
	void anApplicationsOwnLedgerWins() {
		this.application.withBean(Ledger.class, MemoryLedger::new)
			.run((context) -> assertThat(context).getBean(Ledger.class).isInstanceOf(MemoryLedger.class));
	}

}
