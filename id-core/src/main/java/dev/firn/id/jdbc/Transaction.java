package dev.firn.id.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

import org.jspecify.annotations.Nullable;

/**
 * Runs statements, each with a time-out, in a transaction that {@link Database} ends. A
 * statement names a table with a placeholder, such as <code>{block}</code>.
 */
final class Transaction {

	private final Connection connection;

	private final Dialect dialect;

	private final int timeoutSeconds;

	private final Tables tables;

	Transaction(Connection connection, Dialect dialect, int timeoutSeconds, Tables tables) {
		this.connection = connection;
		this.dialect = dialect;
		this.timeoutSeconds = timeoutSeconds;
		this.tables = tables;
	}

	/** Returns the same transaction, with other tables behind the placeholders. */
	Transaction on(Tables others) {
		return new Transaction(this.connection, this.dialect, this.timeoutSeconds, others);
	}

	Dialect dialect() {
		return this.dialect;
	}

	Connection connection() {
		return this.connection;
	}

	Tables tables() {
		return this.tables;
	}

	int timeoutSeconds() {
		return this.timeoutSeconds;
	}

	String url() throws SQLException {
		return this.connection.getMetaData().getURL();
	}

	/** Returns the number of rows changed. A null argument is a null string. */
	int update(String sql, @Nullable Object... arguments) throws SQLException {
		return run(sql, arguments, PreparedStatement::executeUpdate);
	}

	/** Returns false if the server lacks the setting, or keeps it from this user. */
	boolean updateIfSupported(String setting) throws SQLException {
		try {
			update(setting);
			return true;
		}
		catch (SQLException ex) {
			SqlFailure.requireUnsupported(ex);
			return false;
		}
	}

	Undo isolate(int level) throws SQLException {
		int before = this.connection.getTransactionIsolation();
		if (before == level) {
			return Undo.NOTHING;
		}
		this.connection.setTransactionIsolation(level);
		return () -> this.connection.setTransactionIsolation(before);
	}

	OptionalLong number(String sql) throws SQLException {
		return OptionalLong.of(query(sql, (row) -> row.getLong(1)).get(0));
	}

	/** Reads a timestamp that has a time zone, as Unix milliseconds. */
	OptionalLong instant(String sql) throws SQLException {
		return OptionalLong
			.of(query(sql, (row) -> row.getObject(1, OffsetDateTime.class)).get(0).toInstant().toEpochMilli());
	}

	List<String> names(String sql, Object... arguments) throws SQLException {
		return query(sql, (row) -> row.getString(1), arguments);
	}

	void rollback() throws SQLException {
		this.connection.rollback();
	}

	/** Has the server commit the update without waiting for a further word from us. */
	int updateAndCommit(String sql, @Nullable Object... arguments) throws SQLException {
		this.connection.setAutoCommit(true);
		try (Undo undo = () -> this.connection.setAutoCommit(false)) {
			return update(sql, arguments);
		}
	}

	<T> List<T> query(String sql, SqlFunction<ResultSet, T> mapper, @Nullable Object... arguments) throws SQLException {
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

	private <T> T run(String sql, @Nullable Object[] arguments, SqlFunction<PreparedStatement, T> execution)
			throws SQLException {
		try (PreparedStatement statement = this.connection.prepareStatement(this.tables.expand(sql))) {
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

	/** A function that may use the database. */
	interface SqlFunction<A, R> {

		R apply(A argument) throws SQLException;

	}

	/** Puts a setting back, without hiding an earlier failure behind its own. */
	interface Undo extends AutoCloseable {

		Undo NOTHING = () -> {
		};

		@Override
		void close() throws SQLException;

	}

}
