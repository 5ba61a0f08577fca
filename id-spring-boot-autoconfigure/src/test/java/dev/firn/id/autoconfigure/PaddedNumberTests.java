package dev.firn.id.autoconfigure;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.io.ByteArrayResource;

import static org.assertj.core.api.Assertions.assertThat;

/** Whole numbers that YAML reads in another base than their author meant. */
class PaddedNumberTests {

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			firn.node.number: 010                                   | firn.node.number               | 010  | 8   | 10
			{firn: {node: {number: &n 0_17}}}                       | firn.node.number               | 0_17 | 15  | 17
			{machine: 010, firn.node.number: '${machine}'}          | firn.node.number               | 010  | 8   | 10
			{a: '${b}', b: 010, firn.node.number: '${none:${a}}'}   | firn.node.number               | 010  | 8   | 10
			firn.layout.node-bits: 010                              | firn.layout.node-bits          | 010  | 8   | 10
			firn.clock.max-step: 0500                               | firn.clock.max-step            | 0500 | 320 | 500
			firn.node.zones.west: 020                               | firn.node.zones.west           | 020  | 16  | 20
			firn.node.zones: {010: 0-9}                             | firn.node.zones                | 010  | 8   | 10
			firn.generators.web.minimum-id: 0100                    | firn.generators.web.minimum-id | 0100 | 64  | 100
			firn.block.counters.orders.start: 0100                  | firn.block.counters.orders     | 0100 | 64  | 100
			firn.block.tickets.servers: {010: {url: s3cret}}        | firn.block.tickets.servers     | 010  | 8   | 10
			""")
	void aNumberWithTwoReadingsIsRefusedWithBoth(String yaml, String key, String typed, int octal, int decimal) {
		assertThat(Applications.report(withYaml(yaml)))
			.containsSubsequence(key, "'" + typed + "'", " " + decimal, " " + octal, "Action: ")
			.doesNotContain("s3cret");
	}

	@Test
	void theTextIsFoundInALaterDocumentWithWindowsLineEnds() {
		assertThat(Applications.report(withYaml(
				"\uFEFF# Z\u00fcrich\r\nfirn.node.number: 8\r\n---\r\nfirn:\r\n  node:\r\n    number: 010\r\n")))
			.contains("'010'", "Origin: ", "6:13");
	}

	@Test
	void aRangeWithAColonIsNotReadInBaseSixty() {
		assertThat(Applications.report(withYaml("firn.node.zones.west: 10:19"))).contains("'10:19'", "619");
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
			firn.node.number: 007                        | 7
			firn.node.number: 008                        | 8
			firn.node.number: 019                        | 19
			firn.node.number: '010'                      | 10
			firn.node.number: 0x10                       | 16
			{other: 010, firn.node.number: 8}            | 8
			firn.node: {number: 12, zones.a: 010-019}    | 12
			""")
	void aNumberWithOneReadingIsRead(String yaml, int number) {
		withYaml(yaml).run((context) -> assertThat(Applications.number(context)).isEqualTo(number));
	}

	@ParameterizedTest
	@EnumSource(value = TypedConfigurationTests.Format.class, names = { "PROPERTIES", "VARIABLE" })
	void otherFormatsAreDecimalAndWhatTheyOverrideIsNotJudged(TypedConfigurationTests.Format format) {
		format.addTo(withYaml("firn.node.number: 020"), "firn.node.number", "010")
			.run((context) -> assertThat(Applications.number(context)).isEqualTo(10));
	}

	@Test
	void twoSpellingsOfOneOffsetAreRefused() {
		assertThat(Applications.report(withYaml("firn.block.tickets.servers: {08: {url: a}, 008: {url: b}}")))
			.contains("one offset");
	}

	private static ApplicationContextRunner withYaml(String yaml) {
		return Applications.firn("firn.node.number=1")
			.withConfiguration(AutoConfigurations.of(SchemesAutoConfiguration.class))
			.withInitializer((context) -> {
				try {
					new YamlPropertySourceLoader()
						.load("application.yml", new ByteArrayResource(yaml.getBytes(StandardCharsets.UTF_8)))
						.forEach(context.getEnvironment().getPropertySources()::addFirst);
				}
				catch (IOException ex) {
					throw new UncheckedIOException(ex);
				}
			});
	}

}
