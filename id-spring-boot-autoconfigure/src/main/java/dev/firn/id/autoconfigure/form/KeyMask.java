package dev.firn.id.autoconfigure.form;

import java.util.List;

import dev.firn.id.autoconfigure.internal.binding.PropertyText;
import dev.firn.id.autoconfigure.internal.form.Keys;

import org.springframework.boot.actuate.endpoint.SanitizableData;
import org.springframework.boot.actuate.endpoint.SanitizingFunction;
import org.springframework.core.env.Environment;

/**
 * Keeps keys out of the actuator's endpoints, even with {@code show-values}: under their
 * own name, and wherever else they stand, such as a command line or the variable that a
 * placeholder names.
 */
final class KeyMask implements SanitizingFunction {

	private final String name = PropertyText.uniform(Keys.PROPERTY);

	private final List<String> keys;

	KeyMask(Environment environment) {
		this.keys = Keys.typed(environment).stream().map(PropertyText::uniform).toList();
	}

	@Override
	public SanitizableData apply(SanitizableData data) {
		String value = PropertyText.uniform(String.valueOf(data.getValue()));
		// The name in a value finds a key that another source overrides.
		boolean secret = PropertyText.uniform(data.getKey()).contains(this.name) || value.contains(this.name)
				|| this.keys.stream().anyMatch(value::contains);
		return secret ? data.withSanitizedValue() : data;
	}

}
