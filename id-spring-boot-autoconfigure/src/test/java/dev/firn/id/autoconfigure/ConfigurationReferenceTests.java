package dev.firn.id.autoconfigure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.firn.id.IdLayout;
import dev.firn.id.autoconfigure.database.JdbcProperties;
import dev.firn.id.autoconfigure.node.NodeProperties;
import dev.firn.id.autoconfigure.properties.FirnProperties;
import dev.firn.id.autoconfigure.properties.KnownKeys;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.MemoryLedger;
import org.junit.jupiter.api.Test;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Holds docs/configuration.md to the generated metadata, and the metadata to the code.
 */
class ConfigurationReferenceTests {

	private static final Pattern ROW = Pattern
		.compile("(?m)^\\| `(firn\\.[a-z.-]+)(?:\\.<[^`]*)?` \\| `?([^`|]+)`? \\|");

	private final Map<String, String> defaults = new TreeMap<>();

	private final List<String> undescribed = new ArrayList<>();

	ConfigurationReferenceTests() throws IOException {
		for (JsonNode key : new ObjectMapper()
			.readTree(Path.of("target/classes/META-INF/spring-configuration-metadata.json").toFile())
			.get("properties")) {
			String name = key.get("name").asText();
			if (name.startsWith("firn.")) {
				this.defaults.put(name, key.path("defaultValue").asText("none"));
			}
			if (key.path("description").asText().isBlank()) {
				this.undescribed.add(name);
			}
		}
	}

	@Test
	void referenceListsEveryKeyWithItsDefault() throws IOException {
		String page = Files.readString(Path.of("../docs/configuration.md"));
		Map<String, String> documented = ROW.matcher(page.substring(0, page.indexOf("## Spellings")))
			.results()
			.collect(Collectors.toMap((row) -> row.group(1), (row) -> row.group(2)));
		assertThat(documented).containsExactlyInAnyOrderEntriesOf(this.defaults);
	}

	@Test
	void everyKeyIsDescribedAndKnown() {
		assertThat(this.undescribed).isEmpty();
		assertThat(KnownKeys.NAMES).containsExactlyInAnyOrderElementsOf(this.defaults.keySet());
	}

	@Test
	void settingEveryDefaultChangesNothing() {
		ApplicationContextRunner plain = new ApplicationContextRunner()
			.withConfiguration(AutoConfigurations.of(FirnAutoConfiguration.class))
			.withBean(Ledger.class, MemoryLedger::new);
		String[] spelledOut = this.defaults.entrySet()
			.stream()
			.filter((entry) -> !entry.getValue().equals("none"))
			.map((entry) -> entry.getKey() + "=" + entry.getValue())
			.toArray(String[]::new);
		plain.run((unset) -> plain.withPropertyValues(spelledOut).run((set) -> {
			for (Class<?> type : List.of(IdLayout.class, FirnProperties.class, NodeProperties.class,
					JdbcProperties.class)) {
				assertThat(set.getBean(type)).isEqualTo(unset.getBean(type));
			}
		}));
	}

}
