package dev.firn.id.series;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import dev.firn.id.internal.seal.SealReading;
import dev.firn.id.jdbc.SeriesDatabase;
import dev.firn.id.jdbc.SeriesDatabase.SealColumns;
import org.jspecify.annotations.Nullable;

/**
 * The table of counts, on one connection. A change locks its row until the transaction
 * ends, and that lock is all that keeps the numbers in order.
 */
record SeriesTable(Statements sql, String name) {

	private static final String COLUMNS = " (series_name, count_key, format_version, scope_text, text_before, "
			+ "text_after, last_number, changes, changed_ms, restored_ms) VALUES (?, ?, 1, ?, ?, ?, ?, 1, ?, ?)";

	private static final String RESULT = "last_number, changes, restored_ms, format_version";

	private static final String ROW = " WHERE series_name = ? AND count_key = ?";

	/**
	 * The SET clause that advances a count. Each ~ stands for the old row's alias, or for
	 * nothing where the statement needs none.
	 */
	private static final String ADVANCE = "last_number = CASE WHEN ~last_number < ? THEN ? ELSE ~last_number END + ?, "
			+ "changes = ~changes + 1, changed_ms = ?";

	private static final Pattern MARIADB = Pattern.compile("(\\d{1,2})\\.(\\d{1,2})\\.(\\d{1,2})(-\\d+)?-MariaDB");

	/** Raises a count to the floor and adds to it. Makes its row if there is none. */
	Advanced advance(CountChange change, SealColumns seal) throws SQLException {
		if (this.sql.isOn("PostgreSQL", "SQLite")) {
			return this.sql.query(
					"INSERT INTO " + this.name + " AS c" + COLUMNS
							+ " ON CONFLICT (series_name, count_key) DO UPDATE SET " + ADVANCE.replace("~", "c.")
							+ " RETURNING " + RESULT + seal.sql(),
					(row) -> read(row).with(seal.reader().apply(row)), concat(change.newRow(), change.step()));
		}
		SealReading reading = SealReading.NO_SIGNS;
		if (this.sql.isOn("MySQL", "MariaDB")) {
			reading = advanceOnMySql(change, seal);
		}
		else {
			advanceInSteps(change);
		}
		return this.sql.query("SELECT " + RESULT + " FROM " + this.name + ROW, this::read, keyOf(change.count()))
			.with(reading);
	}

	/**
	 * When the maker of a new row rolls back, InnoDB leaves all who waited for it with a
	 * lock on the same gap, and they deadlock. So they queue at a named lock, and only
	 * one waits for the row.
	 */
	private SealReading advanceOnMySql(CountChange change, SealColumns seal) throws SQLException {
		Look look = this.sql.query("SELECT (SELECT COUNT(*) FROM " + this.name + ROW + ")" + seal.sql(),
				(row) -> new Look(row.next() && row.getInt(1) > 0, seal.reader().apply(row)), keyOf(change.count()));
		String gate = look.exists() ? null : "firn " + change.count().key()
				+ Objects.hash(this.sql.connection().getCatalog(), this.name, change.count().series());
		boolean queued = gate != null && callIfSupported("GET_LOCK(?, ?)", gate, this.sql.seconds() / 2.0);
		try {
			this.sql.update(pastSnapshot() + "INSERT INTO " + this.name + COLUMNS + " ON DUPLICATE KEY UPDATE "
					+ ADVANCE.replace("~", ""), concat(change.newRow(), change.step()));
		}
		finally {
			if (queued) {
				callIfSupported("RELEASE_LOCK(?)", gate);
			}
		}
		return look.seal();
	}

	/**
	 * From 11.6 on, MariaDB by default fails a transaction that changes a row which is
	 * newer than its snapshot, as a count nearly always is. The setting came with 11.4.2
	 * and 10.11.8.
	 */
	private String pastSnapshot() throws SQLException {
		Matcher version = MARIADB.matcher(this.sql.connection().getMetaData().getDatabaseProductVersion());
		int number = !version.find() ? 0 : Integer.parseInt(version.group(1)) * 10_000
				+ Integer.parseInt(version.group(2)) * 100 + Integer.parseInt(version.group(3));
		// This replaces the SET STATEMENT with which the driver sends a time-out.
		return (number >= 11_04_02 || (number >= 10_11_08 && number < 11_00_00))
				? "SET STATEMENT innodb_snapshot_isolation = OFF, max_statement_time = " + this.sql.seconds() + " FOR "
				: "";
	}

	/** Galera has no named locks. A lost connection also fails the next statement. */
	private boolean callIfSupported(String function, @Nullable Object... arguments) {
		try {
			return this.sql.query("SELECT " + function, (row) -> row.next() && row.getInt(1) == 1, arguments);
		}
		catch (SQLException ex) {
			return false;
		}
	}

	/** In standard SQL a duplicate key undoes only its own statement. */
	private void advanceInSteps(CountChange change) throws SQLException {
		String update = "UPDATE " + this.name + " SET " + ADVANCE.replace("~", "") + ROW;
		@Nullable Object[] arguments = concat(change.step(), keyOf(change.count()));
		if (this.sql.update(update, arguments) == 0) {
			try {
				this.sql.update("INSERT INTO " + this.name + COLUMNS, change.newRow());
			}
			catch (SQLException ex) {
				if (!SeriesDatabase.isDuplicateKey(this.sql.product(), ex) || this.sql.update(update, arguments) == 0) {
					throw ex;
				}
			}
		}
	}

	private Advanced read(ResultSet row) throws SQLException {
		if (!row.next()) {
			throw new SQLException("The count's row in " + this.name + " cannot be read back.");
		}
		if (row.getInt(4) != 1) {
			throw new SQLException("A row of " + this.name + " has format " + row.getInt(4)
					+ ", and this release of Firn reads only format 1. Upgrade this node.");
		}
		return new Advanced(row.getLong(1), row.getLong(2) == 1, row.getLong(3), SealReading.NO_SIGNS);
	}

	/** Corrects a row that this transaction holds. */
	void replace(Count count, long expected, long last) throws SQLException {
		this.sql.update("UPDATE " + this.name + " SET last_number = ?" + ROW + " AND last_number = ?", last,
				count.series(), count.key(), expected);
	}

	/** Records, for whoever checks after a restore, where a count went on. */
	void resume(Count count, long restoredAt, long from) throws SQLException {
		this.sql.update("UPDATE " + this.name + " SET restored_ms = ?, resumed_from = ?" + ROW, restoredAt, from,
				count.series(), count.key());
	}

	/** Returns the counts of a series that changed last, the latest first. */
	List<CountRow> latest(String series, int limit) throws SQLException {
		String query = "SELECT scope_text, text_before, text_after, last_number, changed_ms, restored_ms, resumed_from FROM "
				+ this.name + " WHERE series_name = ? ORDER BY changed_ms DESC"
				+ (this.sql.isOn("PostgreSQL", "MySQL", "MariaDB", "SQLite") ? " LIMIT " + limit : "");
		return this.sql.run(query, new Object[] { series }, (statement) -> {
			statement.setMaxRows(limit);
			List<CountRow> found = new ArrayList<>();
			try (ResultSet row = statement.executeQuery()) {
				while (row.next()) {
					// Oracle stores an empty text as null.
					Count count = Count.of(series, row.getString(1), Objects.toString(row.getString(2), ""),
							Objects.toString(row.getString(3), ""));
					found.add(new CountRow(count, row.getLong(4), Instant.ofEpochMilli(row.getLong(5)), row.getLong(6),
							row.getLong(7)));
				}
			}
			return found;
		});
	}

	private static @Nullable Object[] keyOf(Count count) {
		return new Object[] { count.series(), count.key() };
	}

	private static @Nullable Object[] concat(@Nullable Object[] first, @Nullable Object[] second) {
		return Stream.concat(Stream.of(first), Stream.of(second)).toArray();
	}

	/**
	 * What one statement does to a count.
	 *
	 * @param restoredAt the latest restore that this node knows of, for a new row
	 */
	record CountChange(Count count, long floor, int amount, long now, long restoredAt) {

		@Nullable Object[] newRow() {
			return new @Nullable Object[] { this.count.series(), this.count.key(), this.count.scope(),
					this.count.before(), this.count.after(), this.floor + this.amount, this.now, this.restoredAt };
		}

		@Nullable Object[] step() {
			return new Object[] { this.floor, this.floor, this.amount, this.now };
		}

	}

	/**
	 * A row after a change.
	 *
	 * @param restoredAt the latest restore that the row has been checked for
	 */
	record Advanced(long last, boolean isNew, long restoredAt, SealReading seal) {

		Advanced with(SealReading reading) {
			return new Advanced(this.last, this.isNew, this.restoredAt, reading);
		}

	}

	record CountRow(Count count, long last, Instant changed, long restoredAt, long resumedFrom) {
	}

	private record Look(boolean exists, SealReading seal) {
	}

}
