package dev.firn.id.internal.text;

import java.util.function.Function;

/** The symbols of Crockford's base32. */
public final class Crockford {

	public static final String UPPER = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

	public static final String LOWER = "0123456789abcdefghjkmnpqrstvwxyz";

	/** For each ASCII character its value, plus one. */
	private static final String VALUES = values();

	private Crockford() {
	}

	/**
	 * Reads a number as a person may type it: in any letter case, with I or L for 1, O
	 * for 0, and hyphens anywhere. The first symbol holds three bits.
	 * @return the high and the low 64 bits
	 */
	public static long[] read(String text, int width, Function<String, IllegalArgumentException> refusal) {
		// Room for a hyphen after each symbol.
		if (text.length() > 2 * width) {
			throw refusal.apply("it has " + text.length() + " characters");
		}
		String symbols = text.replace("-", "");
		if (symbols.length() != width) {
			throw refusal.apply("it has " + symbols.length() + " symbols");
		}
		long high = 0;
		long low = 0;
		for (int i = 0; i < width; i++) {
			char symbol = symbols.charAt(i);
			int value = (symbol < VALUES.length()) ? VALUES.charAt(symbol) - 1 : -1;
			if (value < 0) {
				throw refusal.apply("symbol " + (i + 1) + " is not in the alphabet");
			}
			if (i == 0 && value > 7) {
				throw refusal.apply("it needs more than " + (5 * width - 2) + " bits");
			}
			high = (high << 5) | (low >>> 59);
			low = (low << 5) | value;
		}
		return new long[] { high, low };
	}

	private static String values() {
		char[] values = new char[128];
		for (char symbol = 0; symbol < values.length; symbol++) {
			values[symbol] = (char) (1 + switch (Character.toUpperCase(symbol)) {
				case 'O' -> 0;
				case 'I', 'L' -> 1;
				default -> UPPER.indexOf(Character.toUpperCase(symbol));
			});
		}
		return new String(values);
	}

}
