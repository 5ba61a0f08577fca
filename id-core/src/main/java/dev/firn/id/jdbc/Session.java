package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

import dev.firn.id.internal.sql.SqlFunction;
import dev.firn.id.jdbc.Transaction.Undo;
import dev.firn.id.ledger.LedgerException;

/**
 * Runs transactions on one borrowed connection. Work that was rolled back for a conflict
 * or a missing table is run again.
 */
record Session(Transaction transaction, Dialect dialect, Schema schema) {

	private static final int ATTEMPTS = 10;

	Creation creation() {
		return new Creation(this::reading, this.dialect, this.schema, this.transaction.tables());
	}

	<T> T reading(SqlFunction<Transaction, T> work) throws SQLException {
		return once((transaction) -> {
			this.dialect.beforeRead(transaction);
			return work.apply(transaction);
		});
	}

	/**
	 * @param warnings is told of any doubt that the commit is durable
	 */
	<T> T durably(Rider rider, Consumer<List<String>> warnings, SqlFunction<Transaction, T> work) throws SQLException {
		Set<String> found = new LinkedHashSet<>();
		T result = retrying(rider, (transaction) -> {
			found.addAll(this.dialect.beforeWrite(transaction, rider));
			return work.apply(transaction);
		});
		found.addAll(this.dialect.afterCommit(this.transaction, rider));
		warnings.accept(List.copyOf(found));
		return result;
	}

	<T> T retrying(SqlFunction<Transaction, T> work) throws SQLException {
		return retrying(Rider.NONE, work);
	}

	private <T> T retrying(Rider rider, SqlFunction<Transaction, T> work) throws SQLException {
		for (int attempt = 1;; attempt++) {
			try {
				return once(rider, work);
			}
			catch (SQLException ex) {
				SqlFailure failure = this.dialect.failure(ex);
				if (failure == SqlFailure.MISSING_TABLE && this.schema.create() && attempt < ATTEMPTS) {
					creation().createMissingTables();
				}
				else if (failure.concernsATable()) {
					throw new LedgerException("Firn's tables cannot be used: " + SqlFailure.describe(ex) + " "
							+ this.schema.advice(this.dialect, this.transaction.tables()), ex);
				}
				else {
					throw ex;
				}
			}
		}
	}

	/** Commits the work once, however many conflicts roll it back first. */
	<T> T once(SqlFunction<Transaction, T> work) throws SQLException {
		return once(Rider.NONE, work);
	}

	private <T> T once(Rider rider, SqlFunction<Transaction, T> work) throws SQLException {
		BackOff backOff = new BackOff(this.transaction.timeoutSeconds());
		while (true) {
			try {
				return attempt(rider, work);
			}
			catch (SQLException ex) {
				if (this.dialect.failure(ex) != SqlFailure.CONFLICT || !backOff.pause()) {
					throw ex;
				}
			}
		}
	}

	private <T> T attempt(Rider rider, SqlFunction<Transaction, T> work) throws SQLException {
		Undo isolation = Undo.NOTHING;
		T result;
		try {
			isolation = this.dialect.begin(this.transaction, rider);
			result = work.apply(this.transaction);
			this.transaction.commit();
		}
		catch (Throwable ex) {
			// After an Error too, or restoring auto-commit would commit half the
			// work.
			try (Undo level = isolation) {
				this.transaction.rollback();
			}
			catch (SQLException alsoFailed) {
				ex.addSuppressed(alsoFailed);
				if (ex instanceof SQLException cause) {
					// Not to be tried again: SQLite's driver is now in no
					// transaction, and would commit each statement by itself.
					throw SqlFailure.failed(cause);
				}
			}
			throw ex;
		}
		isolation.close();
		return result;
	}

}
