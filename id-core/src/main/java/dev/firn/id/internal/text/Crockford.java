package dev.firn.id.internal.text;

import java.util.function.Function;

/** The symbols of Crockford's base32. */
public final class Crockford {

	public static final String UPPER = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

	public static final String LOWER = "0123456789abcdefghjkmnpqrstvwxyz";

	private static final int WORD = 13;

	/** For each ASCII character its value, plus one. */
	private static final String VALUES = values();

	private Crockford() {
	}

	/**
	 * Reads a number as a person may type it: in any letter case, with I or L for 1, O
	 * for 0, and hyphens anywhere. The first symbol holds three bits.
	 * @param width 13 or 26 symbols
	 * @return the high and the low 64 bits
	 */
	public static long[] read(String text, int width, Function<String, IllegalArgumentException> refusal) {
		// Room for a hyphen after each symbol.
		if (text.length() > 2 * width) {
			throw refusal.apply("it has " + text.length() + " characters");
		}
		String symbols = (text.indexOf('-') < 0) ? text : text.replace("-", "");
		if (symbols.length() != width) {
			throw refusal.apply("it has " + symbols.length() + " symbols");
		}
		if (value(symbols, 0, refusal) > 7) {
			throw refusal.apply("it needs more than " + (5 * width - 2) + " bits");
		}
		// A word's symbols have 65 bits, so the first of the low word's spills over.
		long high = (width > WORD) ? (word(symbols, 0, refusal) << 1) | (value(symbols, WORD, refusal) >> 4) : 0;
		return new long[] { high, word(symbols, width - WORD, refusal) };
	}

	private static long word(String symbols, int from, Function<String, IllegalArgumentException> refusal) {
		long word = 0;
		for (int i = 0; i < WORD; i++) {
			word = (word << 5) | value(symbols, from + i, refusal);
		}
		return word;
	}

	private static int value(String symbols, int index, Function<String, IllegalArgumentException> refusal) {
		char symbol = symbols.charAt(index);
		int value = (symbol < VALUES.length()) ? VALUES.charAt(symbol) - 1 : -1;
		if (value < 0) {
			throw refusal.apply("symbol " + (index + 1) + " is not in the alphabet");
		}
		return value;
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
