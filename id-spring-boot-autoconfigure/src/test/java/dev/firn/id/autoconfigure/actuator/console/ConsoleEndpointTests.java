package dev.firn.id.autoconfigure.actuator.console;

import java.util.List;
import java.util.Map;

import dev.firn.id.autoconfigure.FirnActuatorAutoConfiguration;
import dev.firn.id.autoconfigure.FirnAutoConfiguration;
import org.junit.jupiter.api.Test;

import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.TypeReference;
import org.springframework.aot.hint.predicate.RuntimeHintsPredicates;
import org.springframework.boot.actuate.autoconfigure.endpoint.EndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.endpoint.web.WebEndpointAutoConfiguration;
import org.springframework.boot.actuate.endpoint.OperationType;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;
import org.springframework.boot.actuate.endpoint.web.WebEndpointsSupplier;
import org.springframework.boot.actuate.endpoint.web.WebOperation;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.MAP;

/** The sample and the consumer project drive the page itself. */
class ConsoleEndpointTests {

	private final WebApplicationContextRunner application = new WebApplicationContextRunner()
		.withConfiguration(AutoConfigurations.of(FirnAutoConfiguration.class, FirnActuatorAutoConfiguration.class,
				FirnConsoleAutoConfiguration.class, EndpointAutoConfiguration.class,
				WebEndpointAutoConfiguration.class))
		.withInitializer((context) -> context.getEnvironment().setConversionService(new ApplicationConversionService()))
		.withPropertyValues("firn.node.number=7", "firn.clock.startup-wait=0");

	private final WebApplicationContextRunner exposed = this.application
		.withPropertyValues("management.endpoints.web.exposure.include=firnconsole");

	@Test
	void nothingRunsUntilItIsExposed() {
		this.application.withPropertyValues("management.endpoints.web.exposure.include=health,firn")
			.run((context) -> assertThat(context).doesNotHaveBean(ConsoleEndpoint.class).doesNotHaveBean(Watch.class));
	}

	@Test
	void hiddenIdsAreDecodedOnlyWithUnrestrictedAccess() {
		String unrestricted = "management.endpoint.firnconsole.access=unrestricted";
		assertOperations(this.exposed, OperationType.READ);
		assertOperations(this.exposed.withPropertyValues(unrestricted), OperationType.READ, OperationType.WRITE);
		assertOperations(
				this.exposed.withPropertyValues(unrestricted, "management.endpoints.access.max-permitted=read-only"),
				OperationType.READ);
	}

	@Test
	void badRequestsGetTheirReasonAndNoOtherFile() {
		this.exposed.withClassLoader(new FilteredClassLoader("org.springframework.security")).run((context) -> {
			ConsoleEndpoint console = context.getBean(ConsoleEndpoint.class);
			assertThat(console.read("csrf").getBody()).isEqualTo(Map.of());
			assertThat(console.read("main.js").getContentType()).hasToString("text/javascript;charset=UTF-8");
			for (String part : List.of("../web/openapi.yaml", "../console/main.js", "Watch.class", "none.js", "")) {
				assertRefused(console.read(part), 404, "no part '" + part + "'");
			}
			assertRefused(console.read("x".repeat(9000)), 404, "xxx...'");
			assertRefused(console.reveal("ord_4wj80w9t6jter3hq612aredpkh"), 400, "firn.public-id.keys");
		});
	}

	@Test
	void aNativeImageKeepsThePage() {
		RuntimeHints hints = new RuntimeHints();
		new PageFiles.Hints().registerHints(hints, null);
		assertThat(List.of("index.html", "console.css", "main.js", "icon.svg"))
			.allMatch((file) -> RuntimeHintsPredicates.resource()
				.forResource(TypeReference.of(PageFiles.class), file)
				.test(hints));
	}

	private static void assertOperations(WebApplicationContextRunner runner, OperationType... expected) {
		runner.run((context) -> {
			assertThat(context.getBean(WebEndpointsSupplier.class).getEndpoints())
				.flatMap((endpoint) -> endpoint.getOperations().stream().map(WebOperation::getType).toList())
				.containsExactlyInAnyOrder(expected);
			assertThat(context.getBean(ConsoleEndpoint.class).read("state").getBody()).asInstanceOf(MAP)
				.containsEntry("reveals", List.of(expected).contains(OperationType.WRITE));
		});
	}

	private static void assertRefused(WebEndpointResponse<Object> answer, int status, String reason) {
		assertThat(answer.getStatus()).isEqualTo(status);
		assertThat(answer.getBody()).asString().contains(reason);
	}

}
