package dev.firn.id.autoconfigure.typed;

import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.properties.KnownKeys;
import dev.firn.id.autoconfigure.properties.PropertyText;
import dev.firn.id.autoconfigure.properties.Spelling;
import dev.firn.id.form.PublicIds;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.core.env.Environment;

/**
 * Reads {@code firn.public-id.keys}, and the keys of single prefixes. They are bound to
 * no bean, which an endpoint would show, and no message quotes them.
 */
public final class KeyProperties {

	public static final String PROPERTY = KnownKeys.SECRET_LIST;

	/** Room for a key of 32 bytes, with spaces and quotes around it. */
	private static final int MAX_LENGTH = 200;

	private KeyProperties() {
	}

	/** Returns the shared keys as typed, less the blank ones. */
	public static List<String> typed(Environment environment) {
		return typed(environment, PROPERTY);
	}

	/** Returns every key as typed. */
	public static Stream<String> allTyped(Environment environment) {
		return Stream.concat(Stream.of(PROPERTY), prefixes(environment).map(KeyProperties::propertyOf))
			.flatMap((property) -> typed(environment, property).stream());
	}

	/** Returns the shared codec, or null if there is no such key. */
	public static @Nullable PublicIds codec(Environment environment) {
		return codec(environment, PROPERTY);
	}

	/** Returns the codecs of the prefixes that have keys of their own. */
	public static Map<String, PublicIds> byPrefix(Environment environment) {
		return prefixes(environment).collect(Collectors.toMap((prefix) -> prefix, (prefix) -> {
			PublicIds codec = codec(environment, propertyOf(prefix));
			if (codec == null) {
				// The shared key in its place would make links that no other service
				// reads.
				throw new StartRefusedException(propertyOf(prefix) + " is empty.",
						"Give it a key, or remove it to use " + PROPERTY + ".")
					.about(propertyOf(prefix));
			}
			return codec;
		}));
	}

	public static String propertyOf(String prefix) {
		return "firn.public-id.prefixes." + prefix + ".keys";
	}

	/** By name, since Spring binds no map from FIRN_PUBLIC_ID_PREFIXES_ORD_KEYS. */
	private static Stream<String> prefixes(Environment environment) {
		return StreamSupport.stream(ConfigurationPropertySources.get(environment).spliterator(), false)
			.flatMap((source) -> (source instanceof IterableConfigurationPropertySource names) ? names.stream()
					: Stream.empty())
			.filter(Spelling.FIRN::isAncestorOf)
			.map((name) -> KnownKeys.PREFIX_SECRET_LIST.matcher(name.toString()))
			.filter(Matcher::matches)
			.map((name) -> name.group("prefix"))
			.distinct();
	}

	private static List<String> typed(Environment environment, String property) {
		try {
			return Binder.get(environment)
				.bind(property, Bindable.listOf(String.class))
				.orElse(List.of())
				.stream()
				.filter((key) -> !key.matches("[\\s\"']*"))
				.toList();
		}
		catch (BindException ex) {
			// Not as the cause: Spring's report of it would print the values.
			throw new StartRefusedException(property + " is not a list.",
					"Separate the keys with commas, or number them from 0 with no gap.");
		}
	}

	private static @Nullable PublicIds codec(Environment environment, String property) {
		List<String> typed = typed(environment, property);
		byte[][] keys = new byte[typed.size()][];
		for (int i = 0; i < keys.length; i++) {
			keys[i] = decode(typed.get(i), i + 1, property);
		}
		return (keys.length > 0) ? new PublicIds(keys) : null;
	}

	private static byte[] decode(String typed, int position, String property) {
		if (typed.length() > MAX_LENGTH) {
			throw refusal(position, property, "has " + typed.length() + " characters, and a key has 24 or 44.");
		}
		if (typed.contains("${")) {
			throw refusal(position, property, "has a placeholder with no value.");
		}
		// Quotes around a whole list end up on its first and last entries.
		String text = PropertyText.clean(property, typed.replaceAll("[\"']", ""));
		byte[] key;
		try {
			key = Base64.getDecoder().decode(text);
		}
		catch (IllegalArgumentException ex) {
			throw refusal(position, property, "is not base64. Keys are separated by commas.");
		}
		if (key.length != 16 && key.length != 32) {
			throw refusal(position, property, "has " + key.length + " bytes, and a key has 16 or 32.");
		}
		return key;
	}

	private static StartRefusedException refusal(int position, String property, String problem) {
		return new StartRefusedException("Key " + position + " of " + property + " " + problem, property
			.equals(PROPERTY) ? IdKeys.REMEDY
					: "Copy the key from the service that owns the prefix, or make one with `openssl rand -base64 32`.")
			.about(property);
	}

}
