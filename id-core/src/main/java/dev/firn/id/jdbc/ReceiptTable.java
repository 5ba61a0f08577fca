package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.time.Duration;

import dev.firn.id.internal.receipts.Visit;
import dev.firn.id.internal.receipts.Visit.Entry;
import dev.firn.id.internal.receipts.Visit.Receipts;

/**
 * One visit's statements on the table of receipts. The counter's row must be locked,
 * which keeps every other writer of its receipts out.
 */
record ReceiptTable(Transaction transaction, Visit visit, String name) {

	/** In place of a node, it names the row that stands for all pruned receipts. */
	private static final long PRUNED = 0;

	private static final long RETENTION = Duration.ofDays(1).toMillis();

	Receipts read() throws SQLException {
		return this.transaction.query("""
				SELECT COALESCE(MAX(format_version), 1), MAX(CASE WHEN node_id = ? THEN last_taken END),
				MAX(CASE WHEN node_id = ? THEN last_taken END), MAX(last_taken), MAX(lifted_to)
				FROM {receipt} WHERE counter_name = ?""", (row) -> {
			Database.requireFormat(this.name, row.getInt(1));
			long own = row.getLong(2);
			return new Receipts(row.wasNull() ? null : own, row.getLong(3), row.getLong(4), row.getLong(5));
		}, this.visit.node(), PRUNED, this.visit.counter()).get(0);
	}

	void write(Receipts before, Entry entry) throws SQLException {
		store(before.own() != null, this.visit.node(), entry.lastTaken(), entry.liftedTo());
	}

	/** Folds the receipts that nobody has refreshed for a day into one. */
	int prune() throws SQLException {
		String old = " FROM {receipt} WHERE counter_name = ? AND node_id <> ? AND (heartbeat_ms < ? OR node_id = ?)";
		Object[] arguments = { this.visit.counter(), this.visit.node(), this.visit.now() - RETENTION, PRUNED };
		Folded folded = this.transaction
			.query("SELECT COUNT(NULLIF(node_id, 0)), MAX(last_taken), MAX(lifted_to)" + old,
					(row) -> new Folded(row.getInt(1), row.getLong(2), row.getLong(3)), arguments)
			.get(0);
		if (folded.receipts() > 0) {
			this.transaction.update("DELETE" + old, arguments);
			store(false, PRUNED, folded.lastTaken(), folded.liftedTo());
		}
		return folded.receipts();
	}

	private void store(boolean exists, long node, long lastTaken, long liftedTo) throws SQLException {
		this.transaction.update(exists
				? "UPDATE {receipt} SET last_taken = ?, lifted_to = ?, heartbeat_ms = ? WHERE counter_name = ? AND node_id = ?"
				: "INSERT INTO {receipt} (format_version, last_taken, lifted_to, heartbeat_ms, counter_name, node_id) "
						+ "VALUES (1, ?, ?, ?, ?, ?)",
				lastTaken, liftedTo, this.visit.now(), this.visit.counter(), node);
	}

	private record Folded(int receipts, long lastTaken, long liftedTo) {
	}

}
