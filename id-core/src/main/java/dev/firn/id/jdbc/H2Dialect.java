package dev.firn.id.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.regex.Pattern;

import dev.firn.id.jdbc.Transaction.Undo;
import org.jspecify.annotations.Nullable;

/** H2, embedded or as a server. */
final class H2Dialect implements Dialect {

	private static final Pattern PATH_ENTRY = Pattern.compile("\"((?:[^\"]|\"\")+)\"");

	private volatile @Nullable Home home;

	@Override
	public String platform() {
		return "h2";
	}

	@Override
	public Undo begin(Transaction transaction) throws SQLException {
		return transaction.isolate(Connection.TRANSACTION_READ_COMMITTED);
	}

	/** Two inserts of one key then succeed, and H2 drops the table again. */
	@Override
	public boolean showsKeylessTables() {
		return true;
	}

	/** H2 writes a commit up to half a second later, and does not sync it. */
	@Override
	public List<String> afterCommit(Transaction transaction, Rider rider) throws SQLException {
		if (home(transaction).inMemory()) {
			return List.of(Durability.inMemory("H2"));
		}
		try {
			transaction.update("CHECKPOINT SYNC");
			return List.of();
		}
		catch (SQLException ex) {
			if (SqlFailure.of(ex) != SqlFailure.NOT_ALLOWED) {
				throw ex;
			}
			return List.of("H2 lets only an admin force a commit to disk, so a crash can lose a grant and ids "
					+ "can then repeat. Connect as an admin.");
		}
	}

	@Override
	public boolean diesWithProcess(Transaction transaction) throws SQLException {
		return home(transaction).inMemory() && isEmbedded(transaction);
	}

	@Override
	public boolean isEmbedded(Transaction transaction) throws SQLException {
		return home(transaction).embedded();
	}

	/** Asks the database, once, since an R2DBC connection does not tell its URL. */
	private Home home(Transaction transaction) throws SQLException {
		Home known = this.home;
		if (known == null) {
			known = transaction
				.query("SELECT COALESCE(DATABASE_PATH(), 'mem:'), SERVER "
						+ "FROM INFORMATION_SCHEMA.SESSIONS WHERE SESSION_ID = SESSION_ID()",
						(row) -> new Home(row.getString(1).matches("(nioMem|mem)\\w*:.*"), row.getString(2) == null))
				.get(0);
			this.home = known;
		}
		return known;
	}

	@Override
	public OptionalLong time(Transaction transaction) throws SQLException {
		return transaction.number("SELECT CAST(EXTRACT(EPOCH FROM CURRENT_TIMESTAMP(3)) * 1000 AS BIGINT)");
	}

	@Override
	public List<String> path(Transaction transaction) throws SQLException {
		List<String> path = new ArrayList<>(transaction.names("SELECT CURRENT_SCHEMA"));
		PATH_ENTRY.matcher(Objects.toString(transaction.names("SELECT CURRENT_PATH").get(0), ""))
			.results()
			.forEach((entry) -> path.add(entry.group(1).replace("\"\"", "\"")));
		return path;
	}

	/** H2 does not tell the settings in its URL. */
	@Override
	public List<String> pathAtLogin(Transaction transaction) throws SQLException {
		return transaction
			.names("SELECT SCHEMA_NAME FROM INFORMATION_SCHEMA.SCHEMATA WHERE UPPER(SCHEMA_NAME) = 'PUBLIC'");
	}

	@Override
	public List<String> schemasWith(Transaction transaction, String name) throws SQLException {
		return transaction.names("SELECT TABLE_SCHEMA FROM INFORMATION_SCHEMA.TABLES WHERE TABLE_NAME IN (?, ?, ?)",
				name, name.toUpperCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
	}

	private record Home(boolean inMemory, boolean embedded) {
	}

}
