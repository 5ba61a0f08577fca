package dev.firn.id.autoconfigure.internal.form;

import java.util.Base64;
import java.util.List;

import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.internal.binding.KnownKeys;
import dev.firn.id.autoconfigure.internal.binding.PropertyText;
import dev.firn.id.form.PublicIds;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/**
 * Reads {@code firn.public-id.keys}. They are bound to no bean, which an endpoint would
 * show, and no message quotes them.
 */
public final class Keys {

	public static final String PROPERTY = KnownKeys.SECRET_LIST;

	public static final String REMEDY = "Make a key with `openssl rand -base64 32`, keep it as a secret, and give it to"
			+ " every node as " + PROPERTY + " (FIRN_PUBLIC_ID_KEYS).";

	/** Room for a key of 32 bytes, with spaces and quotes around it. */
	private static final int MAX_LENGTH = 200;

	private Keys() {
	}

	/** Returns the entries as typed, less the blank ones. */
	public static List<String> typed(Environment environment) {
		try {
			return Binder.get(environment)
				.bind(PROPERTY, Bindable.listOf(String.class))
				.orElse(List.of())
				.stream()
				.filter((key) -> !key.matches("[\\s\"']*"))
				.toList();
		}
		catch (BindException ex) {
			// Not as the cause: Spring's report of it would print the values.
			throw new StartRefusedException(PROPERTY + " is not a list.",
					"Separate the keys with commas, or number them from 0 with no gap.");
		}
	}

	/** Returns the codec, or null if there is no key. */
	public static @Nullable PublicIds codec(Environment environment) {
		List<String> typed = typed(environment);
		byte[][] keys = new byte[typed.size()][];
		for (int i = 0; i < keys.length; i++) {
			keys[i] = decode(typed.get(i), "Key " + (i + 1) + " of " + PROPERTY);
		}
		return (keys.length > 0) ? new PublicIds(keys) : null;
	}

	private static byte[] decode(String typed, String name) {
		if (typed.length() > MAX_LENGTH) {
			throw refusal(name + " has " + typed.length() + " characters, and a key has 24 or 44.");
		}
		if (typed.contains("${")) {
			throw refusal(name + " has a placeholder with no value.");
		}
		// Quotes around a whole list end up on its first and last entries.
		String text = PropertyText.clean(PROPERTY, typed.replaceAll("[\"']", ""));
		byte[] key;
		try {
			key = Base64.getDecoder().decode(text);
		}
		catch (IllegalArgumentException ex) {
			throw refusal(name + " is not base64. Keys are separated by commas.");
		}
		if (key.length != 16 && key.length != 32) {
			throw refusal(name + " has " + key.length + " bytes, and a key has 16 or 32.");
		}
		return key;
	}

	private static StartRefusedException refusal(String problem) {
		return new StartRefusedException(problem, REMEDY).about(PROPERTY);
	}

}
