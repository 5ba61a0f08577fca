package dev.firn.id.autoconfigure.properties;

import java.io.IOException;
import java.math.BigInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import dev.firn.id.internal.text.Text;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.origin.Origin;
import org.springframework.boot.origin.PropertySourceOrigin;
import org.springframework.boot.origin.TextResourceOrigin;
import org.springframework.core.io.Resource;
import org.springframework.util.ClassUtils;
import org.springframework.util.PropertyPlaceholderHelper;

/**
 * Refuses a whole number that YAML reads in another base than people do. Machines that
 * are numbered 008 and 010 would otherwise both be node 8.
 *
 * @param key the property that is being read
 * @param sources where its placeholders lead
 */
record PaddedNumbers(String key, Iterable<ConfigurationPropertySource> sources) {

	private static final Log logger = LogFactory.getLog(PaddedNumbers.class);

	private static final boolean YAML = ClassUtils.isPresent("org.yaml.snakeyaml.Yaml",
			PaddedNumbers.class.getClassLoader());

	/** Checks a property's value, the keys above it, and each property that it quotes. */
	void check(ConfigurationProperty property) {
		checkText(property);
		if (property.getValue() instanceof CharSequence text) {
			new PropertyPlaceholderHelper("${", "}", ":", '\\', true).replacePlaceholders(text.toString(),
					this::checkQuoted);
		}
	}

	private @Nullable String checkQuoted(String name) {
		for (ConfigurationPropertySource source : this.sources) {
			ConfigurationProperty quoted = source.getConfigurationProperty(ConfigurationPropertyName.adapt(name, '.'));
			if (quoted != null) {
				checkText(quoted);
				return quoted.getValue().toString();
			}
		}
		return null;
	}

	private void checkText(ConfigurationProperty property) {
		ConfigurationPropertyName name = property.getName();
		boolean hasNumber = property.getValue() instanceof Number
				|| IntStream.range(0, name.getNumberOfElements()).anyMatch(name::isNumericIndex);
		Origin origin = (property.getOrigin() instanceof PropertySourceOrigin wrapper) ? wrapper.getOrigin()
				: property.getOrigin();
		if (YAML && hasNumber && origin instanceof TextResourceOrigin place) {
			Resource file = place.getResource();
			try {
				if (file != null && place.getLocation() != null) {
					YamlText.numbersAt(file, place.getLocation()).forEach(this::requireOneReading);
				}
			}
			catch (IOException ex) {
				logger.warn("Could not check " + Text.brief(this.key) + " for a leading zero: " + Text.causeOf(ex));
			}
		}
	}

	private void requireOneReading(String typed) {
		String digits = typed.replace("_", "");
		if (digits.matches("[-+]?0[0-7]+") && !new BigInteger(digits).equals(new BigInteger(digits, 8))) {
			throw PropertyText.refusal(this.key, typed, "looks like " + new BigInteger(digits)
					+ ", but YAML reads its leading zero as octal, which makes it " + new BigInteger(digits, 8) + ".",
					"Write the number that you mean without the leading zero. A name goes in quotes.");
		}
		if (digits.contains(":")) {
			BigInteger read = Stream.of(digits.split(":", -1))
				.map(BigInteger::new)
				.reduce(BigInteger.ZERO, (sum, part) -> sum.multiply(BigInteger.valueOf(60)).add(part));
			throw PropertyText.refusal(this.key, typed, "is a number in base 60 to YAML, which makes it " + read + ".",
					"Write a range as 10-19, and a duration as 90s. A name goes in quotes.");
		}
	}

}
