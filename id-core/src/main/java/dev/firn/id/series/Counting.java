package dev.firn.id.series;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;

import dev.firn.id.internal.text.Text;
import dev.firn.id.jdbc.SeriesDatabase;
import dev.firn.id.jdbc.SeriesDatabase.SealColumns;
import dev.firn.id.series.SeriesTable.Advanced;
import dev.firn.id.series.SeriesTable.CountChange;
import org.jspecify.annotations.Nullable;

/**
 * Takes a run of numbers in the caller's transaction.
 *
 * @param watches the prepared databases, by their URL
 */
record Counting(String table, Map<String, RestoreWatch> watches) {

	/** Raises a count to the floor, adds to it, and returns its last number. */
	long advance(Connection connection, Definition series, Count count, long floor, int amount) {
		long began = System.nanoTime();
		Statements sql = null;
		try {
			sql = new Statements(connection, series.settings.timeout());
			if (connection.getAutoCommit()) {
				throw new IllegalStateException(
						"Series '" + series.settings.name() + "' needs a transaction, so that a "
								+ "failure gives its number back, and this connection is in auto-commit mode.");
			}
			long last = advance(sql, series, count, floor, amount);
			series.numbers.add(amount);
			return last;
		}
		catch (SQLException ex) {
			throw failure(sql, series, count, ex);
		}
		finally {
			series.waits.increment();
			series.waitNanos.add(System.nanoTime() - began);
		}
	}

	private long advance(Statements sql, Definition series, Count count, long floor, int amount) throws SQLException {
		SeriesTable counts = new SeriesTable(sql, this.table);
		RestoreWatch watch = this.watches.get(urlOf(sql.connection()));
		Advanced row = advance(counts, watch, new CountChange(count, floor, amount, System.currentTimeMillis(),
				(watch != null) ? watch.restoredAt() : 0));
		long before = row.last() - amount;
		boolean restored = watch != null && row.restoredAt() < watch.restoredAt();
		if (watch != null && restored) {
			counts.resume(count, watch.restoredAt(), before + 1);
		}
		// The row is locked by now, so one caller reads the columns and the others wait.
		long stored = (row.isNew() || restored) ? series.highestStored(sql, count) : 0;
		if (stored > before) {
			counts.replace(count, row.last(), stored + amount);
		}
		return Math.max(stored, before) + amount;
	}

	private static Advanced advance(SeriesTable counts, @Nullable RestoreWatch watch, CountChange change)
			throws SQLException {
		if (watch == null) {
			return counts.advance(change, SealColumns.NONE);
		}
		SealColumns seal = watch.columnsIfDue();
		try {
			Advanced row = counts.advance(change, seal);
			watch.saw(row.seal());
			return row;
		}
		catch (SQLException ex) {
			if (!counts.sql().isConflict(ex)) {
				watch.failedWith(seal);
			}
			throw ex;
		}
	}

	/** Undoes the latest run of a count that this transaction still holds. */
	void giveBack(Connection connection, Definition series, Count count, long last, int amount) {
		try {
			new SeriesTable(new Statements(connection, series.settings.timeout()), this.table).replace(count, last,
					last - amount);
		}
		catch (SQLException ex) {
			throw failure(null, series, count, ex);
		}
	}

	static String urlOf(Connection connection) throws SQLException {
		return String.valueOf(connection.getMetaData().getURL());
	}

	private SeriesException failure(@Nullable Statements sql, Definition series, Count count, SQLException ex) {
		String problem = "Series '" + series.settings.name() + "' gave no number for " + count.label() + ": ";
		if (sql != null && sql.isConflict(ex)) {
			return new SeriesException(problem + "another transaction holds it, and a wait ends after " + sql.seconds()
					+ " s or at a deadlock. Roll back and try again. A transaction that was started "
					+ "inside the holder, as REQUIRES_NEW does, waits in vain. " + Text.causeOf(ex), ex, true);
		}
		boolean missing = sql != null && SeriesDatabase.isMissingTable(sql.product(), ex);
		return new SeriesException(
				problem + Text.causeOf(ex)
						+ (missing ? " Each database or schema with documents needs " + this.table
								+ ". Create it with dev/firn/id/jdbc/series-<platform>.sql from the id-core jar." : ""),
				ex, false);
	}

}
