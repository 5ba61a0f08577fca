package dev.firn.id.autoconfigure.properties;

import java.util.Locale;

import dev.firn.id.StartRefusedException;
import dev.firn.id.internal.text.Text;

/** The text of a property's value, before it is read as anything. */
public final class PropertyText {

	/** Room for the longest path that Linux takes. */
	private static final int MAX_LENGTH = 4096;

	private PropertyText() {
	}

	/** Returns the value without the spaces and quotes around it. */
	public static String clean(String key, String typed) {
		requireShort(key, typed);
		String text = typed.replace('\u00a0', ' ').strip().replaceFirst("^([\"'])(.*)\\1$", "$2").strip();
		if (text.startsWith("${")) {
			throw refusal(key, text, "has a placeholder with no value.",
					"Set that variable, or give it a default after a colon. An empty default leaves the property unset.");
		}
		return text;
	}

	public static void requireShort(String key, String typed) {
		if (typed.length() > MAX_LENGTH) {
			throw refusal(key, typed, "has " + typed.length() + " characters.", "Use " + MAX_LENGTH + " at most.");
		}
	}

	/** Refuses a value in the words "key: 'value' problem". */
	public static StartRefusedException refusal(String key, String value, String problem, String remedy) {
		return new StartRefusedException(Text.brief(key) + ": '" + Text.brief(value) + "' " + problem, remedy)
			.about(key);
	}

	/**
	 * Turns {@code 5 min} into {@code 5m}, and leaves Spring's own spellings as they are.
	 */
	public static String duration(String text) {
		return text.replaceFirst(
				"(?i)^(\\d+) *(?:(ms)|(s)(?:ec(?:ond)?s?)?|(m)(?:in(?:ute)?s?)?|(h)(?:ours?)?|(d)(?:ays?)?)$",
				"$1$2$3$4$5$6");
	}

	/**
	 * Returns a name's letters and digits in lower case, which is all that every format
	 * keeps.
	 */
	public static String uniform(String name) {
		return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
	}

}
