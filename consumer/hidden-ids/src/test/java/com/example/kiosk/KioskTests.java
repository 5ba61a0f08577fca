package com.example.kiosk;

import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

import com.jayway.jsonpath.JsonPath;
import dev.firn.id.form.PublicIds;
import dev.firn.id.servers.PostgresServer;
import dev.firn.id.servers.RedisServer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.convert.ConversionService;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Sort;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.serializer.RedisSerializer;
import org.springframework.graphql.data.query.ScrollPositionCursorStrategy;
import org.springframework.http.MediaType;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.support.RestClientAdapter;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;
import org.springframework.web.util.DefaultUriBuilderFactory;
import org.springframework.web.util.UriBuilderFactory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** One application context, on PostgreSQL and Redis servers that end with this JVM. */
@SpringBootTest(webEnvironment = WebEnvironment.RANDOM_PORT)
@ExtendWith(OutputCaptureExtension.class)
class KioskTests {

	private static final OrderId RELEASED = new OrderId(8388636672L);

	@Autowired
	private Till till;

	@Autowired
	private Orders orders;

	@Autowired
	private JdbcClient database;

	@Autowired
	private PublicIds codec;

	private String server;

	private Visitor visitor;

	@BeforeAll
	static void needsServers() {
		PostgresServer.assumeInstalled();
		RedisServer.assumeInstalled();
	}

	@DynamicPropertySource
	static void servers(DynamicPropertyRegistry properties) {
		PostgresServer postgres = PostgresServer.start();
		RedisServer redis = RedisServer.start();
		properties.add("spring.datasource.url", postgres::url);
		properties.add("spring.datasource.username", postgres::user);
		properties.add("spring.datasource.password", postgres::password);
		properties.add("spring.data.redis.host", () -> "127.0.0.1");
		properties.add("spring.data.redis.port", redis::port);
	}

	@BeforeEach
	void startAfresh(@Value("${local.server.port}") int port) {
		this.server = "http://127.0.0.1:" + port;
		this.visitor = new Visitor(this.server);
		this.orders.deleteAllInBatch();
	}

	@Test
	void everyLinkWorksAndNoAnswerOrLogLineHasTheNumber(@Autowired List<OrderClient> clients,
			@Autowired StringRedisTemplate redis, CapturedOutput log) throws Exception {
		String location = locationOf(this.visitor.post("/orders", "application/json", "{}"));
		OrderId first = this.orders.findAll().get(0).id;
		assertThat(location).isEqualTo(this.server + "/orders/" + text(first));

		String page = this.visitor.get("/pages/" + text(first)).body();
		assertThat(page).contains("<h1>" + text(first), "name=\"again\" value=\"" + text(first),
				"{\"id\":\"" + text(first));
		String field = page.replaceAll("(?s).*name=\"order\" value=\"([^\"]*).*", "$1");
		String next = locationOf(this.visitor.post("/reorders", "application/x-www-form-urlencoded", "order=" + field));
		OrderId second = this.orders.findAll(Sort.by("id")).get(1).id;
		assertThat(this.visitor.get(next).body()).as("a flash attribute and a session, both in Redis")
			.contains("\"replaced\">" + text(first), "\"basket\">" + text(second));
		assertThat(redis.keys("*")).contains("receipts::" + text(first))
			.anyMatch((key) -> key.startsWith("spring:session"));

		assertThat(this.visitor.followAllFrom(next)).contains("/short/" + text(first))
			.containsAll(Stream.of("/pages/", "/orders/", "/linked/", "/letters/")
				.flatMap((route) -> Stream.of(route + text(first), route + text(second)))
				.toList());

		List<Receipt> receipts = List.of(new Receipt(first, null), new Receipt(second, first));
		assertThat(clients).hasSize(SpringBootVersion.getVersion().startsWith("3") ? 1 : 2).allSatisfy((client) -> {
			UriBuilderFactory uris = new DefaultUriBuilderFactory(this.server);
			assertThat(client.find(uris, second)).isEqualTo(receipts.get(1));
			assertThat(client.findAll(uris, List.of(first), second)).isEqualTo(receipts);
		});
		RestClient plain = RestClient.create(this.server);
		assertThat(plain.get().uri("/orders/{id}", second).retrieve().body(Receipt.class)).isEqualTo(receipts.get(1));
		URI posted = plain.post()
			.uri("/orders")
			.contentType(MediaType.APPLICATION_JSON)
			.body(new Receipt(null, second))
			.retrieve()
			.toBodilessEntity()
			.getHeaders()
			.getLocation();
		assertThat(this.visitor.get(posted.toString()).body()).contains("\"replaces\":\"" + text(second));

		List<OrderId> all = this.orders.findAll(Sort.by("id")).stream().map((order) -> order.id).toList();
		assertThat(pagedOneByOne()).hasSize(3).isEqualTo(all.stream().map(this::text).toList());
		assertThat(this.visitor.ask("{order(id: '%s') {replaces}}".formatted(text(second)))).contains(text(first));

		OrderId missing = new OrderId(second.value() - 1);
		assertThat(this.visitor.get("/orders/" + text(missing)).body()).contains("No order " + text(missing));
		assertThat(this.visitor.get("/orders/" + first.value()).statusCode()).isEqualTo(400);
		assertThat(this.visitor.post("/reorders", "application/x-www-form-urlencoded", "order.value=" + first.value())
			.statusCode()).isEqualTo(400);

		String[] numbers = Stream.concat(all.stream(), Stream.of(missing))
			.map((id) -> "" + id.value())
			.toArray(String[]::new);
		assertThat(this.visitor.seen).doesNotContain(numbers);
		assertThat(redis.keys("*").toString()).doesNotContain(numbers);
		assertThat(log.getAll().lines().filter((line) -> line.matches(".* (dev\\.firn|d\\.f)\\.\\S+ +: .*")))
			.isNotEmpty()
			.allSatisfy((line) -> assertThat(line).doesNotContain(numbers));
	}

	@Test
	void graphQlTakesTheTextWhereverItStands() throws Exception {
		String text = text(this.till.place(null));
		for (String field : List.of("order(id: '%s')", "matching(filter: {ids: ['%s']})", "listed(ids: ['%s'])")) {
			assertThat(this.visitor.ask("{" + field.formatted(text) + " {id}}")).contains("{\"id\":\"" + text + "\"}");
		}
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
			order(id: 4711)                   | bare number
			order(id: 'ord_typo')             | 26 symbols
			matching(filter: {ids: ['4711']}) | bare number
			listed(ids: [4711])               | bare number
			byNumber(id: 4711)                | bare number
			byParts(id: {value: '4711'})      | must be a string
			""")
	void graphQlMakesNoIdFromANumber(String field, String cause) throws Exception {
		assertThat(this.visitor.ask("{" + field + " {id}}")).contains("BAD_REQUEST", cause);
	}

	@Test
	void aCursorCannotBeMadeToHoldANumber() throws Exception {
		this.till.place(null);
		String signature = decoded(
				JsonPath.read(this.visitor.ask("{orders {edges {cursor}}}"), "$.data.orders.edges[0].cursor"))
			.split(":", 2)[0];
		String forged = new ScrollPositionCursorStrategy().toCursor(ScrollPosition.forward(Map.of("id", 4711)));
		for (String cursor : List.of(forged, signature + ":" + forged)) {
			String after = Base64.getEncoder().encodeToString(cursor.getBytes(StandardCharsets.UTF_8));
			assertThat(this.visitor.ask("{orders(after: '%s') {edges {node {id}}}}".formatted(after)))
				.contains("BAD_REQUEST", "cursor was changed");
		}
	}

	@Test
	void aJsonColumnHoldsTheNumber() {
		OrderId id = this.till.place(RELEASED);
		assertThat(this.database.sql(
				"select details = '{\"replaces\":8388636672,\"related\":{\"8388636672\":1},\"shelf\":\"5\"}' from orders")
			.query(Boolean.class)
			.single()).isTrue();
		assertThat(this.orders.findById(id).orElseThrow().details)
			.isEqualTo(new Details(RELEASED, Map.of(RELEASED, 1), new ShelfId(5)));
	}

	@Test
	void whatTheReleaseMadeStillReads() throws Exception {
		Properties released = PropertiesLoaderUtils.loadAllProperties("released.properties");
		ShelfId shelf = new ShelfId(5);
		Map.of("column.hibernates-mapper", new Details(null, Map.of(), shelf), "column.plain-mapper",
				new Details(RELEASED, Map.of(), shelf), "column.application-mapper",
				new Details(RELEASED, Map.of(RELEASED, 2), shelf))
			.forEach((name, details) -> {
				this.orders.deleteAllInBatch();
				this.database.sql("insert into orders (id, details) values (?, ?::jsonb)")
					.params(RELEASED.value(), released.get(name))
					.update();
				assertThat(this.orders.findById(RELEASED).orElseThrow().details).as(name).isEqualTo(details);
			});
		assertThat(this.visitor.get("/orders/" + released.get("link")).statusCode()).isEqualTo(200);
		assertThat(RELEASED).hasToString(released.getProperty("link"));
		assertThat(Line.readWithAPlainMapper(released.getProperty("plain-mapper"), OrderId.class)).isEqualTo(RELEASED);

		RedisSerializer<Object> redis = Line.redisJson();
		Details details = new Details(RELEASED, new HashMap<>(), shelf);
		assertThat(redis.deserialize(released.getProperty("redis").getBytes(StandardCharsets.UTF_8)))
			.isEqualTo(details);
		assertThat(redis.serialize(details)).asString().contains(released.getProperty("link"));
		assertThat(redis.deserialize(redis.serialize(details))).isEqualTo(details);
		assertThat(redis.deserialize(redis.serialize(RELEASED))).isEqualTo(RELEASED);
	}

	@Test
	void aClientThatIsNoBeanSendsTheTextWithTheApplicationsConversions(
			@Autowired @Qualifier("mvcConversionService") ConversionService conversions) {
		OrderId id = this.till.place(null);
		OrderClient client = HttpServiceProxyFactory.builderFor(RestClientAdapter.create(RestClient.create()))
			.conversionService(conversions)
			.build()
			.createClient(OrderClient.class);
		assertThat(client.find(new DefaultUriBuilderFactory(this.server), id).id()).isEqualTo(id);
	}

	@Test
	void aPermissionIsCheckedByTheId() {
		OrderId mine = this.till.place(null);
		OrderId other = this.till.place(null);
		SecurityContextHolder.getContext().setAuthentication(new TestingAuthenticationToken(text(mine), "", "USER"));
		try {
			this.till.cancel(mine);
			assertThatExceptionOfType(AccessDeniedException.class).isThrownBy(() -> this.till.cancel(other));
		}
		finally {
			SecurityContextHolder.clearContext();
		}
		assertThat(this.orders.findAll()).extracting((order) -> order.id).containsExactly(other);
	}

	@Test
	void anOperatorRevealsAnIdWithAPostAndNeverWithAGet() throws Exception {
		String body = this.visitor.post("/actuator/firn", "application/json", "{\"id\":\"" + text(RELEASED) + "\"}")
			.body();
		assertThat(JsonPath.<Map<String, Object>>read(body, "$")).containsEntry("id", "8388636672")
			.containsEntry("time", "2025-01-01T00:00:02Z")
			.containsEntry("node", 7);
		HttpResponse<String> read = this.visitor.get("/actuator/firn/" + text(RELEASED));
		assertThat(read.statusCode()).isEqualTo(400);
		assertThat(read.body()).contains("POST").doesNotContain("8388636672");
	}

	private List<String> pagedOneByOne() throws Exception {
		List<String> ids = new ArrayList<>();
		String after = "null";
		while (ids.size() < 10) {
			String page = this.visitor
				.ask("{orders(first: 1, after: %s) {edges {node {id}} pageInfo {hasNextPage endCursor}}}"
					.formatted(after));
			ids.add(JsonPath.read(page, "$.data.orders.edges[0].node.id"));
			String cursor = JsonPath.read(page, "$.data.orders.pageInfo.endCursor");
			this.visitor.seen.append(decoded(cursor));
			if (!JsonPath.<Boolean>read(page, "$.data.orders.pageInfo.hasNextPage")) {
				break;
			}
			after = "'" + cursor + "'";
		}
		return ids;
	}

	private static String decoded(String cursor) {
		return new String(Base64.getDecoder().decode(cursor), StandardCharsets.UTF_8);
	}

	/** From the codec, so that a wrong {@code toString()} cannot agree with itself. */
	private String text(OrderId id) {
		return this.codec.encode("ord", id.value());
	}

	private static String locationOf(HttpResponse<String> answer) {
		return answer.headers().firstValue("Location").orElseThrow(() -> new AssertionError(answer.body()));
	}

}
