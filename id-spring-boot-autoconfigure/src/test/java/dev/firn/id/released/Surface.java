package dev.firn.id.released;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Locale;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;

import javax.sql.DataSource;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.zaxxer.hikari.HikariDataSource;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.Zone;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.jdbc.JdbcLedger;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;

import org.springframework.boot.actuate.autoconfigure.endpoint.EndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.endpoint.web.WebEndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.health.HealthEndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementContextAutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.http.HttpMessageConvertersAutoConfiguration;
import org.springframework.boot.autoconfigure.jackson.JacksonAutoConfiguration;
import org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration;
import org.springframework.boot.autoconfigure.web.reactive.WebFluxAutoConfiguration;
import org.springframework.boot.autoconfigure.web.servlet.DispatcherServletAutoConfiguration;
import org.springframework.boot.autoconfigure.web.servlet.WebMvcAutoConfiguration;
import org.springframework.boot.test.context.runner.ReactiveWebApplicationContextRunner;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.http.HttpMethod;
import org.springframework.test.web.reactive.server.EntityExchangeResult;
import org.springframework.test.web.reactive.server.WebTestClient;
import org.springframework.test.web.servlet.client.MockMvcWebTestClient;
import org.springframework.util.ClassUtils;

/**
 * The names that configuration files, clients and dashboards depend on, one to a line, as
 * the Firn on the class path shows them.
 */
final class Surface {

	private static final String ID = "8388636672";

	private static final int RESERVED = 3;

	private final ObjectMapper json = new ObjectMapper();

	private final SortedSet<String> lines = new TreeSet<>();

	private Surface() {
	}

	static SortedSet<String> observe() throws IOException {
		Surface surface = new Surface();
		surface.addProperties();
		surface.addServletApplication();
		surface.addReactiveApplication();
		return surface.lines;
	}

	private void addProperties() throws IOException {
		for (URL metadata : Collections
			.list(getClass().getClassLoader().getResources("META-INF/spring-configuration-metadata.json"))) {
			for (JsonNode hint : this.json.readTree(metadata).path("hints")) {
				if (hint.get("name").asText().equals("firn.node.source")) {
					hint.get("values")
						.forEach((it) -> this.lines.add("property firn.node.source takes "
								+ it.get("value").asText().toUpperCase(Locale.ROOT)));
				}
			}
			for (JsonNode property : this.json.readTree(metadata).path("properties")) {
				if (property.get("name").asText().startsWith("firn.")) {
					addProperty("property " + property.get("name").asText(), property);
				}
			}
		}
	}

	private void addProperty(String line, JsonNode property) {
		this.lines.add(line);
		if (property.has("defaultValue")) {
			this.lines.add(line + " defaults to " + property.get("defaultValue").asText());
		}
		String typeName = property.path("type").asText();
		if (typeName.startsWith("dev.firn.")) {
			Object[] constants = ClassUtils.resolveClassName(typeName, null).getEnumConstants();
			for (Object constant : Objects.requireNonNullElse(constants, new Object[0])) {
				this.lines.add(line + " takes " + ((Enum<?>) constant).name());
			}
		}
	}

	/**
	 * Sets each key below a map, which the metadata does not list. One that is no longer
	 * known stops the start.
	 */
	private static String[] properties() {
		return new String[] { "spring.datasource.url=" + SqlServer.newH2Url(), "firn.web.enabled=true",
				"firn.node.number=7", "firn.node.zone=east", "firn.node.zones.east=0-9",
				"firn.block.counters.orders.size=10", "firn.block.counters.orders.start=100",
				"firn.block.tickets.step=2", "firn.block.tickets.servers.1.url=" + SqlServer.newH2Url(),
				"firn.block.tickets.servers.1.username=sa", "firn.block.tickets.servers.1.password=sa",
				"firn.generators.web.layout.preset=javascript", "management.endpoints.web.exposure.include=health,firn",
				"management.endpoint.firn.access=UNRESTRICTED", "management.endpoint.health.show-details=always" };
	}

	private void addServletApplication() {
		new WebApplicationContextRunner().withConfiguration(Starter.configurations())
			.withConfiguration(AutoConfigurations.of(DataSourceAutoConfiguration.class, WebMvcAutoConfiguration.class,
					DispatcherServletAutoConfiguration.class, HttpMessageConvertersAutoConfiguration.class,
					JacksonAutoConfiguration.class, ManagementContextAutoConfiguration.class,
					HealthEndpointAutoConfiguration.class, WebEndpointAutoConfiguration.class,
					EndpointAutoConfiguration.class))
			.withPropertyValues(properties())
			.run((context) -> {
				WebTestClient client = MockMvcWebTestClient.bindToApplicationContext(context).build();
				context.getBean(BlockCounters.class).next("orders");
				addMeters(context);
				addActuator(client, context);
				addIdRoutes("servlet", client, context);
				context.getBean(HikariDataSource.class).close();
				addAnswer("outage", client, HttpMethod.GET, "/actuator/firn");
			});
	}

	private void addReactiveApplication() {
		new ReactiveWebApplicationContextRunner().withConfiguration(Starter.configurations())
			.withConfiguration(AutoConfigurations.of(DataSourceAutoConfiguration.class, WebFluxAutoConfiguration.class))
			.withPropertyValues(properties())
			.run((context) -> addIdRoutes("reactive", WebTestClient.bindToApplicationContext(context).build(),
					context));
	}

	private void addMeters(ApplicationContext context) {
		MeterRegistry registry = new SimpleMeterRegistry();
		context.getBeanProvider(MeterBinder.class).forEach((binder) -> binder.bindTo(registry));
		registry.forEachMeter(
				(meter) -> this.lines.add("meter " + meter.getId().getName() + " " + meter.getId().getType()));
	}

	private void addActuator(WebTestClient client, ApplicationContext context) throws IOException {
		SnowflakeGenerator.builder()
			.ledger(new JdbcLedger(context.getBean(DataSource.class)))
			.zone(new Zone("east", 0, 9))
			.number(RESERVED)
			.reserve();
		for (String path : new String[] { "health/firn", "firn", "firn/" + ID, "firn/x", "firn/web/" + ID }) {
			addAnswer("actuator", client, HttpMethod.GET, "/actuator/" + path);
		}
		// Alive, never claimed, and one that can be freed.
		for (String number : new String[] { "7", "5", RESERVED + "?force=true" }) {
			addAnswer("actuator", client, HttpMethod.DELETE, "/actuator/firn/" + number);
		}
	}

	private void addIdRoutes(String stack, WebTestClient client, ApplicationContext context) throws IOException {
		for (String query : new String[] { "", "?count=2", "?count=0" }) {
			addAnswer(stack, client, HttpMethod.POST, "/v1/ids" + query);
		}
		addAnswer(stack, client, HttpMethod.GET, "/v1/ids/" + ID);
		context.getBean(SnowflakeGenerator.class).close();
		addAnswer(stack, client, HttpMethod.POST, "/v1/ids");
	}

	/** Adds each key of the answer, with the status and the JSON type. */
	private void addAnswer(String label, WebTestClient client, HttpMethod method, String uri) throws IOException {
		EntityExchangeResult<byte[]> answer = client.method(method).uri(uri).exchange().expectBody().returnResult();
		String line = label + " " + method + " " + uri + " " + answer.getStatus().value() + " ";
		addKeys(line, "", this.json.readTree(Objects.requireNonNullElse(answer.getResponseBody(), new byte[0])));
	}

	private void addKeys(String line, String path, JsonNode value) {
		if (!value.isObject()) {
			this.lines.add(line + path + " " + value.getNodeType());
		}
		// Which warnings there are is no promise.
		if (value.isArray() && !path.endsWith(".warnings")) {
			value.forEach((element) -> addKeys(line, path + "[]", element));
		}
		value.properties().forEach((field) -> addKeys(line, path + "." + field.getKey(), field.getValue()));
	}

}
