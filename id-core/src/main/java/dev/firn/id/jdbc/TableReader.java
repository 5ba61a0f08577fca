package dev.firn.id.jdbc;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.concurrent.TimeUnit;

import javax.sql.DataSource;

import dev.firn.id.internal.sql.SqlFunction;
import dev.firn.id.jdbc.Transaction.Undo;

/**
 * Not for applications: public only so that the starter can read tables that are not its
 * store's. It creates nothing, and goes around a busy pool as a fetch does.
 */
public final class TableReader {

	/** Ends before a start gives up on its first block, so that it can name the cause. */
	public static final int TIMEOUT_SECONDS = 20;

	private static final int ROWS_AT_A_TIME = 10_000;

	/** That driver reports a missing table with an unchecked exception of its own. */
	private static final String UNKNOWN_TO_SHARDING_SPHERE = "org.apache.shardingsphere.infra.exception.kernel.metadata.TableNotFoundException";

	private final Connections connections;

	public TableReader(DataSource dataSource) {
		this.connections = new Connections(dataSource, TIMEOUT_SECONDS);
	}

	/**
	 * Shows each row of a query to the reader, until that returns false.
	 * @throws SQLException for a missing table too, which {@link #hasRows} tells apart
	 */
	public void read(String query, SqlFunction<ResultSet, Boolean> reader) throws SQLException {
		this.connections.any((link) -> read((JdbcLink) link, query, 0, reader));
	}

	/** Returns false for a table that is empty or does not exist. */
	public boolean hasRows(String table) throws SQLException {
		return this.connections.any((link) -> {
			JdbcLink jdbc = (JdbcLink) link;
			try {
				return read(jdbc, "SELECT 1 FROM " + table + " t", 1, (row) -> false);
			}
			catch (SQLException ex) {
				// Derby's state for a missing privilege is in the class of a missing
				// table.
				if (jdbc.dialect().failure(ex) == SqlFailure.MISSING_TABLE && !"42500".equals(ex.getSQLState())
						&& !"42502".equals(ex.getSQLState())) {
					return false;
				}
				throw ex;
			}
			catch (RuntimeException ex) {
				if (ex.getClass().getName().equals(UNKNOWN_TO_SHARDING_SPHERE)) {
					return false;
				}
				throw ex;
			}
		});
	}

	/** Tells whether PostgreSQL, MySQL, MariaDB or H2 failed for a missing table. */
	public static boolean isMissingTable(SQLException failure) {
		return SqlFailure.of(failure) == SqlFailure.MISSING_TABLE;
	}

	/** Returns whether the reader ended it. PostgreSQL streams only in a transaction. */
	private static boolean read(JdbcLink link, String query, int maxRows, SqlFunction<ResultSet, Boolean> reader)
			throws SQLException {
		long began = System.nanoTime();
		Connection connection = link.connection();
		boolean autoCommit = connection.getAutoCommit();
		connection.setAutoCommit(false);
		if (!autoCommit) {
			// The rollback would otherwise undo the pool's own set-up, such as a schema.
			connection.commit();
		}
		try (Undo mode = () -> connection.setAutoCommit(autoCommit);
				Undo end = connection::rollback;
				Statement statement = connection.createStatement()) {
			int timeout = statement.getQueryTimeout();
			statement.setQueryTimeout(TIMEOUT_SECONDS);
			statement.setMaxRows(maxRows);
			if (maxRows == 0) {
				// MySQL's driver loads a whole result for any other value.
				statement.setFetchSize(connection.getMetaData().getDriverName().startsWith("MySQL") ? Integer.MIN_VALUE
						: ROWS_AT_A_TIME);
			}
			// H2 keeps a statement's time-out on the connection.
			try (Undo limit = () -> statement.setQueryTimeout(timeout);
					ResultSet rows = statement.executeQuery(query)) {
				while (rows.next()) {
					// A time-out covers only the wait for the first rows.
					if (System.nanoTime() - began > TimeUnit.SECONDS.toNanos(TIMEOUT_SECONDS)) {
						throw new SQLTimeoutException("It was not read within " + TIMEOUT_SECONDS + " s.");
					}
					if (!reader.apply(rows)) {
						return true;
					}
				}
				return false;
			}
		}
	}

}
