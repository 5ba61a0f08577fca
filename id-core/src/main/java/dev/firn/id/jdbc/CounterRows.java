package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.util.List;

import dev.firn.id.StartRefusedException;
import dev.firn.id.internal.receipts.Residue;
import org.jspecify.annotations.Nullable;

/** The table that has one row for each counter. */
record CounterRows(Database database, Residue residue) {

	private static final String LOCK_BY_UPDATE = "UPDATE {block} SET last_taken = last_taken WHERE counter_name = ?";

	void create(String name) {
		this.database.insertIfAbsent(
				"INSERT INTO {block} (counter_name, format_version, id_step, id_offset, last_taken) VALUES (?, 1, ?, ?, 0)",
				name, this.residue.step(), this.residue.offset());
	}

	/**
	 * Runs work in a durable transaction, with the counter's row locked if it has one.
	 */
	<T> T locked(String name, LockedWork<T> work) {
		return this.database.write((transaction) -> {
			String lock = transaction.dialect().locksOnSelect() ? " FOR UPDATE" : "";
			if (lock.isEmpty() && transaction.update(LOCK_BY_UPDATE, name) < 1) {
				// Nothing is locked, so a row that has appeared since must not be read.
				return work.apply(transaction, null);
			}
			// A restore adds the primary key last, so until then there can be two rows.
			List<Long> taken = lastTaken(transaction, " WHERE counter_name = ?" + lock, name);
			return work.apply(transaction, taken.stream().max(Long::compare).orElse(null));
		});
	}

	static void raise(Transaction transaction, String name, long from, long to) throws SQLException {
		if (to > from) {
			transaction.update("UPDATE {block} SET last_taken = ? WHERE counter_name = ?", to, name);
		}
	}

	long highest(String name) {
		return this.database.read((transaction) -> lastTaken(transaction, " WHERE counter_name = ?", name))
			.stream()
			.reduce(0L, Math::max);
	}

	/** Refuses a table in which any counter was kept with another step or offset. */
	void requireOwnResidue() {
		this.database.read((transaction) -> lastTaken(transaction, ""));
	}

	private List<Long> lastTaken(Transaction transaction, String condition, Object... arguments) throws SQLException {
		String sql = "SELECT format_version, counter_name, id_step, id_offset, last_taken FROM {block}";
		String table = this.database.table("block");
		return transaction.query(sql + condition, (row) -> {
			Database.requireFormat(table, row.getInt(1));
			Residue recorded = new Residue(row.getInt(3), row.getInt(4));
			if (!recorded.equals(this.residue)) {
				throw new StartRefusedException(
						"Counter " + row.getString(2) + " has counted to " + row.getLong(5) + " in " + table + " with "
								+ recorded + ", and this node would go on with " + this.residue + ".",
						Residue.HOW_TO_CHANGE);
			}
			return row.getLong(5);
		}, arguments);
	}

	interface LockedWork<T> {

		/** Is given null if the counter has no row. */
		T apply(Transaction transaction, @Nullable Long lastTaken) throws SQLException;

	}

}
