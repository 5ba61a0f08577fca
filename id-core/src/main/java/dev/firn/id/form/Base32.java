package dev.firn.id.form;

import dev.firn.id.internal.text.Crockford;
import dev.firn.id.internal.text.Text;

/**
 * An id as 13 symbols of Crockford's base32. Under a binary collation the text sorts as
 * the number does.
 */
public final class Base32 {

	private static final int WIDTH = 13;

	private Base32() {
	}

	/**
	 * Returns the id in upper case, padded with zeros.
	 * @throws IllegalArgumentException if the id is negative
	 */
	public static String encode(long id) {
		if (id < 0) {
			throw new IllegalArgumentException(id + " is negative, and no id is. Use a value of 0 or more.");
		}
		char[] text = new char[WIDTH];
		for (int i = 0; i < WIDTH; i++) {
			text[i] = Crockford.UPPER.charAt((int) (id >>> (5 * (WIDTH - 1 - i))) & 31);
		}
		return new String(text);
	}

	/**
	 * Reads an id as a person may type it: in any letter case, with I or L for 1, O for
	 * 0, and hyphens anywhere.
	 * @throws IllegalArgumentException unless the text has 13 symbols that make an id
	 */
	public static long decode(String text) {
		return Crockford.read(text, WIDTH, (cause) -> refusal(text, cause))[1];
	}

	private static IllegalArgumentException refusal(String text, String cause) {
		String shown = (text.length() > 2 * WIDTH) ? text.substring(0, 2 * WIDTH) + "..." : text;
		return new IllegalArgumentException("'" + Text.printable(shown) + "' is not an id in base32: " + cause
				+ ". Use 13 digits and letters other than U, up to 7ZZZZZZZZZZZZ.");
	}

}
