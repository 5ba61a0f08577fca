package dev.firn.id.internal.text;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The part of a public id that names its type. No refusal repeats the text, which could
 * be the plain number that a hidden id is there to hide.
 */
public final class Prefix {

	private static final Pattern VALID = Pattern.compile("[a-z]{1,16}");

	private static final Pattern LETTERS = Pattern.compile("[a-zA-Z]{1,16}");

	private static final Pattern NUMBER = Pattern.compile("-?[0-9]{1,20}");

	private Prefix() {
	}

	/** Refuses anything but 1 to 16 lower-case letters. */
	public static void check(String prefix) {
		if (!VALID.matcher(prefix).matches()) {
			throw new IllegalArgumentException(
					"'" + Text.brief(prefix) + "' is not a prefix. Use 1 to 16 lower-case letters, from a to z.");
		}
	}

	/** Returns what follows the prefix, in either letter case, and its underscore. */
	public static String strip(String prefix, String text) {
		int end = text.indexOf('_');
		if (end == prefix.length() && text.startsWith(prefix)) {
			return text.substring(end + 1);
		}
		if (end < 0 || !LETTERS.matcher(text).region(0, end).matches()) {
			throw refusal(prefix, NUMBER.matcher(text).matches() ? "it is a bare number, with no prefix"
					: "it does not start with that prefix");
		}
		String found = text.substring(0, end).toLowerCase(Locale.ROOT);
		if (!found.equals(prefix)) {
			throw refusal(prefix, "it has the prefix " + found + "_");
		}
		return text.substring(end + 1);
	}

	public static IllegalArgumentException refusal(String prefix, String cause) {
		return new IllegalArgumentException("This is not an id of the form " + prefix + "_...: " + cause + ".");
	}

}
