package dev.firn.sample;

import java.io.InputStream;
import java.net.http.HttpResponse;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.form.PublicIds;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

import static org.assertj.core.api.Assertions.assertThat;

/** Holds the OpenAPI file and the routes together, here on the newest Boot. */
class OpenApiTests extends RunningSample {

	private static final String ISSUE = "post /v1/ids";

	private static final String DECODE = "get /v1/ids/{id}";

	private final JsonNode api;

	private final Set<String> seen = new HashSet<>();

	OpenApiTests() throws Exception {
		try (InputStream file = getClass().getResourceAsStream("/dev/firn/id/autoconfigure/web/openapi.yaml")) {
			this.api = JsonMapper.shared().valueToTree(new Yaml().load(file));
		}
		// Clients must expect new members, but the file has to list all of today's.
		for (JsonNode schema : this.api.at("/components/schemas")) {
			((ObjectNode) schema).put("additionalProperties", false);
		}
	}

	@Test
	void theFileListsEveryRouteAndNoOther(@Autowired RequestMappingHandlerMapping requestMappingHandlerMapping) {
		Set<String> routes = new HashSet<>();
		requestMappingHandlerMapping.getHandlerMethods().forEach((route, handler) -> {
			if (handler.getBeanType().getName().startsWith("dev.firn.id.")) {
				route.getMethodsCondition()
					.getMethods()
					.forEach((method) -> route.getPatternValues()
						.forEach((path) -> routes.add(method.name().toLowerCase(Locale.ROOT) + " " + path)));
			}
		});
		assertThat(routes).containsExactlyInAnyOrderElementsOf(operations().toList());
	}

	@Test
	void springMvcGivesEveryAnswerInTheFileAndNoOther() throws Exception {
		assertAnswersAt(url(""));
	}

	@Test
	void webFluxGivesEveryAnswerInTheFileAndNoOther(@Autowired SnowflakeGenerator generator, @Autowired PublicIds codec)
			throws Exception {
		try (ConfigurableApplicationContext reactive = new SpringApplicationBuilder(Bare.class)
			.web(WebApplicationType.REACTIVE)
			.initializers((context) -> context.getBeanFactory().registerSingleton("generator", generator))
			.initializers((context) -> context.getBeanFactory().registerSingleton("codec", codec))
			.run("--server.address=127.0.0.1", "--server.port=0")) {
			assertAnswersAt("http://127.0.0.1:" + reactive.getEnvironment().getProperty("local.server.port"));
		}
	}

	/** Tomcat 11 throws where Tomcat 10 skipped what it could not parse. */
	@ParameterizedTest
	@ValueSource(strings = { "multipart/form-data", "application/x-www-form-urlencoded" })
	void aBodyThatCannotBeParsedIsAProblem(String type) throws Exception {
		HttpResponse<String> response = send("POST", url("/v1/ids"), type, "count=%");
		assertThat(response.statusCode()).isEqualTo(400);
		assertThat(json(response).get("detail").asString()).contains("Send no body");
	}

	private void assertAnswersAt(String server) throws Exception {
		JsonNode count = operation(ISSUE).at("/parameters/0");
		String ids = server + "/v1/ids?" + count.get("name").asString() + "=";
		int least = count.at("/schema/minimum").asInt();
		int most = count.at("/schema/maximum").asInt();
		check(ISSUE, server + "/v1/ids", 201);
		check(ISSUE, ids + least, 201);
		check(ISSUE, ids + most, 201);
		check(ISSUE, ids + (least - 1), 400);
		check(ISSUE, ids + (most + 1), 400);
		check(DECODE, server + "/v1/ids/8388636672", 200);
		check(DECODE, server + "/v1/ids/0", 200);
		check(DECODE, server + "/v1/ids/-1", 400);
		try (AutoCloseable fault = clockBehind()) {
			check(ISSUE, server + "/v1/ids", 503);
		}
		List<String> listed = operations()
			.flatMap((name) -> operation(name).get("responses").propertyNames().stream().map((it) -> name + " " + it))
			.toList();
		assertThat(this.seen).containsExactlyInAnyOrderElementsOf(listed);
	}

	private void check(String operation, String url, int status) throws Exception {
		HttpResponse<String> response = send(operation.split(" ", 2)[0].toUpperCase(Locale.ROOT), url, "");
		assertThat(response.statusCode()).as(url).isEqualTo(status);
		this.seen.add(operation + " " + status);
		JsonNode promise = operation(operation).required("responses").required(Integer.toString(status));
		String type = response.headers().firstValue("Content-Type").orElseThrow();
		assertFits(json(response), promise.get("content").required(type).get("schema"));
		promise.path("headers").forEachEntry((name, header) -> {
			String value = response.headers().firstValue(name).orElseThrow();
			assertFits(JsonMapper.shared().valueToTree(value.matches("\\d+") ? Long.valueOf(value) : value),
					header.get("schema"));
		});
	}

	private void assertFits(JsonNode value, JsonNode schema) {
		JsonNode whole = ((ObjectNode) schema.deepCopy()).set("components", this.api.get("components"));
		assertThat(
				SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(whole).validate(value))
			.isEmpty();
	}

	private Stream<String> operations() {
		return this.api.get("paths")
			.propertyStream()
			.flatMap((path) -> path.getValue().propertyNames().stream().map((method) -> method + " " + path.getKey()));
	}

	private JsonNode operation(String name) {
		return this.api.get("paths").required(name.split(" ", 2)[1]).required(name.split(" ", 2)[0]);
	}

	@EnableAutoConfiguration(exclude = DataSourceAutoConfiguration.class)
	static class Bare {

	}

}
