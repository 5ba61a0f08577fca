package dev.firn.id.autoconfigure;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.node.NodeProperties;
import dev.firn.id.autoconfigure.properties.FirnProperties;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.MemoryLedger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.env.PropertiesPropertySourceLoader;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.ByteArrayResource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Each spelling goes through Boot's own loader for YAML, properties and the environment.
 */
class TypedConfigurationTests {

	@ParameterizedTest
	@ValueSource(strings = { "2024-03-01", "\"2024-03-01\"", "'2024-03-01'", "2024-03-01 ", "2024/03/01", "2024-3-1",
			"2024-03-01T00:00:00Z", "2024-03-01t00:00:00.000z", "2024-03-01T01:00:00+01:00", "2024-02-29T18:30-0530",
			"2024-03-01 00:00:00", "2024-03-01 00:00:00 UTC", "1709251200000", "1 Mar 2024" })
	void everySpellingOfAnEpochIsTheSameInstant(String epoch) {
		accepted("firn.layout.epoch", epoch, (context) -> assertThat(context.getBean(IdLayout.class).epoch())
			.isEqualTo(Instant.parse("2024-03-01T00:00:00Z")));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '"',
			textBlock = """
					layout.epoch     | 1735689600            | looks like seconds      | 2025-01-01T00:00:00Z, or as 1735689600000
					layout.epoch     | 20250101              | looks like a date       | as 2025-01-01
					layout.epoch     | 202501010000          | looks like a date       | as 2025-01-01
					layout.epoch     | 01/02/2025            | is ambiguous            | as 2025-01-01
					layout.epoch     | 2025                  | unlikely to be meant    | as 2025-01-01
					layout.epoch     | 31012025              | unlikely to be meant    | as 2025-01-01
					layout.epoch     | 01480070400000        | unlikely to be meant    | as 2025-01-01
					layout.epoch     | 1.7356896e+12         | is not a date           | as 2025-01-01
					layout.epoch     | 2025-02-30            | not a time that exists  | as 2025-01-01
					layout.epoch     | 2025-01-01 00:00 CET  | is not a date           | as 2025-01-01
					layout.epoch     | 2025-01-01T00:00:00.0001Z | cannot be an epoch  | a whole millisecond
					layout.epoch     | 2999-01-01            | is in the future        | an epoch in the past
					layout.time-bits | 40.5                  | '40.5' cannot be read   | a whole number
					layout.preset    | flickr                | 'flickr' cannot be read | twitter, discord, instagram, javascript
					minimum-id       | 1.5e+18               | cannot be read          | a whole number
					minimum-id       | 9223372036854775808   | cannot be read          | up to 9223372036854775807
					minimum-id       | 4000000000000000000   | is not below the ids    | Set firn.layout.epoch to
					clock.max-step   | 1.5s                  | '1.5s' cannot be read   | such as 500ms
					clock.max-step   | 2m                    | PT2M is out of range    | from 0 ms to 60 s
					namespace        | a/b                   | 'a/b' is not a valid    | Use 1 to 64 letters
					enabled          | maybe                 | 'maybe' cannot be read  | true or false
					""")
	void doubtfulValueIsRefusedWithItsCauseAndRemedy(String key, String value, String cause, String remedy) {
		for (Format format : Format.values()) {
			assertThat(Applications.report(typed(format, "firn." + key, value))).as(format.name())
				.containsSubsequence("firn." + key + ": ", cause, "Origin: ", "Action: ", remedy);
		}
	}

	@Test
	void aDateThatYamlReadsAsOctalIsRefusedAsThat() {
		assertThat(Applications.report(typed(Format.YAML, "firn.layout.epoch", "01012025"))).contains("octal",
				"267285");
	}

	@ParameterizedTest
	@ValueSource(strings = { "JDBC", "Jdbc", "jdbc ", "\"jdbc\"" })
	void sourceIgnoresCaseSpacesAndQuotes(String source) {
		for (Format format : Format.values()) {
			assertThat(Applications.report(typed(format, "firn.node.source", source)))
				.contains("'jdbc' needs a DataSource");
		}
	}

	@ParameterizedTest
	@ValueSource(strings = { "500ms", "PT0.5S", "500", "500 ms", "500ms ", "\"500ms\"" })
	void everySpellingOfADurationIsTheSame(String duration) {
		accepted("firn.clock.max-step", duration,
				(context) -> assertThat(context.getBean(FirnProperties.class).clock().maxStep()).hasMillis(500));
	}

	@ParameterizedTest
	@ValueSource(strings = { "firn.node.number", "firn.node.source", "firn.node.zone", "firn.node.directory",
			"firn.node.runway", "firn.layout.epoch", "firn.layout.node-bits", "firn.namespace", "firn.enabled",
			"firn.clock.max-skew", "firn.node.zones" })
	void unsetVariableWithAnEmptyDefaultIsAsIfAbsent(String key) {
		for (Format format : Format.values()) {
			format.addTo(Applications.firn().withBean(Ledger.class, MemoryLedger::new), key, "${NOT_SET:}")
				.run((context) -> {
					assertThat(context.getBean(NodeProperties.class)).usingRecursiveComparison()
						.ignoringFields("zones")
						.isEqualTo(new NodeProperties("auto", null, null, null, null, null, "auto"));
					assertThat(context.getBean(FirnProperties.class).namespace()).isEqualTo("default");
					assertThat(context.getBean(IdLayout.class)).isEqualTo(IdLayout.DEFAULT);
				});
		}
	}

	@ParameterizedTest
	@CsvSource({ "'true ', true", "yes, true", "'False ', false", "off, false" })
	void enabledMeansWhatItSays(String value, boolean enabled) {
		accepted("firn.enabled", value,
				(context) -> assertThat(context.getBeansOfType(SnowflakeGenerator.class)).hasSize(enabled ? 1 : 0));
	}

	@ParameterizedTest
	@ValueSource(strings = { "0-340", "0 - 340", "0..340", "\"0-340\"" })
	void zoneIsFoundByItsNameInEveryFormat(String range) {
		for (Format format : Format.values()) {
			typed(format, "firn.node.zones.eu-west-1a", range).withPropertyValues("firn.node.zone=eu-west-1a")
				.run((context) -> assertThat(context.getBean(Zones.class).all())
					.extracting((zone) -> zone.first() + "-" + zone.last())
					.containsExactly("0-340"));
		}
	}

	@ParameterizedTest
	@CsvSource({ "twitter, 41/10/12, 1288834974657", "Discord, 41/10/12, 1420070400000",
			"instagram, 40/13/10, 1314220021721", "JavaScript, 41/5/7, 1735689600000",
			"tsid, 41/10/12, 1577836800000" })
	void presetGivesItsEpochAndSplit(String preset, String bits, long epoch) {
		accepted("firn.layout.preset", preset, (context) -> assertThat(context.getBean(IdLayout.class))
			.hasToString(bits + " from " + Instant.ofEpochMilli(epoch)));
	}

	@Test
	void explicitKeysOverrideThePreset() {
		Applications
			.firn("firn.node.number=1", "firn.layout.preset=twitter", "firn.layout.node-bits=8",
					"firn.layout.counter-bits=14")
			.run((context) -> assertThat(context.getBean(IdLayout.class))
				.isEqualTo(IdLayout.of(IdLayout.TWITTER.epoch(), 41, 8, 14)));
	}

	@ParameterizedTest
	@ValueSource(strings = { "firn", "firn.layout", "firn.clock", "firn.node.zones" })
	void headingWithNothingUnderItChangesNothing(String heading) {
		accepted(heading, "", (context) -> assertThat(context.getBean(SnowflakeGenerator.class).layout())
			.isEqualTo(IdLayout.DEFAULT));
	}

	@ParameterizedTest
	@ValueSource(strings = { "firn.block.counters", "firn.block.tickets.servers" })
	void headingOfEntriesMayBeEmptyButTakesNoValue(String heading) {
		AutoConfigurations schemes = AutoConfigurations.of(SchemesAutoConfiguration.class);
		for (Format format : Format.values()) {
			typed(format, heading, "").withConfiguration(schemes).run((context) -> assertThat(context).hasNotFailed());
			typed(format, heading, "orders").withConfiguration(schemes)
				.run((context) -> assertThat(context).getFailure().hasStackTraceContaining(heading));
		}
	}

	@Test
	void tooManyBitsAreCounted() {
		assertThat(Applications.report(Applications.firn("firn.node.number=1", "firn.layout.node-bits=12")))
			.endsWith("make 65, and an id has 63.\nAction: Remove 2 bits.");
	}

	@ParameterizedTest
	@CsvSource({ "layout.worker-bits, layout.node-bits", "epoch, layout.epoch",
			"layout.sequence-bits, layout.counter-bits", "worker-id, node.number", "node.id, node.number",
			"node.sorce, node.source", "layout.epoc, layout.epoch", "runway, node.runway", "enable, enabled",
			"clock.maxsteps, clock.max-step", "node.dir, node.directory" })
	void unknownKeyIsRefusedWithTheNearestRealOne(String key, String nearest) {
		for (Format format : Format.values()) {
			assertThat(Applications.report(typed(format, "firn." + key, "s3cret"))).as(format.name())
				.contains("is not a Firn property", "Origin: ", "Did you mean firn." + nearest)
				.doesNotContain("s3cret");
		}
	}

	@ParameterizedTest
	@CsvSource({ "YAML, firn.layout.nodeBits", "PROPERTIES, firn.layout.node_bits", "VARIABLE, firn.layout.nodebits",
			"VARIABLE, firn.layout.node-bits" })
	void relaxedSpellingOfAKeyIsKnownAndRead(Format format, String key) {
		typed(format, key, "9").run((context) -> assertThat(context.getBean(IdLayout.class).nodeBits()).isEqualTo(9));
	}

	@ParameterizedTest
	@ValueSource(strings = { "FIRN_PORT", "FIRN_SERVICE_HOST", "FIRN_SERVICE_PORT", "FIRN_SERVICE_PORT_HTTP",
			"FIRN_PORT_8080_TCP", "FIRN_PORT_8080_TCP_ADDR", "FIRN_NODE_PORT", "FIRN_DB_PORT_5432_TCP_PROTO" })
	void variablesOfAKubernetesServiceNamedFirnAreNotKeys(String variable) {
		typed(Format.VARIABLE, variable, "80").run((context) -> assertThat(Applications.number(context)).isEqualTo(1));
	}

	@Test
	void keysOutsideFirnAreBoundAsBootBindsThem() {
		Applications.firn("firn.node.number=1", "other.text=\"quoted\"")
			.withUserConfiguration(OtherConfiguration.class)
			.run((context) -> assertThat(context.getBean(Other.class).text()).isEqualTo("\"quoted\""));
	}

	@Test
	void typedTextStaysShortAndOnOneLine() {
		assertThat(Applications.report(typed(Format.VARIABLE, "firn.layout.epoch", "a\nERROR " + "b".repeat(100_000))))
			.contains("'a?ERROR bbb")
			.hasSizeLessThan(500);
	}

	@ParameterizedTest
	@ValueSource(strings = { "firn.namespace", "firn.node.number", "firn.clock.max-step", "firn.enabled" })
	void valueBeyondTheLimitIsRefusedInAShortReport(String key) {
		assertThat(Applications.report(typed(Format.VARIABLE, key, "0".repeat(4097))))
			.contains(key + ": ", "has 4097 characters", "4096 at most")
			.hasSizeLessThan(500);
	}

	private static void accepted(String key, String value, Consumer<ApplicationContext> check) {
		for (Format format : Format.values()) {
			typed(format, key, value).run(check::accept);
		}
	}

	private static ApplicationContextRunner typed(Format format, String key, String value) {
		return format.addTo(Applications.firn("firn.node.number=1"), key, value);
	}

	enum Format {

		YAML, PROPERTIES, VARIABLE;

		ApplicationContextRunner addTo(ApplicationContextRunner runner, String key, String value) {
			return runner
				.withInitializer((context) -> context.getEnvironment().getPropertySources().addFirst(load(key, value)));
		}

		private PropertySource<?> load(String key, String value) {
			ByteArrayResource file = new ByteArrayResource(
					(key + ": " + value + "\n").getBytes(StandardCharsets.UTF_8));
			try {
				return switch (this) {
					case YAML -> new YamlPropertySourceLoader().load("application.yml", file).get(0);
					case PROPERTIES -> new PropertiesPropertySourceLoader().load("application.properties", file).get(0);
					case VARIABLE -> new SystemEnvironmentPropertySource("test-systemEnvironment",
							Map.of(key.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_"), value));
				};
			}
			catch (IOException ex) {
				throw new UncheckedIOException(ex);
			}
		}

	}

	@ConfigurationProperties("other")
	record Other(String text) {
	}

	@EnableConfigurationProperties(Other.class)
	static class OtherConfiguration {

	}

}
