package dev.firn.id.autoconfigure;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;

import javax.sql.DataSource;

import com.example.typed.Shop;
import com.zaxxer.hikari.HikariDataSource;
import dev.firn.id.IdUnavailableException;
import dev.firn.id.ManualClock;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.Zone;
import dev.firn.id.autoconfigure.typed.FirnTypedIdAutoConfiguration;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.MemoryLedger;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.actuate.autoconfigure.availability.AvailabilityHealthContributorAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.availability.AvailabilityProbesAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.endpoint.EndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.endpoint.web.WebEndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.health.HealthEndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementContextAutoConfiguration;
import org.springframework.boot.actuate.endpoint.web.AdditionalPathsMapper;
import org.springframework.boot.actuate.endpoint.web.WebServerNamespace;
import org.springframework.boot.actuate.health.HealthEndpoint;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.availability.ApplicationAvailabilityAutoConfiguration;
import org.springframework.boot.autoconfigure.http.HttpMessageConvertersAutoConfiguration;
import org.springframework.boot.autoconfigure.jackson.JacksonAutoConfiguration;
import org.springframework.boot.autoconfigure.web.servlet.DispatcherServletAutoConfiguration;
import org.springframework.boot.autoconfigure.web.servlet.WebMvcAutoConfiguration;
import org.springframework.boot.availability.AvailabilityChangeEvent;
import org.springframework.boot.availability.LivenessState;
import org.springframework.boot.availability.ReadinessState;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.context.ApplicationListener;
import org.springframework.http.MediaType;
import org.springframework.test.web.servlet.assertj.MockMvcTester;
import org.springframework.test.web.servlet.assertj.MockMvcTester.MockMvcRequestBuilder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

class ActuatorTests {

	private static final Instant START = Instant.parse("2027-01-04T10:00:00Z");

	private final ManualClock clock = new ManualClock(START);

	private final MemoryLedger ledger = new MemoryLedger();

	private final WebApplicationContextRunner application = new WebApplicationContextRunner()
		.withConfiguration(AutoConfigurations.of(FirnAutoConfiguration.class, FirnActuatorAutoConfiguration.class,
				ApplicationAvailabilityAutoConfiguration.class, AvailabilityHealthContributorAutoConfiguration.class,
				AvailabilityProbesAutoConfiguration.class, HealthEndpointAutoConfiguration.class,
				EndpointAutoConfiguration.class, WebEndpointAutoConfiguration.class,
				ManagementContextAutoConfiguration.class, JacksonAutoConfiguration.class,
				HttpMessageConvertersAutoConfiguration.class, DispatcherServletAutoConfiguration.class,
				WebMvcAutoConfiguration.class))
		.withPropertyValues("management.endpoints.web.exposure.include=health,firn",
				"management.endpoint.health.show-details=always", "management.endpoint.health.probes.enabled=true",
				"firn.node.zones.east=0-9");

	/** Node number 7, on a clock and a ledger that the test holds. */
	private final WebApplicationContextRunner seven = this.application.withBean(SnowflakeGenerator.class,
			() -> SnowflakeGenerator.builder()
				.ledger(this.ledger)
				.number(7)
				.zone(new Zone("east", 0, 9))
				.holder("orders-1")
				.runway(Duration.ofMinutes(15))
				.startupWait(Duration.ZERO)
				.clock(this.clock)
				.start());

	@Test
	void healthShowsClockNodeAndLayout() {
		ready(this.seven, (mvc) -> answers(mvc.get().uri("/actuator/health/firn"), 200,
				"""
						{"status": "UP", "details": {
						 "clock": {"state": "OK", "behindMillis": 0},
						 "node": {"state": "GRANTED", "number": 7, "source": "custom", "zone": "east", "holder": "orders-1",
						          "grantedUntil": "2027-01-04T10:15:00Z"},
						 "layout": {"bits": "41/10/12", "epoch": "2025-01-01T00:00:00Z", "lastsUntil": "2094-09-07T15:47:35.551Z"}}}"""));
	}

	@Test
	void clockSetBackTakesTheNodeOutOfReadinessButNotLivenessUntilItCatchesUp() {
		ready(this.seven.withPropertyValues("management.endpoint.health.probes.add-additional-paths=true"), (mvc) -> {
			assertThat(mvc.get().uri("/readyz")).hasStatus(200);
			this.clock.set(START.minusSeconds(30));
			answers(mvc.get().uri("/actuator/health/firn"), 503, """
					{"status": "DOWN", "details": {"clock": {"state": "BEHIND", "behindMillis": 30000}}}""");
			assertThat(mvc.get().uri("/actuator/health/readiness")).hasStatus(503);
			assertThat(mvc.get().uri("/readyz")).hasStatus(503);
			assertThat(mvc.get().uri("/actuator/health/liveness")).hasStatus(200);
			this.clock.advance(Duration.ofSeconds(30));
			assertThat(mvc.get().uri("/actuator/health/readiness")).hasStatus(200);
		});
	}

	@Test
	void probePathsAreStillToldToSecurityMatchers() {
		this.seven.withPropertyValues("management.endpoint.health.probes.add-additional-paths=true")
			.run((context) -> assertThat(context.getBean(AdditionalPathsMapper.class)
				.getAdditionalPaths(HealthEndpoint.ID, WebServerNamespace.SERVER)).contains("/readyz", "/livez"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "firn.health.readiness=false", "management.health.firn.enabled=false",
			"management.endpoint.health.group.readiness.include=readinessState",
			"management.endpoint.health.group.readiness.include[0]=readinessState" })
	void readinessIsLeftAloneWhenTheApplicationSaysSo(String property) {
		ready(this.seven.withPropertyValues(property), (mvc) -> {
			this.clock.set(START.minusSeconds(30));
			assertThat(mvc.get().uri("/actuator/health/readiness")).hasStatus(200);
		});
	}

	@Test
	void endpointShowsCapacityAndFleetAndDecodesWithTheZone() {
		ready(this.seven, (mvc) -> {
			answers(mvc.get().uri("/actuator/firn"), 200,
					"""
							{"status": "UP", "node": {"number": 7},
							 "capacity": {"nodes": 1024, "idsPerMillisecond": 4096, "years": 69.7, "maxId": "9223372036854775807"},
							 "zones": [{"name": "east", "first": 0, "last": 9}],
							 "fleet": [{"number": 7, "holder": "orders-1", "zone": "east", "heartbeat": "2027-01-04T10:00:00Z",
							            "ceiling": "2027-01-04T10:15:00Z", "state": "ALIVE"}]}""");
			answers(mvc.get().uri("/actuator/firn/8388636672"), 200, """
					{"id": "8388636672", "time": "2025-01-01T00:00:02Z", "node": 7, "counter": 0, "zone": "east"}""");
			answers(mvc.get().uri("/actuator/firn/" + "0".repeat(40)), 200, """
					{"id": "0", "time": "2025-01-01T00:00:00Z", "node": 0, "counter": 0}""");
			for (String bad : List.of("0".repeat(41), "-1", "kettle", "9223372036854775808", "9".repeat(500))) {
				assertThat(mvc.get().uri("/actuator/firn/" + bad)).hasStatus(400).bodyText().contains("is not an id");
			}
		});
	}

	@Test
	void endpointIsReadOnlyUnlessAccessIsGranted() {
		deadNode(3, START.plusSeconds(3600).toEpochMilli());
		ready(this.seven, (mvc) -> assertThat(mvc.delete().uri("/actuator/firn/3")).hasStatus(405));
		assertThat(this.ledger.record(new Namespace("default"), 3).orElseThrow().released()).isFalse();
	}

	@Test
	void aHiddenIdIsRevealedOnlyWhereAccessIsGranted() {
		WebApplicationContextRunner keyed = withNamed()
			.withConfiguration(AutoConfigurations.of(FirnTypedIdAutoConfiguration.class))
			.withUserConfiguration(Shop.class)
			.withPropertyValues("firn.public-id.prefixes.ord.keys=AAECAwQFBgcICQoLDA0ODw==");
		String order = "ord_4wj80w9t6jter3hq612aredpkh";
		String parts = "{'id': '8388636672', 'time': '2025-01-01T00:00:02Z', 'node': 7}";
		ready(keyed, (mvc) -> {
			assertThat(reveal(mvc, order, "")).hasStatus(405);
			assertThat(mvc.get().uri("/actuator/firn/" + order)).hasStatus(400).bodyText().contains("unrestricted");
			answers(mvc.get().uri("/actuator/firn/evt_0000007t00w00"), 200, parts);
		});
		ready(keyed.withPropertyValues("management.endpoint.firn.access=UNRESTRICTED"), (mvc) -> {
			answers(reveal(mvc, " " + order.toUpperCase(Locale.ROOT), ""), 200, parts);
			assertThat(reveal(mvc, order, "?generator=web")).hasStatus(200)
				.bodyText()
				.contains("8388636672")
				.doesNotContain("00:00:02Z");
			Map.of(order.replace("w9", "9w"), "mistyped", order.replace("ord", "cus"), "no key", "4711", "no prefix")
				.forEach((bad, cause) -> assertThat(reveal(mvc, bad, "")).hasStatus(400).bodyText().contains(cause));
		});
	}

	private static MockMvcRequestBuilder reveal(MockMvcTester mvc, String id, String query) {
		return mvc.post()
			.uri("/actuator/firn" + query)
			.contentType(MediaType.APPLICATION_JSON)
			.content("{\"id\":\"" + id + "\"}");
	}

	@Test
	void onlyADeadNodesNumberIsFreed() {
		deadNode(3, START.plusSeconds(3600).toEpochMilli());
		deadNode(4, NodeRecord.UNLIMITED);
		ready(this.seven.withPropertyValues("management.endpoint.firn.access=UNRESTRICTED"), (mvc) -> {
			answers(mvc.delete().uri("/actuator/firn/3"), 200, """
					{"number": 3, "state": "QUARANTINED", "ceiling": "2027-01-04T10:05:00Z"}""");
			assertThat(mvc.delete().uri("/actuator/firn/4")).hasStatus(409).bodyText().contains("use force");
			assertThat(mvc.delete().uri("/actuator/firn/4?force=true")).hasStatus(200);
			assertThat(mvc.delete().uri("/actuator/firn/7?force=true")).hasStatus(409).bodyText().contains("is alive");
			assertThat(mvc.delete().uri("/actuator/firn/5")).hasStatus(404);
			assertThat(mvc.delete().uri("/actuator/firn/1024")).hasStatus(400);
		});
	}

	@Test
	void withTheLedgerDownTheEndpointStillAnswersAboutThisNode() {
		HikariDataSource pool = new HikariDataSource();
		pool.setJdbcUrl(Applications.newDatabase());
		ready(this.application.withBean(DataSource.class, () -> pool)
			.withPropertyValues("firn.node.number=7", "management.endpoint.firn.access=UNRESTRICTED"), (mvc) -> {
				pool.close();
				answers(mvc.get().uri("/actuator/firn"), 200, """
						{"status": "UP", "node": {"number": 7, "source": "jdbc"}}""");
				assertThat(mvc.get().uri("/actuator/firn")).bodyJson().hasPath("fleetError").doesNotHavePath("fleet");
				assertThat(mvc.delete().uri("/actuator/firn/3")).hasStatus(503);
			});
	}

	@Test
	void metersFollowTheGenerator() {
		this.seven.run((context) -> {
			MeterRegistry registry = new SimpleMeterRegistry();
			context.getBean(MeterBinder.class).bindTo(registry);
			SnowflakeGenerator ids = context.getBean(SnowflakeGenerator.class);
			ids.nextIds(5000);
			this.clock.set(START.minusSeconds(30));
			assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(ids::nextId);
			assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(ids::nextId);
			assertThat(registry.getMeters()
				.stream()
				.collect(Collectors.toMap((meter) -> meter.getId().getName(),
						(meter) -> Math.round(meter.measure().iterator().next().getValue()), Long::sum)))
				.isEqualTo(Map.of("firn.ids.issued", 5000L, "firn.ids.waits", 1L, "firn.ids.refusals", 2L,
						"firn.clock.steps", 1L, "firn.renewal.failures", 0L, "firn.runway.left", 900L,
						"firn.numbers.free", 9L, "firn.incidents", 0L));
		});
	}

	@Test
	void namedGeneratorShowsInHealthAndTakesItDown() {
		withNamed().run((context) -> {
			MockMvcTester mvc = MockMvcTester.from(context);
			answers(mvc.get().uri("/actuator/health/firn"), 200, """
					{"details": {"node": {"number": 7}, "layout": {"bits": "41/10/12"}, "generators": {"web": {
					 "status": "UP", "namespace": "web", "clock": {"state": "OK"}, "layout": {"bits": "41/5/7"},
					 "node": {"state": "GRANTED", "number": 3, "source": "custom", "zone": "east"}}}}}""");
			NamedGeneratorTests.named(context, "web").close();
			answers(mvc.get().uri("/actuator/health/firn"), 503, """
					{"details": {"node": {"state": "GRANTED"},
					 "generators": {"web": {"status": "DOWN", "node": {"state": "CLOSED"}}}}}""");
		});
		ready(this.seven,
				(mvc) -> assertThat(mvc.get().uri("/actuator/firn")).hasStatus(200)
					.bodyJson()
					.doesNotHavePath("$.generators"));
	}

	@Test
	void namedGeneratorsWarningNamesItAndItsKey() {
		Instant nearlyUsedUp = Instant.now().minusMillis(1L << 36).plus(Duration.ofDays(100));
		ready(withNamed().withPropertyValues("firn.generators.web.layout.time-bits=36",
				"firn.generators.web.layout.epoch=" + nearlyUsedUp.toEpochMilli()),
				(mvc) -> assertThat(mvc.get().uri("/actuator/health/firn")).bodyText()
					.containsPattern(
							"Generator 'web': The layout's time bits run out[^\"]*firn.generators.web.minimum-id")
					.doesNotContain("firn.minimum-id"));
	}

	@Test
	void endpointShowsDecodesAndFreesInANamedGeneratorsOwnNamespace() {
		long silent = System.currentTimeMillis() - 600_000;
		this.ledger.compareAndSet(new Namespace("web"), NodeRecord.ABSENT,
				new NodeRecord(5, 1, silent + 7_200_000, "gone", null, silent, false));
		ready(withNamed().withPropertyValues("management.endpoint.firn.access=UNRESTRICTED"), (mvc) -> {
			answers(mvc.get().uri("/actuator/firn"), 200, """
					{"fleet": [{"number": 7}], "generators": {"web": {"namespace": "web", "capacity": {"nodes": 32},
					 "fleet": [{"number": 3, "state": "ALIVE"}, {"number": 5, "state": "SILENT"}]}}}""");
			answers(mvc.get().uri("/actuator/firn/web/8192385"), 200, """
					{"time": "2025-01-01T00:00:02Z", "node": 3, "counter": 1, "zone": "east"}""");
			assertThat(mvc.get().uri("/actuator/firn/web/" + (1L << 53))).hasStatus(400);
			answers(mvc.get().uri("/actuator/firn/wbe/1"), 404, """
					{"error": "No generator is named 'wbe'. firn.generators names [web]."}""");
			assertThat(mvc.delete().uri("/actuator/firn/5")).hasStatus(404);
			assertThat(mvc.delete().uri("/actuator/firn/web/3")).hasStatus(409);
			answers(mvc.delete().uri("/actuator/firn/web/5"), 200, "{\"number\": 5, \"state\": \"QUARANTINED\"}");
		});
		ready(withNamed(), (mvc) -> assertThat(mvc.delete().uri("/actuator/firn/web/5")).hasStatus(405));
	}

	@Test
	void namedGeneratorHasMetersAndIncidentsUnderItsName() {
		withNamed().withPropertyValues("firn.node.runway=900ms", "firn.generators.api=").run((context) -> {
			MeterRegistry registry = new SimpleMeterRegistry();
			context.getBean(MeterBinder.class).bindTo(registry);
			NamedGeneratorTests.named(context, "web").nextIds(5);
			assertThat(registry.get("firn.generator.ids.issued").tag("generator", "web").functionCounter().count())
				.isEqualTo(5);
			assertThat(registry.get("firn.ids.issued").functionCounter().count()).isZero();
			assertThat(registry.get("firn.ids.issued").functionCounter().getId().getTags()).isEmpty();
			BlockingQueue<Object> events = new LinkedBlockingQueue<>();
			context.addApplicationListener(ApplicationListener.forPayload(events::add));
			Namespace web = new Namespace("web");
			NodeRecord first = this.ledger.records(web).get(0);
			await().until(() -> this.ledger.records(web).get(0).version() != first.version());
			await().until(() -> this.ledger.compareAndSet(web, this.ledger.records(web).get(0).version(), first));
			assertThat(events.poll(1, TimeUnit.MINUTES)).hasFieldOrPropertyWithValue("number", 3);
			assertThat(List.of("web", "api"))
				.map((name) -> registry.get("firn.generator.incidents")
					.tags("generator", name, "kind", "LEDGER_WENT_BACK")
					.functionCounter()
					.count())
				.containsExactly(1.0, 0.0);
			assertThat(registry.get("firn.incidents").tag("kind", "LEDGER_WENT_BACK").functionCounter().count())
				.isOne();
			assertThat(MockMvcTester.from(context).get().uri("/actuator/health/firn")).bodyJson().isLenientlyEqualTo("""
					{"details": {"incidents": [{"kind": "LEDGER_WENT_BACK", "generator": "web", "number": 3}]}}""");
		});
	}

	/** Adds the generator "web" as number 3, on the same ledger and the real clock. */
	private WebApplicationContextRunner withNamed() {
		return this.seven.withBean(Ledger.class, () -> this.ledger)
			.withPropertyValues("firn.generators.web.layout.preset=javascript", "firn.node.number=3",
					"firn.clock.startup-wait=0");
	}

	private void deadNode(int number, long ceiling) {
		this.ledger.compareAndSet(new Namespace("default"), NodeRecord.ABSENT,
				new NodeRecord(number, 1, ceiling, "gone", null, START.minusSeconds(600).toEpochMilli(), false));
	}

	private static void ready(WebApplicationContextRunner runner, Consumer<MockMvcTester> requests) {
		runner.run((context) -> {
			AvailabilityChangeEvent.publish(context, LivenessState.CORRECT);
			AvailabilityChangeEvent.publish(context, ReadinessState.ACCEPTING_TRAFFIC);
			requests.accept(MockMvcTester.from(context));
		});
	}

	private static void answers(MockMvcRequestBuilder request, int status, String json) {
		assertThat(request).hasStatus(status).bodyJson().isLenientlyEqualTo(json);
	}

}
