package dev.firn.id.autoconfigure.persistence.column;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

import dev.firn.id.internal.text.Text;

/**
 * A column of an SQL table.
 *
 * @param table as a FROM clause has it, in quotes if it needs them
 * @param name likewise
 */
public record SqlColumn(SqlTables tables, String table, String name) implements StoredColumn {

	private static final Pattern DIGITS = Pattern.compile("\\d{1,40}");

	/** The SQLSTATEs of a wrong name, a missing privilege and a statement's time-out. */
	private static final Pattern LASTING = Pattern.compile("42...|90096|57014|70100");

	@Override
	public long highest(long limit) {
		String from = " FROM " + this.table + " t";
		String column = "t." + this.name;
		try {
			if (!this.tables.mayHaveRows(this.table)) {
				return 0;
			}
			List<Object> max = new ArrayList<>();
			this.tables.read("SELECT MAX(" + column + ")" + from, max::add);
			if (max.isEmpty()) {
				return 0;
			}
			if (max.get(0) instanceof Number) {
				long highest = wholeNumber(max.get(0), limit);
				return (highest > 0) ? highest
						: highestOf("SELECT MAX(" + column + ")" + from + " WHERE " + column + " <= " + limit, limit);
			}
			// As text, 999 is above 1000, and any word above both.
			return highestOf("SELECT " + column + from, limit);
		}
		catch (SQLException ex) {
			if (ex instanceof SQLTimeoutException || LASTING.matcher(String.valueOf(ex.getSQLState())).matches()) {
				throw new Unreadable(Text.causeOf(ex), ex);
			}
			throw new IllegalStateException("Column " + this + " could not be read. " + Text.causeOf(ex), ex);
		}
	}

	private long highestOf(String query, long limit) throws SQLException {
		AtomicLong highest = new AtomicLong();
		this.tables.read(query, (value) -> highest.accumulateAndGet(wholeNumber(value, limit), Math::max));
		return highest.get();
	}

	/**
	 * Returns the value as a whole number, or 0 unless it is a number from 1 to the
	 * limit.
	 */
	private static long wholeNumber(Object value, long limit) {
		String text = value.toString().strip();
		if (!(value instanceof Number) && !DIGITS.matcher(text).matches()) {
			return 0;
		}
		BigDecimal number = new BigDecimal(text);
		return (number.signum() > 0 && number.compareTo(BigDecimal.valueOf(limit)) <= 0) ? number.longValue() : 0;
	}

	@Override
	public String toString() {
		return Text.brief(this.table) + "." + Text.brief(this.name);
	}

}
