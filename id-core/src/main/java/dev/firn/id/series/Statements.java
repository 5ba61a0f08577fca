package dev.firn.id.series;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Types;
import java.time.Duration;
import java.util.List;
import java.util.Set;

import dev.firn.id.internal.sql.SqlFunction;
import dev.firn.id.jdbc.SeriesDatabase;
import org.jspecify.annotations.Nullable;

/**
 * Runs statements in someone else's transaction, each with a bound on its wait. It leaves
 * every setting of the connection as it is.
 */
final class Statements {

	private static final int H2_LOCK_TIMEOUT = 50200;

	private static final int MYSQL_LOCK_TIMEOUT = 1205;

	/** A cancelled statement or an expired wait on PostgreSQL, MariaDB, H2 and Derby. */
	private static final Set<String> TIMED_OUT = Set.of("57014", "55P03", "70100", "HYT00", "XCL52");

	private final Connection connection;

	private final String product;

	private final Duration timeout;

	Statements(Connection connection, Duration timeout) throws SQLException {
		this.connection = connection;
		this.product = connection.getMetaData().getDatabaseProductName();
		this.timeout = timeout;
	}

	Connection connection() {
		return this.connection;
	}

	String product() {
		return this.product;
	}

	boolean isOn(String... products) {
		return List.of(products).contains(this.product);
	}

	int seconds() {
		return (int) this.timeout.plusMillis(999).toSeconds();
	}

	int update(String sql, @Nullable Object... arguments) throws SQLException {
		return run(sql, arguments, PreparedStatement::executeUpdate);
	}

	<T> T query(String sql, SqlFunction<ResultSet, T> reader, @Nullable Object... arguments) throws SQLException {
		return run(sql, arguments, (statement) -> {
			try (ResultSet rows = statement.executeQuery()) {
				return reader.apply(rows);
			}
		});
	}

	<T> T run(String sql, @Nullable Object[] arguments, SqlFunction<PreparedStatement, T> execution)
			throws SQLException {
		try (PreparedStatement statement = this.connection.prepareStatement(sql)) {
			for (int i = 0; i < arguments.length; i++) {
				if (arguments[i] != null) {
					statement.setObject(i + 1, arguments[i]);
				}
				else {
					statement.setNull(i + 1, Types.VARCHAR);
				}
			}
			if (isOn("H2")) {
				return untilTimeout(statement, execution);
			}
			statement.setQueryTimeout(seconds());
			return execution.apply(statement);
		}
	}

	/**
	 * H2 would keep a statement's time-out on the connection. It ends each wait by itself
	 * after two seconds, and undoes only the statement.
	 */
	private <T> T untilTimeout(PreparedStatement statement, SqlFunction<PreparedStatement, T> execution)
			throws SQLException {
		long began = System.nanoTime();
		while (true) {
			try {
				return execution.apply(statement);
			}
			catch (SQLException ex) {
				if (ex.getErrorCode() != H2_LOCK_TIMEOUT || System.nanoTime() - began > this.timeout.toNanos()) {
					throw ex;
				}
			}
		}
	}

	/** Tells whether a statement failed because another transaction was in its way. */
	boolean isConflict(SQLException ex) {
		return ex instanceof SQLTimeoutException || TIMED_OUT.contains(String.valueOf(ex.getSQLState()))
				|| (isOn("MySQL", "MariaDB") && ex.getErrorCode() == MYSQL_LOCK_TIMEOUT)
				|| SeriesDatabase.isConflict(this.product, ex);
	}

}
