package dev.firn.id.autoconfigure.ledger.redis;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.FirnAutoConfiguration;
import dev.firn.id.internal.limits.RecordLimit;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.MemoryLedger;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.ledger.StoredLedgerContract;
import dev.firn.id.servers.Programs;
import dev.firn.id.servers.RedisServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.data.redis.RedisAutoConfiguration;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.data.redis.connection.RedisClusterConfiguration;
import org.springframework.data.redis.connection.RedisConfiguration;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.mock.env.MockPropertySource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

class RedisLedgerIT extends StoredLedgerContract {

	private static final String RELEASED_ACL = "~firn:* +ping +eval +evalsha +hget +hset +hvals +get +set +time +info "
			+ "+config|get";

	private static RedisServer server;

	private static LettuceConnectionFactory connections;

	private final List<LettuceConnectionFactory> otherConnections = new ArrayList<>();

	private final String nodesKey = "'firn:{" + this.namespace + "}:nodes'";

	private final ApplicationContextRunner application = new ApplicationContextRunner()
		.withConfiguration(AutoConfigurations.of(FirnAutoConfiguration.class, RedisLedgerAutoConfiguration.class))
		.withPropertyValues("firn.node.source=redis", "firn.namespace=" + this.namespace,
				"spring.data.redis.host=127.0.0.1", "spring.data.redis.port=" + server.port());

	@BeforeAll
	static void startServer() {
		RedisServer.assumeInstalled();
		server = RedisServer.start();
		connections = new LettuceConnectionFactory("127.0.0.1", server.port());
		connections.afterPropertiesSet();
	}

	@AfterEach
	void restoreServer() {
		this.otherConnections.forEach(LettuceConnectionFactory::destroy);
		configure("maxmemory-policy noeviction appendfsync always no-appendfsync-on-rewrite no");
	}

	@AfterAll
	static void stopServer() {
		if (server != null) {
			connections.destroy();
			server.close();
		}
	}

	private static void configure(String settings) {
		assertThat(server.cli("CONFIG SET " + settings)).isEqualTo("OK");
	}

	private Ledger ledger(RedisConfiguration configuration) {
		LettuceConnectionFactory factory = new LettuceConnectionFactory(configuration);
		factory.afterPropertiesSet();
		this.otherConnections.add(factory);
		return new RedisLedger(factory);
	}

	/** A ledger with the manual's permissions, less some. */
	private Ledger ledgerWithout(String commands) throws IOException {
		return ledger(userWith(recipe("Redis") + " -" + commands.replace(" ", " -")));
	}

	private static RedisStandaloneConfiguration userWith(String rules) {
		server.allow(rules);
		RedisStandaloneConfiguration configuration = new RedisStandaloneConfiguration("127.0.0.1", server.port());
		configuration.setUsername("app");
		configuration.setPassword("app");
		return configuration;
	}

	private List<String> warningsOfANodeOn(Ledger ledger) {
		try (SnowflakeGenerator ids = generator().ledger(ledger).start()) {
			return ids.status().warnings();
		}
	}

	@Override
	protected Ledger ledger() {
		return new RedisLedger(connections);
	}

	@Override
	protected void runAsOperator(String statement) {
		server.cli(statement);
	}

	@Override
	protected boolean hasClock() {
		return true;
	}

	@Override
	protected void storeVersion1() {
		server.cli("SET 'firn:{" + this.namespace + "}:layout' '" + LAYOUT_V1 + "'");
		server.cli("HSET " + this.nodesKey + " 7 '" + RECORD_V1 + "'");
	}

	@Override
	protected Dump dump() {
		assertThat(server.cli("COPY " + this.nodesKey + " dumped REPLACE")).isEqualTo("1");
		return () -> server.cli("RENAME dumped " + this.nodesKey);
	}

	@Override
	protected void empty() {
		server.cli("FLUSHALL");
		server.cli("SCRIPT FLUSH");
	}

	@Override
	protected void relabelAsVersion2() {
		server.cli("HSET " + this.nodesKey + " 7 '" + RECORD_V1.replace("v1", "v2") + "'");
	}

	@Override
	protected void freeByHand() throws IOException {
		Programs.shell(recipe("A freed record")
				+ recipe("In Redis").replace("redis-cli", "redis-cli -h 127.0.0.1 -p " + server.port()));
	}

	@Test
	void aWriteThatTheClientSendsTwiceSucceedsTwice() {
		assertThat(ledger().compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1))).isTrue();
		assertThat(ledger().compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1))).isTrue();
	}

	@Test
	void aDamagedRecordIsNeitherSkippedNorOverwritten() {
		server.cli("HSET " + this.nodesKey + " 7 ''");
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger().records(this.namespace))
			.withMessageContaining("damaged");
		assertThat(ledger().compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1))).isFalse();
	}

	@ParameterizedTest
	@ValueSource(strings = { "allkeys-lru", "allkeys-lfu", "allkeys-random" })
	void aServerThatMayEvictTheKeysIsRefused(String policy) {
		configure("maxmemory-policy " + policy);
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(() -> generator().start())
			.withMessageContainingAll("claimed. This Redis may evict", "maxmemory-policy is " + policy, "noeviction");
		assertThatExceptionOfType(LedgerException.class)
			.isThrownBy(() -> ledger().compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1)));
		assertThat(server.cli("KEYS '*" + this.namespace + "*'")).isEmpty();
	}

	@Test
	void aServerThatEvictsOnlyExpiringKeysIsAccepted() {
		configure("maxmemory-policy volatile-lru");
		assertThat(warningsOfANodeOn(ledger())).isEmpty();
		assertThat(server.cli("TTL " + this.nodesKey)).isEqualTo("-1");
	}

	@ParameterizedTest
	@ValueSource(strings = { "appendfsync everysec", "appendfsync no", "no-appendfsync-on-rewrite yes" })
	void lazySyncingIsWarnedOf(String setting) {
		configure(setting);
		assertThat(warningsOfANodeOn(ledger())).singleElement().asString().contains("runs with " + setting);
	}

	@Test
	void theManualsPermissionsAreEnoughInAnyDatabase() throws IOException {
		RedisStandaloneConfiguration configuration = userWith(recipe("Redis"));
		configuration.setDatabase(3);
		Ledger ledger = ledger(configuration);
		server.cli("ACL LOG RESET");
		assertThat(warningsOfANodeOn(ledger)).isEmpty();
		assertThat(ledger.records(this.namespace)).hasSize(1);
		assertThat(server.cli("-n 3 HLEN " + this.nodesKey)).isEqualTo("1");
		assertThat(server.cli("ACL LOG")).doesNotContain("lua");
	}

	@Test
	void thePermissionsThatTheReleaseAskedForAreStillEnough() {
		Ledger ledger = ledger(userWith(RELEASED_ACL));
		assertThat(warningsOfANodeOn(ledger)).isEmpty();
		assertThat(ledger.records(this.namespace)).hasSize(1);
		server.cli("HSET " + this.nodesKey + " 2000 '" + RECORD_V1 + "'");
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger.records(this.namespace))
			.withMessageContaining("is the record of number 7");
	}

	@ParameterizedTest
	@CsvSource({ "8, version=-, version=-", "07, version=-, version=-", "7, version=\\S+, version=0",
			"7, version=-, version=-0" })
	void aRecordThatNoWriteCouldMatchIsNamedAndKept(String field, String from, String to) {
		String line = RECORD_V1.replaceAll(from, to);
		server.cli("HSET " + this.nodesKey + " " + field + " '" + line + "'");
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger().records(this.namespace))
			.withMessageContaining("ield " + field + " of firn:{" + this.namespace + "}:nodes");
		for (long expected : new long[] { NodeRecord.ABSENT, -4962768465676381896L }) {
			ledger().compareAndSet(this.namespace, expected, record(Integer.parseInt(field), 1));
		}
		assertThat(server.cli("HGET " + this.nodesKey + " " + field)).isEqualTo(line);
	}

	@Test
	void recordsAreReadUpToTheLimitAndNoneBeyondIt() {
		server.cli("EVAL \"for n = 1, " + RecordLimit.MAX + " do redis.call('HSET', KEYS[1], n, 'v1 number=' .. n .. "
				+ "ARGV[1]) end\" 1 " + this.nodesKey + " '" + RECORD_V1.replace("v1 number=7", "") + "'");
		assertThat(ledger().records(this.namespace)).hasSize(RecordLimit.MAX);
		ledger().compareAndSet(this.namespace, NodeRecord.ABSENT, record(0, 1));
		server.cli("CONFIG RESETSTAT");
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger().records(this.namespace))
			.withMessage(RecordLimit.exceededIn(this.namespace.name()));
		assertThat(server.cli("INFO commandstats")).doesNotContain("hgetall", "hvals");
		server.cli("UNLINK " + this.nodesKey);
	}

	@Test
	void aServerThatHidesItsSyncingIsWarnedOf() throws IOException {
		assertThat(warningsOfANodeOn(ledgerWithout("config|get"))).singleElement()
			.asString()
			.contains("does not tell its appendfsync");
	}

	@Test
	void aServerThatTellsNothingServesWithWarnings() throws IOException {
		assertThat(warningsOfANodeOn(ledgerWithout("info config|get"))).satisfiesExactly(
				(warning) -> assertThat(warning).contains("does not tell its maxmemory-policy"),
				(warning) -> assertThat(warning).contains("does not tell its appendonly"));
	}

	@Test
	void aServerThatRefusesInfoIsJudgedByConfig() throws IOException {
		assertThat(warningsOfANodeOn(ledgerWithout("info"))).isEmpty();
		assertRefusedWhileItEvicts(ledgerWithout("info"));
	}

	@Test
	void aServerThatRefusesInfoAndTimeInScriptsIsAskedOutsideThem() throws IOException {
		server.cli("SCRIPT FLUSH");
		LettuceConnectionFactory factory = new RestrictedScripts(userWith(recipe("Redis") + " -config|get"));
		this.otherConnections.add(factory);
		assertThat(warningsOfANodeOn(new RedisLedger(factory))).singleElement()
			.asString()
			.contains("does not tell its appendfsync");
		assertRefusedWhileItEvicts(new RedisLedger(factory));
	}

	private void assertRefusedWhileItEvicts(Ledger ledger) {
		configure("maxmemory-policy allkeys-lru");
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(() -> generator().ledger(ledger).start())
			.withMessageContaining("maxmemory-policy is allkeys-lru");
		configure("maxmemory-policy noeviction");
		assertThat(ledger.compareAndSet(this.namespace, NodeRecord.ABSENT, record(2000, 1))).isTrue();
	}

	@Test
	void aPolicyThatChangesUnderANodeStopsItsNextWrite() {
		Ledger ledger = ledger();
		ledger.compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1));
		configure("maxmemory-policy allkeys-lru");
		assertThatExceptionOfType(LedgerException.class)
			.isThrownBy(() -> ledger.compareAndSet(this.namespace, 1, record(7, 2)))
			.withMessageContaining("maxmemory-policy is allkeys-lru");
	}

	@Test
	void aCrashLosesNoConfirmedWrite() {
		try (RedisServer crashing = RedisServer.start()) {
			Ledger ledger = ledger(new RedisStandaloneConfiguration("127.0.0.1", crashing.port()));
			ledger.compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1));
			crashing.stop();
			crashing.startAgain();
			assertThat(ledger.compareAndSet(this.namespace, 1, record(7, 2))).isTrue();
		}
	}

	@Test
	void aClusterWithoutPersistenceServesWithAWarning() {
		try (RedisServer cluster = RedisServer.start("cluster-enabled yes", "cluster-port " + Programs.freePort(),
				"cluster-announce-ip 127.0.0.1", "appendonly no")) {
			cluster.cli("CLUSTER ADDSLOTSRANGE 0 16383");
			await().atMost(Duration.ofMinutes(1)).until(() -> cluster.cli("CLUSTER INFO").contains("cluster_state:ok"));
			RedisClusterConfiguration configuration = new RedisClusterConfiguration(
					List.of("127.0.0.1:" + cluster.port()));
			Ledger ledger = ledger(configuration);
			assertThat(warningsOfANodeOn(ledger)).singleElement().asString().contains("runs with appendonly no");
			// Keys of two slots would get CROSSSLOT.
			assertThat(cluster.cli(ledger.resetStatement(this.namespace))).isEqualTo("2");
			cluster.cli("CONFIG SET appendonly yes");
			assertThat(warningsOfANodeOn(ledger(configuration))).isEmpty();
		}
	}

	@ParameterizedTest
	@ValueSource(strings = { "redis", "REDIS", "Redis ", "\"redis\"" })
	void anApplicationClaimsOnItsOwnConnectionAndReleasesBeforeThatCloses(String source) {
		this.application.withConfiguration(AutoConfigurations.of(RedisAutoConfiguration.class))
			.withInitializer((context) -> context.getEnvironment()
				.getPropertySources()
				.addFirst(new MockPropertySource().withProperty("firn.node.source", source)))
			.run((context) -> assertThat(ledger().records(this.namespace)).singleElement()
				.extracting(NodeRecord::number, NodeRecord::released)
				.containsExactly(context.getBean(SnowflakeGenerator.class).status().number(), false));
		assertThat(ledger().records(this.namespace)).allMatch(NodeRecord::released);
	}

	@Test
	void withoutAConnectionFactoryTheStartNamesTheStarter() {
		for (ApplicationContextRunner runner : List.of(this.application,
				this.application.withClassLoader(new FilteredClassLoader("org.springframework.data.redis")))) {
			runner.run((context) -> assertThat(context).getFailure()
				.rootCause()
				.isInstanceOf(StartRefusedException.class)
				.hasMessageContainingAll("firn.node.source", "spring-boot-starter-data-redis"));
		}
	}

	@Test
	void redisIsLeftAloneUnlessItIsTheLedger() {
		for (ApplicationContextRunner runner : List.of(this.application.withPropertyValues("firn.enabled=false"),
				this.application.withBean(Ledger.class, MemoryLedger::new), this.application
					.withPropertyValues("firn.node.source=auto", "firn.node.number=1", "firn.clock.startup-wait=0"))) {
			runner.run((context) -> assertThat(context).hasNotFailed().doesNotHaveBean("firnRedisLedger"));
		}
	}

}
