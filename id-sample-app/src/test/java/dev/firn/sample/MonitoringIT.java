package dev.firn.sample;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import dev.firn.id.block.BlockCounters;
import dev.firn.id.servers.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.test.context.TestPropertySource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

/** Holds the alert rules and the dashboard to Prometheus, and to what a node exports. */
@TestPropertySource(properties = { "firn.generators.web=", "firn.node.zone=east",
		"management.prometheus.metrics.export.enabled=true" })
class MonitoringIT extends RunningSample {

	private static final Path FOLDER = Path.of("../monitoring").toAbsolutePath().normalize();

	private final JsonNode rules = JsonMapper.shared().valueToTree(new Yaml().load(read("firn-alerts.yml")));

	private final JsonNode dashboard = JsonMapper.shared().readTree(read("firn-dashboard.json"));

	MonitoringIT() throws IOException {
	}

	@Test
	void rulesPassTheirTests() {
		assertThat(promtool("test", "rules", FOLDER.resolve("firn-alerts-test.yml").toString())).contains("SUCCESS");
	}

	@Test
	void dashboardQueriesAreValid(@TempDir Path directory) throws IOException {
		List<Map<String, String>> queries = this.dashboard.findValuesAsString("expr")
			.stream()
			.map((query) -> Map.of("record", "query", "expr", query.replace("$__rate_interval", "1m")))
			.toList();
		Path file = directory.resolve("queries.yml");
		JsonMapper.shared().writeValue(file, Map.of("groups", List.of(Map.of("name", "all", "rules", queries))));
		assertThat(promtool("check", "rules", "--lint=none", file.toString()))
			.containsPattern("SUCCESS: [1-9]\\d* rules");
	}

	@Test
	void eachAlertSaysWhatToDoAndIsTestedAndInTheManual() throws IOException {
		String tests = read("firn-alerts-test.yml");
		String manual = read("../docs/operations.md");
		assertThat(this.rules.findParents("alert")).isNotEmpty().allSatisfy((rule) -> {
			String name = rule.get("alert").asString();
			assertThat(rule.at("/annotations/action").asString("")).as(name).isNotBlank();
			assertThat(tests).contains("alertname: " + name + "\n");
			assertThat(manual).contains("| `" + name + "` | " + rule.at("/labels/severity").asString() + " |");
		});
	}

	@Test
	void everySeriesAndLabelIsInTheScrape(@Autowired BlockCounters counters) throws Exception {
		counters.next("orders");
		String scrape = get("/actuator/prometheus").body();
		String files = this.rules.toString() + this.dashboard;
		assertThat(matches("(firn_\\w+)", files)).isNotEmpty().isSubsetOf(matches("(?m)^(firn_\\w+)", scrape));
		assertThat(matches("kind!?=\\\\\"(\\w+)", files)).isNotEmpty().isSubsetOf(matches("kind=\"(\\w+)", scrape));
		// Prometheus adds the instance.
		assertThat(matches("(?:\\$labels\\.|\\{\\{)(?!instance)(\\w+)", files)).isNotEmpty()
			.isSubsetOf(matches("(?m)^firn_\\w+\\{(\\w+)=", scrape));
	}

	private static List<String> matches(String regex, String text) {
		return Pattern.compile(regex).matcher(text).results().map((match) -> match.group(1)).toList();
	}

	private static String promtool(String... arguments) {
		assumeTrue(Programs.find("promtool").isPresent(), "promtool is not installed");
		return Programs.run(Stream.concat(Stream.of("promtool"), Stream.of(arguments)).toList());
	}

	private static String read(String file) throws IOException {
		return Files.readString(FOLDER.resolve(file));
	}

}
