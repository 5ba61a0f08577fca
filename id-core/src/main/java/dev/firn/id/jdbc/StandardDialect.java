package dev.firn.id.jdbc;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

import dev.firn.id.jdbc.Transaction.Undo;

/**
 * What standard SQL and JDBC give on any database. They tell nothing of durability, so
 * each database must speak for itself.
 */
interface StandardDialect extends Dialect {

	/** The schema of a database that has none. */
	String NO_SCHEMA = "";

	@Override
	List<String> beforeWrite(Transaction transaction) throws SQLException;

	@Override
	default String platform() {
		return "standard";
	}

	@Override
	default Undo begin(Transaction transaction) throws SQLException {
		return transaction.isolate(Connection.TRANSACTION_READ_COMMITTED);
	}

	/** Some databases lack FOR UPDATE, and others accept it and keep no lock. */
	@Override
	default boolean locksOnSelect() {
		return false;
	}

	/**
	 * The standard has one class for a missing table and a missing privilege. A table is
	 * looked for before it is created, so taking one for the other does no harm.
	 */
	@Override
	default SqlFailure failure(SQLException ex) {
		String state = String.valueOf(ex.getSQLState());
		if (state.matches("42...|3F000")) {
			return SqlFailure.MISSING_TABLE;
		}
		if (state.matches("23505|23000")) {
			return SqlFailure.DUPLICATE_KEY;
		}
		// After 40003 the outcome is unknown.
		return state.matches("40(?!003)...") ? SqlFailure.CONFLICT : SqlFailure.OTHER;
	}

	@Override
	default String quote(String name) {
		return name.equals(NO_SCHEMA) ? name : Dialect.super.quote(name);
	}

	@Override
	default List<String> path(Transaction transaction) throws SQLException {
		return List.of(Objects.toString(transaction.jdbc().connection().getSchema(), NO_SCHEMA));
	}

	/** JDBC does not tell, so this is only right where borrowers choose no schema. */
	@Override
	default List<String> pathAtLogin(Transaction transaction) throws SQLException {
		return path(transaction);
	}

	@Override
	default List<String> schemasWith(Transaction transaction, String name) throws SQLException {
		Connection connection = transaction.jdbc().connection();
		String stored = connection.getMetaData().storesUpperCaseIdentifiers() ? name.toUpperCase(Locale.ROOT)
				: connection.getMetaData().storesLowerCaseIdentifiers() ? name.toLowerCase(Locale.ROOT) : name;
		List<String> schemas = new ArrayList<>();
		try (ResultSet tables = connection.getMetaData().getTables(connection.getCatalog(), null, stored, null)) {
			while (tables.next()) {
				String schema = Objects.toString(tables.getString("TABLE_SCHEM"), NO_SCHEMA);
				// In the pattern, an underscore stands for any character.
				if (name.equalsIgnoreCase(tables.getString("TABLE_NAME"))) {
					schemas.add(schema);
				}
			}
		}
		return schemas;
	}

}
