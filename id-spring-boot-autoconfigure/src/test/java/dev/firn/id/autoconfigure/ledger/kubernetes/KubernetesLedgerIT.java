package dev.firn.id.autoconfigure.ledger.kubernetes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import dev.firn.id.IdLayout;
import dev.firn.id.ManualClock;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.FirnAutoConfiguration;
import dev.firn.id.incident.Incident;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.ManualFleet;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.ledger.NodeRecordFormat;
import dev.firn.id.ledger.StoredLedgerContract;
import dev.firn.id.servers.KubernetesServer;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseBuilder;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseList;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.dsl.NonNamespaceOperation;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.Interceptor;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

/** Every ledger here runs as the manual's service account, under the manual's Role. */
class KubernetesLedgerIT extends StoredLedgerContract {

	private static final Path MANUAL = Path.of("../docs/ledgers.md");

	private static final Path GUIDE = Path.of("../docs/production.md");

	private static final String PLACE = "shop";

	private static final String DEFAULT_SET = "firn-default-37a8eec1ce19687d";

	private static KubernetesServer server;

	private static String token;

	private static KubernetesClient client;

	private static KubernetesClient operator;

	private final LeaseSet set = LeaseSet.of(this.namespace);

	private final ApplicationContextRunner application = new ApplicationContextRunner()
		.withConfiguration(AutoConfigurations.of(FirnAutoConfiguration.class, KubernetesLedgerAutoConfiguration.class))
		.withPropertyValues("firn.node.source=kubernetes", "firn.namespace=" + this.namespace);

	@BeforeAll
	static void startServer() throws Exception {
		server = KubernetesServer.startOrSkip();
		server.operate("""
				kubectl create namespace shop
				kubectl config set-context --current --namespace=shop
				kubectl create serviceaccount operator
				kubectl create clusterrolebinding operator --clusterrole=cluster-admin --serviceaccount=shop:operator
				""");
		server.apply(manual("kind: Role\n"), "");
		token = server.token(PLACE, "orders");
		client = clientWith(token).build();
		operator = clientWith(server.token(PLACE, "operator")).build();
	}

	@AfterAll
	static void stopServer() {
		if (server != null) {
			server.closeWithEtcd();
			client.close();
			operator.close();
		}
	}

	private static KubernetesClientBuilder clientWith(String token) {
		return new KubernetesClientBuilder().withConfig(new ConfigBuilder(Config.empty()).withMasterUrl(server.url())
			.withCaCertFile(server.certificate().toString())
			.withOauthToken(token)
			.withNamespace(PLACE)
			.build());
	}

	private static String manual(String text) throws IOException {
		return KubernetesServer.blockOf(MANUAL, text);
	}

	private static String guide(String text) throws IOException {
		return KubernetesServer.blockOf(GUIDE, text);
	}

	private static Ledger ledgerOn(KubernetesClient client) {
		return new KubernetesLedger(client, false, PLACE, Clock.systemUTC());
	}

	private static NonNamespaceOperation<Lease, LeaseList, Resource<Lease>> leases() {
		return operator.leases().inNamespace(PLACE);
	}

	private static Lease lease(String name, Map<String, String> labels, Map<String, String> annotations) {
		return new LeaseBuilder().withNewMetadata()
			.withName(name)
			.withLabels(labels)
			.withAnnotations(annotations)
			.endMetadata()
			.build();
	}

	private void store(String suffix, String line) {
		Lease lease = lease(this.set.label() + "-" + suffix, Map.of("firn.dev/ledger", this.set.label()),
				Map.of("firn.dev/record", line));
		leases().resource(lease).createOr((existing) -> existing.update());
	}

	@Override
	protected Ledger ledger() {
		return ledgerOn(client);
	}

	@Override
	protected void runAsOperator(String statement) {
		server.operate(statement);
	}

	@Override
	protected boolean hasClock() {
		return true;
	}

	@Override
	protected void storeVersion1() {
		store("layout", LAYOUT_V1);
		store("7", RECORD_V1);
	}

	@Override
	protected void relabelAsVersion2() {
		store("7", RECORD_V1.replace("v1", "v2"));
	}

	@Override
	protected void freeByHand() throws IOException {
		server.operate(recipe("A freed record") + manual("annotate").replace(DEFAULT_SET, this.set.label()));
	}

	@Override
	protected Dump dump() {
		List<Lease> dumped = leases().withLabelSelector(this.set.selector()).list().getItems();
		return () -> {
			empty();
			dumped.stream()
				.map(Lease::getMetadata)
				.forEach((it) -> leases().resource(lease(it.getName(), it.getLabels(), it.getAnnotations())).create());
		};
	}

	@Override
	protected void empty() {
		leases().withLabelSelector(this.set.selector()).delete();
	}

	@Test
	void theManualListsAndResetsTheDefaultNamespace() throws IOException {
		Namespace usual = new Namespace("default");
		ledger().recordLayout(usual, LAYOUT_V1);
		ledger().compareAndSet(usual, NodeRecord.ABSENT, NodeRecordFormat.parse(RECORD_V1));
		assertThat(server.operate(manual("kubectl get")).replaceAll(" +", " "))
			.contains(DEFAULT_SET + "-layout " + LAYOUT_V1, DEFAULT_SET + "-7 " + RECORD_V1);
		server.operate(manual("kubectl delete"));
		assertThat(ledger().records(usual)).isEmpty();
		assertThat(ledger().layout(usual)).isEmpty();
	}

	@Test
	void theServerAcceptsEveryManifestOfTheManual() throws IOException {
		assertThat(Files.readAllLines(MANUAL)).filteredOn("```yaml"::equals).hasSize(1);
		assertThat(Files.readAllLines(GUIDE)).filteredOn("```yaml"::equals).hasSize(3);
		String zoned = guide("kind: Deployment") + guide("FIRN_NODE_ZONE").replace("env:\n", "").indent(10);
		String stateful = guide("kind: StatefulSet");
		assertThat(server.apply(zoned + "---\n" + stateful, "--dry-run=server --validate=strict -o yaml"))
			.contains("kind: Deployment", "name: FIRN_NODE_ZONE", "kind: StatefulSet");
		StatefulSet pods = operator.getKubernetesSerialization().unmarshal(stateful, StatefulSet.class);
		assertThat(pods.getSpec().getTemplate().getSpec().getSecurityContext().getFsGroup()).isPositive();
	}

	@Test
	void theRoleHasNoVerbToSpare() throws IOException {
		List<String> verbs = operator.rbac().roles().withName("firn").get().getRules().get(0).getVerbs();
		assertThat(verbs).isNotEmpty();
		for (String verb : verbs) {
			String account = "without-" + verb;
			String rest = verbs.stream().filter((other) -> !other.equals(verb)).toList().toString();
			server.apply(manual("kind: Role\n").replace(verbs.toString(), rest)
				.replaceAll("name: (orders-firn|orders|firn)", "name: " + account), "");
			try (KubernetesClient lacking = clientWith(server.token(PLACE, account)).build()) {
				Ledger ledger = ledgerOn(lacking);
				Namespace own = new Namespace(account);
				assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> {
					ledger.records(own);
					ledger.compareAndSet(own, NodeRecord.ABSENT, record(7, 1));
					ledger.compareAndSet(own, 1, record(7, 2));
				}).withMessageContainingAll("cannot " + verb + " resource", "needs a Role in the namespace 'shop'");
			}
		}
	}

	@Test
	void aLeaseDeletedJustBeforeTheWriteStaysDeleted() {
		assertThat(writeAfter(this::empty)).isFalse();
		assertThat(ledger().records(this.namespace)).isEmpty();
	}

	@Test
	void aLeaseMadeAnewJustBeforeTheWriteIsKept() {
		assertThat(writeAfter(() -> {
			empty();
			store("7", NodeRecordFormat.format(record(7, 3)));
		})).isFalse();
		assertThat(ledger().records(this.namespace)).containsExactly(record(7, 3));
	}

	@Test
	void anotherToolsLabelNeitherFailsAWriteNorIsLost() {
		assertThat(writeAfter(() -> server.operate("kubectl label lease " + this.set.node(7) + " backup=yes")))
			.isTrue();
		assertThat(leases().withName(this.set.node(7)).get().getMetadata().getLabels()).containsEntry("backup", "yes");
	}

	@Test
	void aRenewalIsOneRequest() {
		List<String> methods = new CopyOnWriteArrayList<>();
		try (KubernetesClient watched = clientThatTells(methods::add)) {
			Ledger ledger = ledgerOn(watched);
			ledger.compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1));
			methods.clear();
			assertThat(ledger.compareAndSet(this.namespace, 1, record(7, 2))).isTrue();
			assertThat(ledger.compareAndSet(this.namespace, 2, record(7, 3))).isTrue();
		}
		assertThat(methods).containsExactly("PATCH", "PATCH");
	}

	@Test
	void aQuietHeartbeatListsOnlyFromTheServersCache() {
		List<String> lists = new CopyOnWriteArrayList<>();
		ManualClock clock = new ManualClock(Instant.now());
		try (KubernetesClient watched = clientThatShows(
				(request) -> lists.add(String.valueOf(request.uri().getQuery())));
				SnowflakeGenerator ids = generator().ledger(ledgerOn(watched))
					.clock(clock)
					.maxSkew(Duration.ofHours(1))
					.start()) {
			Instant granted = ids.status().grantedUntil();
			lists.clear();
			clock.advance(Duration.ofSeconds(21));
			assertThat(ids.status().grantedUntil()).isAfter(granted);
			assertThat(lists).filteredOn((query) -> query.contains("labelSelector"))
				.isNotEmpty()
				.allMatch((query) -> query.endsWith("resourceVersion=0"));
		}
	}

	@Test
	void aRenewalNoticesWhatWasDoneToItsLeaseSinceTheLast() {
		Ledger ledger = ledger();
		for (int number = 1; number <= 3; number++) {
			ledger.compareAndSet(this.namespace, NodeRecord.ABSENT, record(number, 1));
		}
		store("1", NodeRecordFormat.format(record(1, 5)));
		assertThat(ledger.compareAndSet(this.namespace, 1, record(1, 2))).isFalse();
		leases().withName(this.set.node(2)).delete();
		assertThat(ledger.compareAndSet(this.namespace, 1, record(2, 2))).isFalse();
		server.operate("kubectl label lease " + this.set.node(3) + " firn.dev/ledger-");
		assertThatExceptionOfType(LedgerException.class)
			.isThrownBy(() -> ledger.compareAndSet(this.namespace, 1, record(3, 2)))
			.withMessageContaining("lacks the label");
		assertThat(ledger.records(this.namespace)).containsExactly(record(1, 5));
	}

	/** Replaces a record, with something done between the ledger's read and its write. */
	private boolean writeAfter(Runnable meanwhile) {
		store("7", NodeRecordFormat.format(record(7, 1)));
		try (KubernetesClient slow = clientThatTells((method) -> {
			if (!method.equals("GET")) {
				meanwhile.run();
			}
		})) {
			return ledgerOn(slow).compareAndSet(this.namespace, 1, record(7, 2));
		}
	}

	/** The listener is told the method of each request, just before it is sent. */
	private static KubernetesClient clientThatTells(Consumer<String> listener) {
		return clientThatShows((request) -> listener.accept(request.method()));
	}

	private static KubernetesClient clientThatShows(Consumer<HttpRequest> listener) {
		Interceptor telling = new Interceptor() {

			@Override
			public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
				listener.accept(request);
			}

		};
		return clientWith(token).withHttpClientBuilderConsumer((http) -> http.addOrReplaceInterceptor("tell", telling))
			.build();
	}

	@Test
	void aPolicyThatRefusesAWriteIsNotTakenForALostRace() {
		server
			.apply("""
					apiVersion: admissionregistration.k8s.io/v1
					kind: ValidatingAdmissionPolicy
					metadata: { name: frozen }
					spec:
					  matchConstraints:
					    resourceRules:
					      - { apiGroups: [coordination.k8s.io], apiVersions: [v1], operations: [UPDATE], resources: [leases] }
					  validations: [{ expression: "object.metadata.name != '%s'", message: no changes today }]
					---
					apiVersion: admissionregistration.k8s.io/v1
					kind: ValidatingAdmissionPolicyBinding
					metadata: { name: frozen }
					spec: { policyName: frozen, validationActions: [Deny] }
					"""
				.formatted(this.set.node(7)), "");
		store("7", NodeRecordFormat.format(record(7, 1)));
		await().atMost(Duration.ofMinutes(1))
			.untilAsserted(() -> assertThatExceptionOfType(LedgerException.class)
				.isThrownBy(() -> ledger().compareAndSet(this.namespace, 1, record(7, 1)))
				.withMessageContainingAll("422", "no changes today"));
	}

	@ParameterizedTest
	@CsvSource({ "8, version=-, version=-", "07, version=-, version=-", "7, version=\\S+, version=0" })
	void aRecordThatNoWriteCouldMatchIsNamed(String name, String from, String to) {
		store(name, RECORD_V1.replaceAll(from, to));
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger().records(this.namespace))
			.withMessageContaining("the Lease shop/" + this.set.label() + "-" + name);
	}

	@Test
	void aLeaseThatLostItsLabelOrItsRecordIsNotTakenForFree() {
		leases().resource(lease(this.set.node(7), Map.of(), Map.of("firn.dev/record", RECORD_V1))).create();
		assertThatExceptionOfType(LedgerException.class)
			.isThrownBy(() -> ledger().compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1)))
			.withMessageContaining(this.set.node(7) + " lacks the label " + this.set.selector());
		leases().resource(lease(this.set.node(8), Map.of("firn.dev/ledger", this.set.label()), Map.of())).create();
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger().records(this.namespace))
			.withMessageContaining(this.set.node(8) + " lacks the annotation firn.dev/record");
	}

	@Test
	void moreRecordsThanOnePageAreAllRead() throws Exception {
		atOnce(10, (thread) -> {
			for (int number = thread; number < 510; number += 10) {
				store(Integer.toString(number), NodeRecordFormat.format(record(number, 1)));
			}
			return thread;
		});
		assertThat(ledger().records(this.namespace)).hasSize(510).doesNotHaveDuplicates();
		empty();
	}

	@ParameterizedTest
	@ValueSource(ints = { -3600, 3600 })
	void aWrongClockIsOutvotedToWithinASecond(int seconds) {
		Clock wrong = Clock.offset(Clock.systemUTC(), Duration.ofSeconds(seconds));
		Instant before = Instant.now();
		long time = new KubernetesLedger(client, false, PLACE, wrong).time().orElseThrow();
		assertThat(Instant.ofEpochMilli(time)).isBetween(before.minusSeconds(1), Instant.now().plusSeconds(1));
	}

	@Test
	void aCrashLosesNothingAndARestoredEtcdIsMendedInPlace() {
		try (ManualFleet fleet = new ManualFleet(ledger(), this.namespace)) {
			SnowflakeGenerator early = fleet.start(0, 1);
			List<NodeRecord> saved = ledger().records(this.namespace);
			Path snapshot = server.snapshot();
			SnowflakeGenerator late = fleet.start(0, 1);
			List<Integer> numbers = List.of(early.status().number(), late.status().number());
			fleet.work(11);
			List<NodeRecord> confirmed = ledger().records(this.namespace);

			server.crash();
			try {
				assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger().records(this.namespace))
					.withMessageContaining(server.url());
				fleet.work(11);
			}
			finally {
				server.recover();
			}
			assertThat(ledger().records(this.namespace)).isEqualTo(confirmed);
			fleet.work(11);
			assertThat(ledger().records(this.namespace)).doesNotContainAnyElementsOf(confirmed);
			assertThat(List.of(early, late)).flatMap((node) -> node.incidents().latest()).isEmpty();

			server.crash();
			server.recoverFrom(snapshot);
			assertThat(ledger().records(this.namespace)).isEqualTo(saved);
			fleet.work(41);
			assertThat(List.of(early, late))
				.allSatisfy((node) -> assertThat(node.incidents().latest()).extracting(Incident::kind)
					.containsExactly(Incident.Kind.LEDGER_WENT_BACK, Incident.Kind.LEDGER_WENT_BACK))
				.map((node) -> node.status().number())
				.isEqualTo(numbers);
			assertThat(ledger().records(this.namespace)).hasSize(2).doesNotContainAnyElementsOf(saved);
		}
	}

	/**
	 * Nodes start at the same moment, each with a ledger of its own. One client serves 16
	 * of them, since a connection carries only so many requests at a time. For a
	 * measurement, set {@code -Dfleet.bits=10} and {@code -Dfleet.heartbeats=3}.
	 */
	@Test
	void aFleetWithEnoughClientsClaimsAndRenews() throws Exception {
		IdLayout layout = IdLayout.of(IdLayout.DEFAULT.epoch(), 41, Integer.getInteger("fleet.bits", 5), 12);
		List<KubernetesClient> clients = Stream.generate(() -> clientWith(token).build())
			.limit(Math.max(1, layout.nodes() / 16))
			.toList();
		List<SnowflakeGenerator> fleet = new CopyOnWriteArrayList<>();
		try {
			// Until a client has a connection, each of its requests opens one of its own.
			clients.forEach((each) -> ledgerOn(each).time());
			ServerLoad load = new ServerLoad(server);
			List<String> refusals = atOnce(layout.nodes(), (node) -> {
				try {
					fleet.add(generator().ledger(ledgerOn(clients.get(node % clients.size()))).layout(layout).start());
					return "";
				}
				catch (StartRefusedException ex) {
					return ex.problem();
				}
			});
			load.print(fleet.size() + " of " + layout.nodes() + " nodes on " + clients.size() + " clients claimed");
			for (int beat = 0; beat < Integer.getInteger("fleet.heartbeats", 1); beat++) {
				awaitARenewalOfEach(fleet);
				load.print("All renewed, with "
						+ fleet.stream().mapToLong((ids) -> ids.status().counts().renewalFailures()).sum()
						+ " failures so far,");
			}
			assertThat(Set.copyOf(refusals)).containsOnly("");
			assertThat(fleet).map((ids) -> layout.decode(ids.nextId()).node()).doesNotHaveDuplicates();
		}
		finally {
			atOnce(16, (thread) -> {
				IntStream.range(0, fleet.size()).filter((i) -> i % 16 == thread).forEach((i) -> fleet.get(i).close());
				return thread;
			});
			clients.forEach(KubernetesClient::close);
		}
	}

	private static void awaitARenewalOfEach(List<SnowflakeGenerator> fleet) {
		List<Instant> before = fleet.stream().map((ids) -> ids.status().grantedUntil()).toList();
		await().atMost(Duration.ofMinutes(1))
			.until(() -> IntStream.range(0, fleet.size())
				.allMatch((i) -> fleet.get(i).status().grantedUntil().isAfter(before.get(i))));
	}

	@Test
	void aPodClaimsWithItsServiceAccountAndClosesThatClient() {
		AtomicReference<Ledger> bean = new AtomicReference<>();
		this.application
			.withSystemProperties(
					server.pod(PLACE, "orders").entrySet().stream().map(Object::toString).toArray(String[]::new))
			.run((context) -> {
				assertThat(context).doesNotHaveBean(KubernetesClient.class);
				assertThat(ledger().record(this.namespace, context.getBean(SnowflakeGenerator.class).status().number()))
					.isPresent();
				bean.set(context.getBean(Ledger.class));
			});
		assertThat(ledger().records(this.namespace)).singleElement().matches(NodeRecord::released);
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> bean.get().time());
	}

	@Test
	void anApplicationsOwnClientIsUsedAndLeftOpen() {
		withClient().run((context) -> assertThat(context).hasNotFailed());
		assertThat(ledger().records(this.namespace)).hasSize(1);
	}

	@Test
	void aNamespaceWithNoRoleIsRefusedWithTheRemedy() {
		withClient().withPropertyValues("firn.kubernetes.namespace=\"default\" ")
			.run((context) -> assertThat(context).getFailure()
				.hasStackTraceContaining(StartRefusedException.class.getName())
				.hasMessageContaining("needs a Role in the namespace 'default'"));
	}

	@Test
	void aStartWaitsForAsLongAsABusyServerAsks() throws IOException {
		try (Throttle throttle = new Throttle(client, Map.of("GET", 1, "POST", 2));
				SnowflakeGenerator node = SnowflakeGenerator.builder()
					.namespace(this.namespace.name())
					.ledger(ledgerOn(throttle.client()))
					.start()) {
			assertThat(ledger().record(this.namespace, node.status().number())).isPresent();
			assertThat(throttle.refused()).containsExactlyInAnyOrder("GET", "POST");
		}
	}

	@Test
	void aLongWaitFailsTheCallAndTheServerIsLeftInPeace() throws IOException {
		try (Throttle throttle = new Throttle(client, Map.of("GET", 3600))) {
			Ledger ledger = ledgerOn(throttle.client());
			for (int call = 0; call < 2; call++) {
				assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger.records(this.namespace))
					.withMessageContainingAll("429", "too many requests");
			}
			assertThat(throttle.refused()).containsExactly("GET");
		}
	}

	private ApplicationContextRunner withClient() {
		return this.application
			.withInitializer((context) -> context.getBeanFactory().registerSingleton("kubernetes", client));
	}

}
