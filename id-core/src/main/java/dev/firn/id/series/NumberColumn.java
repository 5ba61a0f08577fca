package dev.firn.id.series;

import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

import dev.firn.id.jdbc.SeriesDatabase;
import org.jspecify.annotations.Nullable;

/**
 * Not for users: a column that holds a series' numbers. The names go into SQL as they
 * are, so they come from a mapping and never from a request.
 *
 * @param scope the column beside it that holds the scope, if there is one
 */
public record NumberColumn(String table, String name, @Nullable String scope) {

	private static final Set<Integer> TEXTS = Set.of(Types.CHAR, Types.VARCHAR, Types.NCHAR, Types.NVARCHAR);

	private static final Set<Integer> WHOLE = Set.of(Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT,
			Types.NUMERIC, Types.DECIMAL);

	private static final int FETCH_SIZE = 1_000;

	/** Is empty if the table is not in this database. */
	public Optional<Shape> shapeOn(Connection connection) throws SQLException {
		return shape(new Statements(connection, SeriesSettings.DEFAULT_TIMEOUT));
	}

	private Optional<Shape> shape(Statements sql) throws SQLException {
		// On PostgreSQL, a query on a missing table would end the caller's transaction.
		if (sql.isOn("PostgreSQL")
				&& sql.query("SELECT to_regclass(?)", (row) -> row.next() && row.getString(1) == null, this.table)) {
			return Optional.empty();
		}
		try {
			return Optional.of(sql.query(select() + " WHERE 1 = 0", (rows) -> {
				ResultSetMetaData columns = rows.getMetaData();
				int length = TEXTS.contains(columns.getColumnType(1)) ? columns.getPrecision(1) : 0;
				return new Shape((length > 0) ? length : Integer.MAX_VALUE,
						(this.scope != null) ? ScopeType.of(columns) : ScopeType.OTHER);
			}));
		}
		catch (SQLException ex) {
			if (SeriesDatabase.isMissingTable(sql.product(), ex)) {
				return Optional.empty();
			}
			throw ex;
		}
	}

	/**
	 * Returns the highest number of a count, or 0. The database only narrows the rows
	 * down: it may ignore case, and would sort 9 after 10.
	 */
	long highest(Statements sql, Count count) throws SQLException {
		Shape shape = shape(sql).orElse(null);
		if (shape == null) {
			return 0;
		}
		// A CHAR column pads its text.
		List<Object> arguments = new ArrayList<>(List.of(like(count.before()) + "%" + like(count.after()) + "%"));
		String query = select() + " WHERE " + this.name + " LIKE ? ESCAPE '!'";
		String wanted = (this.scope != null) ? count.scope() : null;
		if (wanted != null && shape.scope() != ScopeType.OTHER) {
			try {
				arguments.add(shape.scope().parameterFor(wanted));
			}
			catch (IllegalArgumentException ex) {
				// The column cannot hold this scope, so no row has it.
				return 0;
			}
			query += " AND " + this.scope + " = ?";
		}
		return sql.run(query, arguments.toArray(), (statement) -> {
			statement.setFetchSize(FETCH_SIZE);
			long highest = 0;
			try (ResultSet row = statement.executeQuery()) {
				while (row.next()) {
					if (wanted == null || shape.scope().isIn(row, wanted)) {
						highest = Math.max(highest, count.numberIn(row.getString(1).stripTrailing()));
					}
				}
			}
			return highest;
		});
	}

	private String select() {
		return "SELECT " + this.name + ((this.scope != null) ? ", " + this.scope : "") + " FROM " + this.table;
	}

	/** An underscore matches any character, which spares each database's own escapes. */
	private static String like(String text) {
		return text.replaceAll("[!%\\[\\\\]", "_");
	}

	/**
	 * What the database says of the two columns.
	 *
	 * @param length how many characters a number may have
	 */
	public record Shape(int length, ScopeType scope) {
	}

	/** How a column holds a scope. */
	public enum ScopeType {

		TEXT, PADDED_TEXT, NUMBER, UUID_VALUE, UUID_BYTES, OTHER;

		private static ScopeType of(ResultSetMetaData columns) throws SQLException {
			int type = columns.getColumnType(2);
			if ("uuid".equalsIgnoreCase(columns.getColumnTypeName(2))) {
				return UUID_VALUE;
			}
			if (type == Types.BINARY || type == Types.VARBINARY) {
				return UUID_BYTES;
			}
			// PostgreSQL's driver calls an enum a VARCHAR, which the server will not
			// compare with one.
			if (TEXTS.contains(type) && columns.getColumnTypeName(2).matches("(?i).*(char|text).*")) {
				return (type == Types.CHAR || type == Types.NCHAR) ? PADDED_TEXT : TEXT;
			}
			return WHOLE.contains(type) ? NUMBER : OTHER;
		}

		private Object parameterFor(String scope) {
			return switch (this) {
				case NUMBER -> Long.valueOf(scope);
				case UUID_VALUE -> UUID.fromString(scope);
				case UUID_BYTES -> ByteBuffer.allocate(16)
					.putLong(UUID.fromString(scope).getMostSignificantBits())
					.putLong(UUID.fromString(scope).getLeastSignificantBits())
					.array();
				default -> scope;
			};
		}

		private boolean isIn(ResultSet row, String scope) throws SQLException {
			return switch (this) {
				case TEXT, OTHER -> scope.equals(row.getString(2));
				case PADDED_TEXT -> scope.equals(row.getString(2).stripTrailing());
				default -> true;
			};
		}

	}

}
