package dev.firn.id.autoconfigure.typed;

import java.util.List;
import java.util.regex.Pattern;

import dev.firn.id.autoconfigure.properties.PropertyText;

import org.springframework.boot.actuate.endpoint.SanitizableData;
import org.springframework.boot.actuate.endpoint.SanitizingFunction;
import org.springframework.core.env.Environment;

/**
 * Keeps keys out of the actuator's endpoints, even with {@code show-values}: under their
 * own name, and wherever else they stand, such as a command line or the variable that a
 * placeholder names.
 */
public final class KeyMask implements SanitizingFunction {

	/** The properties' names, with nothing but their letters. */
	private static final Pattern NAME = Pattern.compile("firnpublicid(keys|prefixes)");

	private final List<String> keys;

	public KeyMask(Environment environment) {
		this.keys = KeyProperties.allTyped(environment).map(PropertyText::uniform).toList();
	}

	@Override
	public SanitizableData apply(SanitizableData data) {
		String value = PropertyText.uniform(String.valueOf(data.getValue()));
		// The name in a value finds a key that another source overrides.
		boolean secret = NAME.matcher(PropertyText.uniform(data.getKey())).find() || NAME.matcher(value).find()
				|| this.keys.stream().anyMatch(value::contains);
		return secret ? data.withSanitizedValue() : data;
	}

}
