package dev.firn.id.jdbc;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.OptionalLong;

import dev.firn.id.internal.text.Setting;
import dev.firn.id.internal.text.Text;
import dev.firn.id.jdbc.Transaction.Undo;
import dev.firn.id.ledger.LedgerException;

/** A database of which Firn knows only what its driver says. */
record OtherDialect(String product, int isolation) implements StandardDialect {

	static OtherDialect of(DatabaseMetaData database) throws SQLException {
		String product = Text.brief(database.getDatabaseProductName());
		for (int level : List.of(Connection.TRANSACTION_READ_COMMITTED, Connection.TRANSACTION_SERIALIZABLE)) {
			if (database.supportsTransactions() && database.supportsTransactionIsolationLevel(level)) {
				return new OtherDialect(product, level);
			}
		}
		throw new LedgerException("The database is " + product + ", whose driver offers neither READ COMMITTED nor "
				+ "SERIALIZABLE transactions. Make " + Setting.DATA_SOURCE
				+ " another database, or choose another ledger with " + Setting.LEDGER + ".");
	}

	@Override
	public Undo begin(Transaction transaction) throws SQLException {
		return transaction.isolate(this.isolation);
	}

	/** Goes past the pool: Hikari closes a connection whose driver lacks a feature. */
	@Override
	public Undo limitSilence(Connection connection, int millis) throws SQLException {
		try {
			return StandardDialect.super.limitSilence(connection.unwrap(Connection.class), millis);
		}
		catch (SQLFeatureNotSupportedException ex) {
			return Undo.NOTHING;
		}
	}

	@Override
	public List<String> beforeWrite(Transaction transaction) {
		return List.of("Firn does not know " + this.product + ", so it cannot tell whether a commit survives a crash, "
				+ "or whether primary keys are enforced. If either is not so, ids can repeat.");
	}

	/** A timestamp without a zone could be out by hours. */
	@Override
	public OptionalLong time(Transaction transaction) throws SQLException {
		try {
			return transaction.jdbc()
				.results("SELECT CURRENT_TIMESTAMP FROM (VALUES (0)) AS one_row (n)",
						(row) -> (row.getMetaData().getColumnType(1) == Types.TIMESTAMP_WITH_TIMEZONE)
								? OptionalLong.of(row.getObject(1, OffsetDateTime.class).toInstant().toEpochMilli())
								: OptionalLong.empty())
				.get(0);
		}
		catch (SQLException ex) {
			// Any code may stand for unknown syntax. A lost connection fails this too.
			transaction.rollback();
			return OptionalLong.empty();
		}
	}

}
