package dev.firn.id.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;

import dev.firn.id.jdbc.Transaction.Undo;

/** SQLite, which has one writer at a time and no SQLSTATEs. */
record SqliteDialect() implements StandardDialect {

	private static final int BUSY = 5;

	private static final int LOCKED = 6;

	/**
	 * It would fail a transaction of the application's that has read and is about to
	 * write. And in memory, each connection has a database of its own.
	 */
	@Override
	public boolean admitsSecondWriter() {
		return false;
	}

	@Override
	public SqlFailure failure(SQLException ex) {
		if (ex.getErrorCode() == BUSY || ex.getErrorCode() == LOCKED) {
			return SqlFailure.CONFLICT;
		}
		return String.valueOf(ex.getMessage()).contains("no such table") ? SqlFailure.MISSING_TABLE : SqlFailure.OTHER;
	}

	@Override
	public Undo begin(Transaction transaction) throws SQLException {
		return transaction.isolate(Connection.TRANSACTION_SERIALIZABLE);
	}

	/**
	 * Below EXTRA, a power cut can bring a deleted journal back and undo the commit. The
	 * level cannot change inside a transaction.
	 */
	@Override
	public Undo guard(Transaction transaction) throws SQLException {
		String before = transaction.names("PRAGMA synchronous").get(0);
		transaction.updateAndCommit("PRAGMA synchronous = EXTRA");
		return () -> transaction.updateAndCommit("PRAGMA synchronous = " + before);
	}

	@Override
	public List<String> beforeWrite(Transaction transaction) throws SQLException {
		if (transaction.tables().prefix().matches("(?i)(?!\\W?main\\W?\\.).*\\..*")) {
			return List.of(Durability.unknown("the settings of an attached database"));
		}
		if (diesWithProcess(transaction)) {
			return List.of(Durability.inMemory("SQLite"));
		}
		String journal = transaction.names("PRAGMA journal_mode").get(0);
		return journal.matches("off|memory") ? List.of(Durability.lazy("journal_mode=" + journal, "wal or delete"))
				: List.of();
	}

	/** A temporary database has no file's name either. */
	@Override
	public boolean diesWithProcess(Transaction transaction) throws SQLException {
		return transaction.url().contains("vfs=memdb")
				|| transaction.query("PRAGMA database_list", (row) -> row.getString(3)).get(0).isEmpty();
	}

	@Override
	public boolean isEmbedded(Transaction transaction) {
		return true;
	}

	@Override
	public OptionalLong time(Transaction transaction) {
		return OptionalLong.empty();
	}

	@Override
	public String firstRows(int count) {
		return " LIMIT " + count;
	}

	@Override
	public String unlessPresent(String insert) {
		return insert + " ON CONFLICT DO NOTHING";
	}

}
