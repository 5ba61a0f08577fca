package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

import dev.firn.id.internal.receipts.Lifts;
import dev.firn.id.internal.receipts.Lifts.Lift;
import dev.firn.id.internal.receipts.Residue;
import dev.firn.id.internal.receipts.Visit;
import dev.firn.id.internal.receipts.Visit.Entry;
import dev.firn.id.internal.receipts.Visit.Receipts;
import dev.firn.id.internal.receipts.Visit.Stored;
import dev.firn.id.internal.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * One visit's statements on the table of receipts. To write, the counter's row must be
 * locked, which keeps every other writer of its receipts out.
 */
record ReceiptTable(Transaction transaction, Visit visit) {

	/** In place of a node, these name the rows of a counter's {@link Lifts}. */
	static final long AFTER_LOSS = 1;

	static final long AFTER_COPY = 2;

	/** Added to the time in those rows, so that no release prunes them for their age. */
	static final long KEPT_FOR_GOOD = 1L << 62;

	static final long RETENTION = Duration.ofDays(1).toMillis();

	/** In place of a node, it names the row that stands for all pruned receipts. */
	private static final long PRUNED = 0;

	private static final String COLUMNS = "SELECT COALESCE(MAX(format_version), 1), "
			+ "MAX(CASE WHEN node_id = ? THEN last_taken END), " + column(PRUNED, "last_taken")
			+ ", MAX(last_taken), MAX(lifted_to), " + lift(AFTER_LOSS) + ", " + lift(AFTER_COPY);

	private static String lift(long node) {
		return column(node, "heartbeat_ms") + ", " + column(node, "last_taken") + ", " + column(node, "lifted_to");
	}

	private static String column(long node, String name) {
		return "MAX(CASE WHEN node_id = " + node + " THEN " + name + " END)";
	}

	/**
	 * @param lastTaken the value of the counter's row, or null if it has none
	 */
	Stored read(Residue residue, @Nullable Long lastTaken, SealQuery seal) throws SQLException {
		return this.transaction.query(COLUMNS + seal.columns() + " FROM {receipt} WHERE counter_name = ?", (row) -> {
			Database.requireFormat(this.transaction.tables().name("receipt"), row.getInt(1));
			long own = row.getLong(2);
			Receipts receipts = new Receipts(row.wasNull() ? null : own, row.getLong(3), row.getLong(4), row.getLong(5),
					new Lifts(lift(row, 6), lift(row, 9)));
			return new Stored(residue, lastTaken != null, Objects.requireNonNullElse(lastTaken, 0L), receipts,
					seal.read(row, 12));
		}, this.visit.node(), this.visit.counter()).get(0);
	}

	private static Lift lift(Row row, int column) throws SQLException {
		long at = row.getLong(column);
		return (at == 0) ? Lift.NONE : new Lift(at - KEPT_FOR_GOOD, row.getLong(column + 1), row.getLong(column + 2));
	}

	void write(Entry entry) throws SQLException {
		Receipts before = Objects.requireNonNull(entry.before().receipts());
		store(this.transaction, before.own() != null, this.visit.counter(), this.visit.node(), entry.lastTaken(),
				entry.liftedTo(), this.visit.now());
		write(AFTER_LOSS, before.lifts().afterLoss(), entry.lifts().afterLoss());
		write(AFTER_COPY, before.lifts().afterCopy(), entry.lifts().afterCopy());
	}

	private void write(long node, Lift before, Lift after) throws SQLException {
		if (!after.equals(before)) {
			store(this.transaction, !before.equals(Lift.NONE), this.visit.counter(), node, after.from(), after.to(),
					KEPT_FOR_GOOD + after.at());
		}
	}

	/**
	 * Folds into one the receipts of nodes that have been silent for a day. An idle
	 * counter's receipt is not refreshed, so that goes by the node's heartbeat too.
	 */
	int prune() throws SQLException {
		long old = this.visit.now() - RETENTION;
		List<Receipt> folded = this.transaction.query(
				"SELECT node_id, last_taken, lifted_to FROM {receipt} WHERE counter_name = ? AND (node_id = " + PRUNED
						+ " OR (heartbeat_ms < ? AND node_id NOT IN (SELECT node_id FROM " + BeatQueries.NODES
						+ " AND heartbeat_ms >= ?)))",
				(row) -> new Receipt(row.getLong(1), row.getLong(2), row.getLong(3)), this.visit.counter(), old, old);
		List<Receipt> silent = folded.stream().filter((receipt) -> receipt.node() != PRUNED).toList();
		for (Receipt receipt : silent) {
			this.transaction.update("DELETE FROM {receipt} WHERE counter_name = ? AND node_id = ?",
					this.visit.counter(), receipt.node());
		}
		if (!silent.isEmpty()) {
			store(this.transaction, folded.size() > silent.size(), this.visit.counter(), PRUNED,
					folded.stream().mapToLong(Receipt::lastTaken).max().orElseThrow(),
					folded.stream().mapToLong(Receipt::liftedTo).max().orElseThrow(), this.visit.now());
		}
		return silent.size();
	}

	static void store(Transaction transaction, boolean exists, String counter, long node, long lastTaken, long liftedTo,
			long heartbeat) throws SQLException {
		transaction.update(exists
				? "UPDATE {receipt} SET last_taken = ?, lifted_to = ?, heartbeat_ms = ? WHERE counter_name = ? AND node_id = ?"
				: "INSERT INTO {receipt} (format_version, last_taken, lifted_to, heartbeat_ms, counter_name, node_id) "
						+ "VALUES (1, ?, ?, ?, ?, ?)",
				lastTaken, liftedTo, heartbeat, counter, node);
	}

	private record Receipt(long node, long lastTaken, long liftedTo) {
	}

}
