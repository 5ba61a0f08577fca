package dev.firn.id.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;

import dev.firn.id.jdbc.Transaction.Undo;

/** Apache Derby, embedded or as a server. Its drivers have no network time-out. */
record DerbyDialect() implements StandardDialect {

	private static final String DURABILITY = "derby.system.durability";

	@Override
	public Undo limitSilence(Connection connection, int millis) {
		return Undo.NOTHING;
	}

	/** The setting belongs to the engine's JVM, and no statement shows it. */
	@Override
	public List<String> beforeWrite(Transaction transaction) throws SQLException {
		if (isInMemory(transaction)) {
			return List.of(Durability.inMemory("Derby"));
		}
		if (!isEmbedded(transaction)) {
			return List.of(Durability.unknown(DURABILITY));
		}
		return "test".equalsIgnoreCase(System.getProperty(DURABILITY))
				? List.of(Durability.lazy(DURABILITY + "=test", "nothing")) : List.of();
	}

	private static boolean isInMemory(Transaction transaction) throws SQLException {
		return transaction.url().matches("(?i)jdbc:derby:(//[^/]*/)?\\s*memory:.*");
	}

	@Override
	public boolean diesWithProcess(Transaction transaction) throws SQLException {
		return isEmbedded(transaction) && isInMemory(transaction);
	}

	@Override
	public boolean isEmbedded(Transaction transaction) throws SQLException {
		return !transaction.url().startsWith("jdbc:derby://");
	}

	/** Derby tells only its local time, and not its zone. */
	@Override
	public OptionalLong time(Transaction transaction) {
		return OptionalLong.empty();
	}

	@Override
	public List<String> pathAtLogin(Transaction transaction) throws SQLException {
		return transaction.names("VALUES CURRENT_USER");
	}

	/** The driver's own query deadlocks with a node that is creating a table. */
	@Override
	public List<String> schemasWith(Transaction transaction, String name) throws SQLException {
		return transaction.names("SELECT s.SCHEMANAME FROM SYS.SYSTABLES t JOIN SYS.SYSSCHEMAS s "
				+ "ON s.SCHEMAID = t.SCHEMAID WHERE t.TABLENAME = ? WITH UR", name.toUpperCase(Locale.ROOT));
	}

}
