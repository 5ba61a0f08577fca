package dev.firn.id.autoconfigure.properties;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import dev.firn.id.StartRefusedException;
import dev.firn.id.internal.text.Setting;
import dev.firn.id.internal.text.Text;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName.Form;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.core.env.Environment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/**
 * The keys of one named generator. Names are read from the keys and not bound as a map,
 * which would drop an empty heading, and make two generators of {@code audit-log} in a
 * file and {@code AUDITLOG} in a variable.
 *
 * @param name as the application spells it
 */
public record GeneratorKeys(String name) {

	public static final String HEADING = "firn.generators";

	private static final List<String> SETTINGS = List.of("namespace", "counter-start", "minimum-id", "layout.preset",
			"layout.epoch", "layout.time-bits", "layout.node-bits", "layout.counter-bits");

	private static final Pattern NAME = Pattern.compile("[A-Za-z](?:[_-]?[A-Za-z0-9]){0,63}");

	private static final int MAX_LENGTH = 64;

	/** Returns the generators that the configuration names, in alphabetical order. */
	public static List<GeneratorKeys> in(Environment environment) {
		Map<String, GeneratorKeys> found = new TreeMap<>();
		List<String> inVariables = new ArrayList<>();
		for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
			if (source instanceof IterableConfigurationPropertySource keys) {
				for (ConfigurationPropertyName key : keys.filter(ConfigurationPropertyName.of(HEADING)::isAncestorOf)) {
					if (source.getUnderlyingSource() instanceof SystemEnvironmentPropertySource) {
						nameInVariable(key, source).ifPresent(inVariables::add);
					}
					else {
						String name = key.getElement(2, Form.ORIGINAL);
						add(key.chop(3).isLastElementIndexed() ? "[" + name + "]" : name, found);
					}
				}
			}
		}
		// A variable has lost the name's case and punctuation, so any file knows better.
		inVariables.removeIf((name) -> found.containsKey(PropertyText.uniform(name)));
		inVariables.forEach((name) -> add(name, found));
		return List.copyOf(found.values());
	}

	/** The name is all that stands before a setting, or all of an empty variable. */
	private static Optional<String> nameInVariable(ConfigurationPropertyName key, ConfigurationPropertySource source) {
		List<String> words = IntStream.range(2, key.getNumberOfElements())
			.mapToObj((i) -> key.getElement(i, Form.UNIFORM))
			.toList();
		for (int end = 1; end < words.size(); end++) {
			String rest = String.join("", words.subList(end, words.size()));
			if (SETTINGS.stream().map(PropertyText::uniform).anyMatch(rest::equals)) {
				return Optional.of(String.join("-", words.subList(0, end)));
			}
		}
		return isEmptyHeading(source.getConfigurationProperty(key)) ? Optional.of(String.join("-", words))
				: Optional.empty();
	}

	/** YAML gives an empty value to a heading with nothing under it. */
	static boolean isEmptyHeading(@Nullable ConfigurationProperty property) {
		return property != null && property.getValue().toString().isBlank();
	}

	private static void add(String name, Map<String, GeneratorKeys> found) {
		if (!isName(name)) {
			throw PropertyText.refusal(HEADING, name, "is not a generator's name.",
					"Use up to " + MAX_LENGTH + " letters and digits, with '-' or '_' between words and a letter "
							+ "first, as in " + HEADING + ".audit-log.namespace.");
		}
		GeneratorKeys other = found.putIfAbsent(PropertyText.uniform(name), new GeneratorKeys(name));
		if (other != null && !other.name.equals(name)) {
			throw new StartRefusedException(
					HEADING + ": '" + Text.brief(name) + "' and '" + other.name + "' are two spellings of one name.",
					"Spell it one way, since the name is also the qualifier and the default namespace.");
		}
	}

	static boolean isName(String text) {
		return text.length() <= MAX_LENGTH && NAME.matcher(text).matches();
	}

	/** Returns the heading of this generator's keys, as Spring spells it. */
	public String prefix() {
		return HEADING + "." + this.name.replaceAll("_|(?<=[a-z0-9])(?=[A-Z])", "-").toLowerCase(Locale.ROOT);
	}

	Stream<String> all() {
		return SETTINGS.stream().map((setting) -> prefix() + "." + setting);
	}

	/** Returns what messages call this generator's settings. */
	public Setting.Names names() {
		return new PropertyNames(prefix());
	}

	/** Returns a message that says which generator it is about. */
	public String say(String message) {
		return "Generator '" + this.name + "': " + message;
	}

}
