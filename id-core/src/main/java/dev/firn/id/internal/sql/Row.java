package dev.firn.id.internal.sql;

import java.sql.SQLException;

/**
 * A row of a result, read as a {@link java.sql.ResultSet} is: columns count from 1, and
 * NULL reads as 0, false or null.
 */
public interface Row {

	long getLong(int column) throws SQLException;

	default int getInt(int column) throws SQLException {
		long value = getLong(column);
		if (value != (int) value) {
			throw new SQLException(value + " is out of range for column " + column, "22003");
		}
		return (int) value;
	}

	boolean getBoolean(int column) throws SQLException;

	/** Null only for a column that can be NULL, which its reader knows. */
	String getString(int column) throws SQLException;

	/** Tells whether the column that was read last was NULL. */
	boolean wasNull() throws SQLException;

}
