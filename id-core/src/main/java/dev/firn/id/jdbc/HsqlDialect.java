package dev.firn.id.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;

import dev.firn.id.jdbc.Transaction.Undo;
import dev.firn.id.ledger.LedgerException;

/** HSQLDB, embedded or as a server. Its driver has no network time-out. */
record HsqlDialect() implements StandardDialect {

	@Override
	public Undo limitSilence(Connection connection, int millis) {
		return Undo.NOTHING;
	}

	/** Only a checkpoint would force the log, and that waits for every transaction. */
	@Override
	public List<String> beforeWrite(Transaction transaction) throws SQLException {
		if (isInMemory(transaction)) {
			return List.of(Durability.inMemory("HSQLDB"));
		}
		String logged = setting(transaction, "hsqldb.log_data");
		if (logged.isEmpty()) {
			return List.of(Durability.unknown("its settings to this user"));
		}
		if (!logged.equals("true")) {
			return List.of(Durability.lazy("SET FILES LOG FALSE", "TRUE"));
		}
		if (!setting(transaction, "hsqldb.write_delay_millis").equals("0")) {
			throw new LedgerException("HSQLDB runs with a write delay, which is its default, so a crash could lose a "
					+ "commit and ids would then repeat. Run SET FILES WRITE DELAY FALSE once, as an administrator.");
		}
		return List.of();
	}

	/**
	 * After a crash it then stops at that row, and silently drops the rest of the log. In
	 * MVCC mode a CREATE TABLE runs alone.
	 */
	@Override
	public boolean showsUnloggedTables(Transaction transaction) throws SQLException {
		String mode = setting(transaction, "hsqldb.tx");
		transaction.rollback();
		return mode.endsWith("LOCKS");
	}

	private static String setting(Transaction transaction, String name) throws SQLException {
		return String.join("", transaction
			.names("SELECT PROPERTY_VALUE FROM INFORMATION_SCHEMA.SYSTEM_PROPERTIES WHERE PROPERTY_NAME = ?", name));
	}

	/** The URL of a server does not tell. One in a jar, {@code res:}, is never saved. */
	private static boolean isInMemory(Transaction transaction) throws SQLException {
		return !transaction.names("SELECT VALUE FROM INFORMATION_SCHEMA.SYSTEM_SESSIONINFO WHERE KEY = 'DATABASE'")
			.get(0)
			.startsWith("file:");
	}

	@Override
	public boolean diesWithProcess(Transaction transaction) throws SQLException {
		return isEmbedded(transaction) && isInMemory(transaction);
	}

	@Override
	public boolean isEmbedded(Transaction transaction) throws SQLException {
		return !transaction.url().matches("(?i)jdbc:hsqldb:(hsql|http)s?:.*");
	}

	@Override
	public OptionalLong time(Transaction transaction) throws SQLException {
		return transaction.number("VALUES (UNIX_MILLIS())");
	}

	@Override
	public List<String> pathAtLogin(Transaction transaction) throws SQLException {
		return transaction
			.names("""
					SELECT COALESCE((SELECT INITIAL_SCHEMA FROM INFORMATION_SCHEMA.SYSTEM_USERS WHERE USER_NAME = CURRENT_USER),
					(SELECT TABLE_SCHEM FROM INFORMATION_SCHEMA.SYSTEM_SCHEMAS WHERE IS_DEFAULT), 'PUBLIC') FROM (VALUES (0))""");
	}

}
