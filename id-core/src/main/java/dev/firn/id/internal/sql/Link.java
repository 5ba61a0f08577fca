package dev.firn.id.internal.sql;

import java.sql.SQLException;
import java.util.List;

import org.jspecify.annotations.Nullable;

/**
 * A borrowed connection, whose calls block for a limited time. A method that is named
 * after one of {@link java.sql.Connection} behaves like it, and a failure carries the
 * server's SQLSTATE and code. Statements mark their arguments with {@code ?}, and a null
 * argument is a null string.
 */
public interface Link {

	/** Returns the database's name for itself, such as {@code PostgreSQL}. */
	String product() throws SQLException;

	/** Returns the JDBC URL, or an empty string if there is none. */
	String url() throws SQLException;

	<T> List<T> query(String sql, SqlFunction<Row, T> mapper, @Nullable Object[] arguments) throws SQLException;

	/** Returns the number of rows changed, as the driver reports it. */
	int update(String sql, @Nullable Object[] arguments) throws SQLException;

	boolean getAutoCommit() throws SQLException;

	void setAutoCommit(boolean autoCommit) throws SQLException;

	int getTransactionIsolation() throws SQLException;

	void setTransactionIsolation(int level) throws SQLException;

	/** Starts one transaction at READ COMMITTED, and leaves the session's level alone. */
	void beginReadCommitted() throws SQLException;

	void commit() throws SQLException;

	void rollback() throws SQLException;

}
