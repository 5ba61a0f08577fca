package dev.firn.id.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

import dev.firn.id.internal.sql.Link;
import dev.firn.id.internal.sql.Row;
import dev.firn.id.internal.sql.SqlFunction;
import dev.firn.id.jdbc.Transaction.Undo;
import org.jspecify.annotations.Nullable;

/** A JDBC connection, with a time-out on each statement. */
record JdbcLink(Connection connection, Dialect dialect, int timeoutSeconds) implements Link {

	/** Limits the connection's silence for as long as it is in use. */
	static <T> T lend(Connection connection, int timeoutSeconds, SqlFunction<Link, T> use) throws SQLException {
		Dialect dialect = Dialect.of(connection);
		try (Undo timeout = dialect.limitSilence(connection, timeoutSeconds * 2_000)) {
			return use.apply(new JdbcLink(connection, dialect, timeoutSeconds));
		}
	}

	@Override
	public String product() throws SQLException {
		return this.connection.getMetaData().getDatabaseProductName();
	}

	@Override
	public String url() throws SQLException {
		return Objects.toString(this.connection.getMetaData().getURL(), "");
	}

	@Override
	public <T> List<T> query(String sql, SqlFunction<Row, T> mapper, @Nullable Object[] arguments) throws SQLException {
		return results(sql, (results) -> mapper.apply(new CurrentRow(results)), arguments);
	}

	/** A query whose mapper needs more than a {@link Row} offers. */
	<T> List<T> results(String sql, SqlFunction<ResultSet, T> mapper, @Nullable Object... arguments)
			throws SQLException {
		return run(sql, arguments, (statement) -> {
			try (ResultSet rows = statement.executeQuery()) {
				List<T> result = new ArrayList<>();
				while (rows.next()) {
					result.add(mapper.apply(rows));
				}
				return result;
			}
		});
	}

	@Override
	public int update(String sql, @Nullable Object[] arguments) throws SQLException {
		return run(sql, arguments, PreparedStatement::executeUpdate);
	}

	private <T> T run(String sql, @Nullable Object[] arguments, SqlFunction<PreparedStatement, T> execution)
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
			try (Undo undo = this.dialect.limit(statement, this.timeoutSeconds)) {
				return execution.apply(statement);
			}
		}
	}

	@Override
	public boolean getAutoCommit() throws SQLException {
		return this.connection.getAutoCommit();
	}

	/** MySQL's driver would make a round trip even where nothing changes. */
	@Override
	public void setAutoCommit(boolean autoCommit) throws SQLException {
		if (getAutoCommit() != autoCommit) {
			this.connection.setAutoCommit(autoCommit);
		}
	}

	@Override
	public int getTransactionIsolation() throws SQLException {
		return this.connection.getTransactionIsolation();
	}

	@Override
	public void setTransactionIsolation(int level) throws SQLException {
		this.connection.setTransactionIsolation(level);
	}

	@Override
	public void beginReadCommitted() throws SQLException {
		update("SET TRANSACTION ISOLATION LEVEL READ COMMITTED", new Object[0]);
	}

	@Override
	public void commit() throws SQLException {
		this.connection.commit();
	}

	@Override
	public void rollback() throws SQLException {
		this.connection.rollback();
	}

	record CurrentRow(ResultSet results) implements Row {

		@Override
		public long getLong(int column) throws SQLException {
			return this.results.getLong(column);
		}

		@Override
		public boolean getBoolean(int column) throws SQLException {
			return this.results.getBoolean(column);
		}

		@Override
		public String getString(int column) throws SQLException {
			return this.results.getString(column);
		}

		@Override
		public boolean wasNull() throws SQLException {
			return this.results.wasNull();
		}

	}

}
