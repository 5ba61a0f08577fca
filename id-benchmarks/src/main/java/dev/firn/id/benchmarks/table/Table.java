package dev.firn.id.benchmarks.table;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** A Markdown table, ready for the manual. */
public final class Table {

	/** The level of every error in a table, as in those that JMH gives. */
	public static final double CONFIDENCE = 0.999;

	private final StringBuilder text = new StringBuilder();

	public Table(String... headings) {
		row((Object[]) headings);
		this.text.append("|---".repeat(headings.length)).append("|\n");
	}

	public void row(Object... cells) {
		this.text.append(Arrays.stream(cells).map(Table::cell).collect(Collectors.joining(" | ", "| ", " |\n")));
	}

	private static String cell(Object value) {
		return (value instanceof Long || value instanceof Integer) ? number(((Number) value).doubleValue(), 0)
				: value.toString();
	}

	public static String number(double value, int decimals) {
		return String.format(Locale.ROOT, "%,." + decimals + "f", value);
	}

	/** A mean with its error, which is left out if there were too few samples for one. */
	public static String number(double mean, double error, int decimals) {
		return number(mean, decimals) + (Double.isNaN(error) ? "" : " ± " + number(error, decimals));
	}

	/** The ratio of two means, with its error as if theirs were independent. */
	public static String ratio(double one, double oneError, double other, double otherError) {
		return number(one / other, one / other * Math.hypot(oneError / one, otherError / other), 2);
	}

	@Override
	public String toString() {
		return this.text.toString();
	}

}
