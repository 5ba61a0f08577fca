package dev.firn.id.autoconfigure.properties;

import java.math.BigInteger;

/** Reads an id, a count or a node number from a request. */
public final class WholeNumber {

	/** Twice the digits of an id, which leaves room for leading zeros. */
	private static final int MAX_LENGTH = 40;

	private WholeNumber() {
	}

	/**
	 * Returns the number, which is from 0 to {@code max}.
	 * @param tooLarge what to say of a larger one
	 * @throws NumberFormatException with the start of the text, and its fault
	 */
	public static long parse(String text, long max, String tooLarge) {
		if (text.length() > MAX_LENGTH) {
			String start = text.substring(0, text.offsetByCodePoints(0, MAX_LENGTH / 2));
			throw refusal(start + "...", "has more than " + MAX_LENGTH + " characters");
		}
		// The JDK's parsers alone would take a plus sign and the digits of other scripts.
		String digits = text.startsWith("-") ? text.substring(1) : text;
		if (digits.isEmpty() || !digits.chars().allMatch((c) -> c >= '0' && c <= '9')) {
			throw refusal(text, "is not a whole decimal number");
		}
		if (text.startsWith("-")) {
			throw refusal(text, "is negative");
		}
		if (new BigInteger(text).compareTo(BigInteger.valueOf(max)) > 0) {
			throw refusal(text, tooLarge);
		}
		return Long.parseLong(text);
	}

	private static NumberFormatException refusal(String text, String fault) {
		return new NumberFormatException("'" + text + "' " + fault);
	}

}
