package dev.firn.id.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

import dev.firn.id.internal.sql.SqlFunction;
import dev.firn.id.jdbc.Transaction.Undo;
import org.jspecify.annotations.Nullable;

/**
 * What differs between databases. A new one is a class, a line in {@link #named}, and its
 * DDL, unless {@link StandardDialect}'s will do.
 */
interface Dialect {

	static Dialect of(Connection connection) throws SQLException {
		Dialect known = named(connection.getMetaData().getDatabaseProductName());
		return (known != null) ? known : OtherDialect.of(connection.getMetaData());
	}

	static @Nullable Dialect named(String product) {
		return switch (product) {
			case "PostgreSQL" -> new PostgresDialect();
			case "MySQL", "MariaDB" -> new MySqlDialect();
			case "H2" -> new H2Dialect();
			case "HSQL Database Engine" -> new HsqlDialect();
			case "Apache Derby" -> new DerbyDialect();
			case "SQLite" -> new SqliteDialect();
			case "Oracle" -> new OracleDialect();
			case "Microsoft SQL Server" -> new SqlServerDialect();
			default -> null;
		};
	}

	default SqlFailure failure(SQLException ex) {
		return SqlFailure.of(ex);
	}

	/** A statement's time-out needs the server's help; this one does not. */
	default Undo limitSilence(Connection connection, int millis) throws SQLException {
		int before = connection.getNetworkTimeout();
		connection.setNetworkTimeout(Runnable::run, millis);
		return () -> connection.setNetworkTimeout(Runnable::run, before);
	}

	/** Whether a connection beside a busy pool can write without harm to the pool's. */
	default boolean admitsSecondWriter() {
		return true;
	}

	/** Whether a row can reach the recovery log before its table's creation does. */
	default boolean showsUnloggedTables(Transaction transaction) throws SQLException {
		return false;
	}

	/** Whether a new table takes rows before it has its primary key. */
	default boolean showsKeylessTables() {
		return false;
	}

	/** Whether FOR UPDATE locks a row until the commit. */
	default boolean locksOnSelect() {
		return true;
	}

	/** Whether statements that need not commit together run outside any transaction. */
	default boolean prefersAutoCommit() {
		return false;
	}

	/**
	 * Sets the session up so that an update sees the latest committed row, whatever the
	 * connection's default isolation.
	 */
	Undo begin(Transaction transaction) throws SQLException;

	/** The same for a write that has a rider. */
	default Undo begin(Transaction transaction, Rider rider) throws SQLException {
		return begin(transaction);
	}

	/** Sets up a transaction that changes no row. */
	default void beforeRead(Transaction transaction) throws SQLException {
	}

	/** Makes the settings that a transaction cannot keep to itself, for one call. */
	default Undo guard(Transaction transaction) throws SQLException {
		return Undo.NOTHING;
	}

	/**
	 * Ends a query of node records after so many rows. Some modes of H2 have no LIMIT.
	 */
	default String firstRows(int count) {
		return " FETCH FIRST " + count + " ROWS ONLY";
	}

	/** Gives a statement a time-out, which H2 would keep on the connection. */
	default Undo limit(Statement statement, int seconds) throws SQLException {
		int before = statement.getQueryTimeout();
		statement.setQueryTimeout(seconds);
		return () -> statement.setQueryTimeout(before);
	}

	/** Makes the coming commit durable, and returns warnings where it cannot. */
	default List<String> beforeWrite(Transaction transaction) throws SQLException {
		return List.of();
	}

	/** The same for a write that has a rider. */
	default List<String> beforeWrite(Transaction transaction, Rider rider) throws SQLException {
		return beforeWrite(transaction);
	}

	/** The same, where that can only be done afterwards. */
	default List<String> afterCommit(Transaction transaction, Rider rider) throws SQLException {
		return List.of();
	}

	/**
	 * Runs a transaction's only update, so that a node that vanishes just then leaves no
	 * row locked.
	 */
	default int updateAlone(Transaction transaction, Rider rider, String sql, @Nullable Object... arguments)
			throws SQLException {
		return transaction.updateAndCommit(sql, arguments);
	}

	/** Runs a transaction's only query, in as few round trips as will do. */
	default <T> T readAlone(Transaction transaction, SqlFunction<Transaction, T> query) throws SQLException {
		beforeRead(transaction);
		return query.apply(transaction);
	}

	/**
	 * Returns an expression for the server's time in Unix milliseconds, or null if this
	 * dialect reads no {@link Rider}.
	 */
	default @Nullable String clock() {
		return null;
	}

	/** Reads the clock of a database that is not embedded. Empty if it does not tell. */
	OptionalLong time(Transaction transaction) throws SQLException;

	/** Whether the database runs in this process, and so has no clock of its own. */
	default boolean isEmbedded(Transaction transaction) throws SQLException {
		return false;
	}

	/** Keeps an expected duplicate key out of the server's error log, if SQL can. */
	default String unlessPresent(String insert) {
		return insert;
	}

	/** Makes an identifier of any text. */
	default String quote(String name) {
		return '"' + name.replace("\"", "\"\"") + '"';
	}

	default boolean diesWithProcess(Transaction transaction) throws SQLException {
		return false;
	}

	/** Returns this connection's schemas. A new table would go into the first. */
	List<String> path(Transaction transaction) throws SQLException;

	/** Returns the schemas it had at login, before a pool or a borrower chose others. */
	List<String> pathAtLogin(Transaction transaction) throws SQLException;

	/** Returns every schema with a table, or on PostgreSQL a function, of that name. */
	List<String> schemasWith(Transaction transaction, String name) throws SQLException;

	/**
	 * Returns the schema of each table that exists in one schema alone, if the connection
	 * finds it there and still has the path of its login. A dialect need not tell.
	 */
	default Map<String, String> soleSchemas(Transaction transaction, List<String> tables) throws SQLException {
		return Map.of();
	}

	/** Only PostgreSQL is known to start a user in a schema that is closed to it. */
	default boolean mayCreateIn(Transaction transaction, String schema) throws SQLException {
		return true;
	}

	/** The name of this dialect in the names of DDL files. */
	String platform();

}
