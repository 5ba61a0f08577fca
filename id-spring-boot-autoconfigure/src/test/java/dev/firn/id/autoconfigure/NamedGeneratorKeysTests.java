package dev.firn.id.autoconfigure;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.stream.LongStream;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.TypedConfigurationTests.Format;
import dev.firn.id.autoconfigure.node.NamedGenerator;
import dev.firn.id.autoconfigure.node.NamedGenerators;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.ByteArrayResource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

/** The keys below {@code firn.generators}, as people type them. */
class NamedGeneratorKeysTests {

	private final ApplicationContextRunner node = Applications.firn("firn.node.number=1");

	@ParameterizedTest
	@CsvSource({ "namespace=x, 40/8/12 from 2020-01-01T00:00:00Z",
			"layout.node-bits=4, 40/4/12 from 2020-01-01T00:00:00Z",
			"layout.epoch=2024-01-01, 40/8/12 from 2024-01-01T00:00:00Z",
			"layout.preset=discord, 41/10/12 from 2015-01-01T00:00:00Z",
			"layout.preset=javascript, 41/5/7 from 2020-01-01T00:00:00Z" })
	void layoutTakesFromFirnLayoutWhatNeitherKeyNorPresetSays(String setting, String layout) {
		this.node
			.withPropertyValues("firn.layout.epoch=2020-01-01", "firn.layout.time-bits=40", "firn.layout.node-bits=8",
					"firn.generators.a." + setting)
			.run((context) -> assertThat(only(context).generator().layout()).hasToString(layout));
	}

	@Test
	void counterStartIsInheritedAndMinimumIdIsNot() {
		this.node
			.withPropertyValues("firn.counter-start=zero", "firn.minimum-id=" + (1L << 53),
					"firn.generators.a.layout.preset=javascript", "firn.generators.b.counter-start=spread")
			.run((context) -> {
				assertThat(firstCounters(NamedGeneratorTests.named(context, "a"))).containsOnly(0L);
				assertThat(firstCounters(NamedGeneratorTests.named(context, "b"))).anyMatch((counter) -> counter > 0);
			});
	}

	@ParameterizedTest
	@EnumSource
	void everyFormatNamesAGeneratorAndItsValuesAreCleaned(Format format) {
		format.addTo(this.node, "firn.generators.audit-log.layout.node-bits", "' 9 '").run((context) -> {
			assertThat(NamedGeneratorTests.named(context, "audit-log").layout().nodeBits()).isEqualTo(9);
			assertThat(only(context).namespace()).isEqualTo("audit-log");
		});
		format.addTo(this.node, "firn.generators.audit-log", "")
			.run((context) -> assertThat(only(context).name()).isEqualTo("audit-log"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "web:", "web: {namespace: }", "web: {layout: }", "web: {minimum-id: '${UNSET:}'}" })
	void headingAloneMakesAGenerator(String yaml) throws IOException {
		with(yaml("firn.generators:\n  " + yaml)).run((context) -> {
			assertThat(only(context).namespace()).isEqualTo("web");
			assertThat(only(context).generator().layout()).isEqualTo(IdLayout.DEFAULT);
		});
	}

	@Test
	void emptyHeadingMakesNone() throws IOException {
		with(yaml("firn.generators:")).run((context) -> assertThat(context).hasSingleBean(SnowflakeGenerator.class));
	}

	@ParameterizedTest
	@CsvSource({ "audit-log, AUDIT_LOG_LAYOUT_NODE_BITS", "audit-log, AUDITLOG_LAYOUT_NODEBITS",
			"auditLog, AUDIT_LOG_LAYOUT_NODE_BITS", "audit_log, AUDITLOG_LAYOUT_NODEBITS" })
	void variableOverridesAFileAndLeavesTheNameAsTheFileSpellsIt(String name, String variable) throws IOException {
		with(yaml("firn.generators." + name + ".layout: {node-bits: 4, counter-bits: 8}"), variable(variable))
			.run((context) -> {
				assertThat(NamedGeneratorTests.named(context, name).layout().bits()).isEqualTo("41/9/8");
				assertThat(only(context).namespace()).isEqualTo(name);
			});
	}

	@Test
	void variableThatSpringWouldNotReadIsRefused() throws IOException {
		assertThat(Applications.report(with(yaml("firn.generators.audit-log:"), variable("AUDITLOG_LAYOUT_NODE_BITS"))))
			.contains("FIRN_GENERATORS_AUDIT_LOG_LAYOUT_NODE_BITS");
	}

	@Test
	void kubernetesServiceNamedFirnGeneratorsMakesNone() {
		with(variable("SERVICE_PORT")).run((context) -> assertThat(context).hasSingleBean(SnowflakeGenerator.class));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '"',
			textBlock = """
					generators.a.namespce: x               | is not a Firn property                 | mean firn.generators.a.namespace?
					generators.a.epoch: 2020-01-01         | is not a Firn property                 | mean firn.generators.a.layout.epoch?
					generators.a.node.number: 3            | is not a Firn property                 | firn.node.number
					generators.a: x                        | is not a Firn property                 | mean firn.generators.a.
					generators: a                          | is not a Firn property                 | mean firn.generators.name.
					generator.a.namespace: x               | is not a Firn property                 | mean firn.generators.a.namespace?
					generators.a.layout.node-bits: 4.5     | firn.generators.a.layout.node-bits: '4 | a whole number
					generators.a.layout.node-bits: 31      | firn.generators.a.layout.node-bits: 31 | 0 to 30
					generators.a.layout.preset: x          | firn.generators.a.layout.preset: 'x'   | one of twitter
					generators.a.layout.epoch: 01/02/2020  | firn.generators.a.layout.epoch: '01/   | Write it as
					generators.a.layout.epoch: 2999-01-01  | firn.generators.a.layout.epoch: 2999   | in the past
					generators.a.counter-start: one        | firn.generators.a.counter-start: 'one' | one of
					generators.a.minimum-id: 900000000000000000 | firn.generators.a.minimum-id: 9   | Set firn.generators.a.layout.epoch
					generators.a.namespace: a b            | firn.generators.a.namespace: 'a b'     | 1 to 64
					generators.a.namespace: Default        | namespace of the unnamed generator     | a namespace of its own
					""")
	void mistakeIsReportedUnderItsOwnKeyAndLine(String yaml, String problem, String remedy) throws IOException {
		assertThat(Applications.report(with(yaml("firn." + yaml)))).contains(problem, "Origin: ", remedy)
			.doesNotContain("firn.layout", "firn.minimum-id");
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '"',
			textBlock = """
					generators: {a: , b.namespace: a}                             | 'a' is also the namespace of generator 'a'
					generators.default:                                           | also the namespace of the unnamed generator
					generators: {a-b.namespace: x, aB.minimum-id: 1}              | two spellings of one name
					generators: [a, b]                                            | '[0]' is not a generator's name
					generators: {'[a.b]': {namespace: x}}                         | '[a.b]' is not a generator's name
					generators.a.layout.node-bits: 0                              | must also fit firn.generators.a.layout.node-bits
					{node.zones: {e: 0-9, w: 10-99}, generators.a.layout.node-bits: 5} | Generator 'a': firn.node.zones.w: '10-99' does not fit 5
					""")
	void clashIsRefused(String yaml, String problem) throws IOException {
		assertThat(Applications.report(with(yaml("firn:\n  " + yaml)))).contains(problem);
	}

	@Test
	void hugeNameIsRefusedInAShortReport() {
		assertThat(Applications.report(this.node.withPropertyValues("firn.generators." + "a".repeat(20_000) + "=")))
			.contains("up to 64")
			.hasSizeLessThan(500);
	}

	private static LongStream firstCounters(SnowflakeGenerator ids) {
		return LongStream.range(0, 8).map((i) -> {
			// Each id is then the first of a quiet millisecond.
			long began = System.currentTimeMillis();
			await().pollInterval(Duration.ofMillis(1)).until(() -> System.currentTimeMillis() > began + 2);
			return ids.layout().decode(ids.nextId()).counter();
		});
	}

	private static NamedGenerator only(ApplicationContext context) {
		assertThat(context.getBean(NamedGenerators.class).all()).hasSize(1);
		return context.getBean(NamedGenerators.class).all().get(0);
	}

	/** A later source overrides an earlier one. */
	private ApplicationContextRunner with(PropertySource<?>... sources) {
		return this.node.withInitializer((context) -> {
			for (PropertySource<?> source : sources) {
				context.getEnvironment().getPropertySources().addFirst(source);
			}
		});
	}

	private static PropertySource<?> yaml(String text) throws IOException {
		return new YamlPropertySourceLoader()
			.load("application.yml", new ByteArrayResource(text.getBytes(StandardCharsets.UTF_8)))
			.get(0);
	}

	private static PropertySource<?> variable(String name) {
		return new SystemEnvironmentPropertySource("test-systemEnvironment", Map.of("FIRN_GENERATORS_" + name, "9"));
	}

}
