package dev.firn.id.jdbc;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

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
		return withFallback(transaction, Objects.toString(transaction.jdbc().connection().getSchema(), NO_SCHEMA));
	}

	/** The schema, if any, in which a plain name is sought after the connection's own. */
	default List<String> fallback() {
		return List.of();
	}

	default List<String> withFallback(Transaction transaction, String own) throws SQLException {
		Set<String> path = new LinkedHashSet<>(List.of(own));
		for (String schema : fallback()) {
			path.add(asStored(transaction, schema));
		}
		return List.copyOf(path);
	}

	/** JDBC does not tell, so this is only right where borrowers choose no schema. */
	@Override
	default List<String> pathAtLogin(Transaction transaction) throws SQLException {
		return path(transaction);
	}

	@Override
	default List<String> schemasWith(Transaction transaction, String name) throws SQLException {
		Connection connection = transaction.jdbc().connection();
		String stored = asStored(transaction, name);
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
		List<String> path = fallback().isEmpty() ? List.of() : path(transaction);
		// The driver's list may leave out synonyms, and tables closed to this user.
		if (path.size() > 1 && !schemas.contains(path.get(0)) && resolves(transaction, name)) {
			schemas.add(path.get(resolves(transaction, quote(path.get(0)) + "." + name) ? 0 : 1));
		}
		return schemas;
	}

	private boolean resolves(Transaction transaction, String table) throws SQLException {
		try {
			transaction.names("SELECT 1 FROM " + table + " WHERE 1 = 0");
			return true;
		}
		catch (SQLException ex) {
			if (!failure(ex).concernsATable()) {
				throw ex;
			}
			return failure(ex) == SqlFailure.NOT_ALLOWED;
		}
	}

	private static String asStored(Transaction transaction, String name) throws SQLException {
		DatabaseMetaData database = transaction.jdbc().connection().getMetaData();
		return database.storesUpperCaseIdentifiers() ? name.toUpperCase(Locale.ROOT)
				: database.storesLowerCaseIdentifiers() ? name.toLowerCase(Locale.ROOT) : name;
	}

}
