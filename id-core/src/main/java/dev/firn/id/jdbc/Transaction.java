package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;

import dev.firn.id.internal.sql.Link;
import dev.firn.id.internal.sql.Row;
import dev.firn.id.internal.sql.SqlFunction;
import dev.firn.id.ledger.LedgerException;
import org.jspecify.annotations.Nullable;

/**
 * Runs statements, each with a time-out, in a transaction that {@link Database} ends. A
 * statement names a table with a placeholder, such as <code>{block}</code>.
 */
final class Transaction {

	private static final Pattern CHANGES_ROWS = Pattern.compile("INSERT|UPDATE|DELETE");

	private final Link link;

	private final Dialect dialect;

	private final int timeoutSeconds;

	private final Tables tables;

	Transaction(Link link, Dialect dialect, int timeoutSeconds, Tables tables) {
		this.link = link;
		this.dialect = dialect;
		this.timeoutSeconds = timeoutSeconds;
		this.tables = tables;
	}

	/** Returns the same transaction, with other tables behind the placeholders. */
	Transaction on(Tables others) {
		return new Transaction(this.link, this.dialect, this.timeoutSeconds, others);
	}

	Dialect dialect() {
		return this.dialect;
	}

	/** For the dialects of databases that only JDBC reaches. */
	JdbcLink jdbc() {
		return (JdbcLink) this.link;
	}

	Link link() {
		return this.link;
	}

	Tables tables() {
		return this.tables;
	}

	int timeoutSeconds() {
		return this.timeoutSeconds;
	}

	String url() throws SQLException {
		return this.link.url();
	}

	/** Returns the number of rows changed. A null argument is a null string. */
	int update(String sql, @Nullable Object... arguments) throws SQLException {
		int count = this.link.update(this.tables.expand(sql), arguments);
		// Taken for 0, it would make each write that won look lost to a rival.
		if (count < 0 && CHANGES_ROWS.matcher(sql).lookingAt()) {
			throw new LedgerException("The database does not tell how many rows a statement changed, so Firn cannot "
					+ "tell whether a write succeeded. On SQL Server that is NOCOUNT: run SET NOCOUNT OFF on each new "
					+ "connection, as with HikariCP's connection-init-sql.");
		}
		return count;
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
		int before = this.link.getTransactionIsolation();
		if (before == level) {
			return Undo.NOTHING;
		}
		this.link.setTransactionIsolation(level);
		return () -> this.link.setTransactionIsolation(before);
	}

	OptionalLong number(String sql) throws SQLException {
		return OptionalLong.of(query(sql, (row) -> row.getLong(1)).get(0));
	}

	/** Reads a timestamp that has a time zone, as Unix milliseconds. */
	OptionalLong instant(String sql) throws SQLException {
		return OptionalLong
			.of(jdbc().results(sql, (row) -> row.getObject(1, OffsetDateTime.class)).get(0).toInstant().toEpochMilli());
	}

	List<String> names(String sql, Object... arguments) throws SQLException {
		return query(sql, (row) -> row.getString(1), arguments);
	}

	void rollback() throws SQLException {
		if (!this.link.getAutoCommit()) {
			this.link.rollback();
		}
	}

	void commit() throws SQLException {
		if (!this.link.getAutoCommit()) {
			this.link.commit();
		}
	}

	int updateAndCommit(String sql, @Nullable Object... arguments) throws SQLException {
		return autoCommitting((it) -> it.update(sql, arguments));
	}

	/** Has the server commit the work without waiting for a further word from us. */
	<T> T autoCommitting(SqlFunction<Transaction, T> work) throws SQLException {
		if (this.link.getAutoCommit()) {
			return work.apply(this);
		}
		this.link.setAutoCommit(true);
		try (Undo undo = () -> this.link.setAutoCommit(false)) {
			return work.apply(this);
		}
	}

	/** Runs the only query of {@link Database#readOne}. */
	<T> List<T> queryAlone(String sql, SqlFunction<Row, T> mapper, @Nullable Object... arguments) throws SQLException {
		return this.dialect.readAlone(this, (it) -> it.query(sql, mapper, arguments));
	}

	<T> List<T> query(String sql, SqlFunction<Row, T> mapper, @Nullable Object... arguments) throws SQLException {
		return this.link.query(this.tables.expand(sql), mapper, arguments);
	}

	/** Puts a setting back, without hiding an earlier failure behind its own. */
	interface Undo extends AutoCloseable {

		Undo NOTHING = () -> {
		};

		@Override
		void close() throws SQLException;

	}

}
