package dev.firn.id.autoconfigure.typed;

import java.math.BigDecimal;

import dev.firn.id.internal.text.Text;

/**
 * Reads JSON numbers that have a point or an exponent, which mappers pass through a
 * double.
 */
public final class Fractions {

	private static final long ROUNDED_FROM = 1L << 53;

	private Fractions() {
	}

	/**
	 * Reads an id. A large one is refused even if its text is whole, since its sender or
	 * a tree on the way may have rounded it already.
	 */
	public static long id(String number) {
		if (isLarge(number)) {
			throw refusal(number);
		}
		return whole(number);
	}

	/** Whether a double may not hold this number exactly. */
	public static boolean isLarge(String number) {
		return parse(number).abs().compareTo(BigDecimal.valueOf(ROUNDED_FROM)) >= 0;
	}

	public static long whole(String number) {
		try {
			return parse(number).longValueExact();
		}
		catch (ArithmeticException ex) {
			throw refusal(number);
		}
	}

	private static BigDecimal parse(String number) {
		try {
			return new BigDecimal(number);
		}
		catch (NumberFormatException ex) {
			throw refusal(number);
		}
	}

	private static InvalidIdException refusal(String number) {
		return new InvalidIdException(Text.brief(number)
				+ " cannot be read as an id without rounding. Send its digits in a string, with no point or exponent.");
	}

}
