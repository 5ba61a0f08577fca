package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import dev.firn.id.incident.Incident;
import dev.firn.id.incident.Incident.Kind;
import dev.firn.id.internal.receipts.Beat;
import dev.firn.id.internal.receipts.Beat.Listed;
import dev.firn.id.internal.receipts.Beat.Sums;
import dev.firn.id.internal.receipts.Beat.Survey;
import dev.firn.id.internal.receipts.Lifts.Lift;
import dev.firn.id.internal.seal.SealReading;

import static dev.firn.id.jdbc.ReceiptTable.AFTER_COPY;
import static dev.firn.id.jdbc.ReceiptTable.AFTER_LOSS;
import static dev.firn.id.jdbc.ReceiptTable.KEPT_FOR_GOOD;

/**
 * One heartbeat's statements. Each node has a row of its own among the receipts, under a
 * name that no counter can have. The counters' table comes first in each query, as in a
 * fetch: a restore that locks it could otherwise deadlock with us.
 */
record BeatQueries(Transaction transaction, Beat beat) {

	static final String NODES = "{receipt} WHERE counter_name = '~node'";

	private static final String COUNTERS = """
			{block} b JOIN (SELECT counter_name, MAX(CASE WHEN node_id = ? THEN last_taken END) AS own,
			MAX(last_taken) AS highest, MAX(lifted_to) AS lifted FROM {receipt} GROUP BY counter_name) r
			ON r.counter_name = b.counter_name WHERE r.own IS NOT NULL""";

	private static final String IS_LIFT = "node_id IN (" + AFTER_LOSS + ", " + AFTER_COPY + ")";

	Survey run(SealQuery seal) throws SQLException {
		Summary summary = summary(seal);
		Map<String, Listed> counters = summary.sums().equals(this.beat.expected()) ? null : list(
				"SELECT b.counter_name, b.last_taken, r.own, r.highest, r.lifted FROM " + COUNTERS, this.beat.node());
		List<Incident> incidents = (summary.lifts() != this.beat.liftsSeen()) ? incidents() : List.of();
		if (summary.seal().isSettled()) {
			ReceiptTable.store(this.transaction, summary.hasBeat(), "~node", this.beat.node(), this.beat.serial(), 0,
					this.beat.now());
		}
		return new Survey(summary.seal(), true, counters, incidents, summary.lifts());
	}

	Survey runWithoutReceipts() throws SQLException {
		return new Survey(SealReading.NO_SIGNS, false, list("SELECT counter_name, last_taken, 0, 0, 0 FROM {block}"),
				List.of(), 0);
	}

	private Summary summary(SealQuery seal) throws SQLException {
		// With nothing to compare them with, the sums might only overflow.
		String sum = (this.beat.expected() != null) ? "SUM" : "MAX";
		String sql = """
				SELECT c.counters, c.receipts, c.lifts, o.beats, o.lifts%s
				FROM (SELECT COUNT(*) AS counters, %s(r.own) AS receipts, %2$s(r.lifted) AS lifts
				FROM %s AND b.last_taken >= r.highest) c,
				(SELECT COUNT(CASE WHEN counter_name = '~node' THEN 1 END) AS beats,
				SUM(CASE WHEN %s THEN heartbeat_ms - %s END) AS lifts FROM %s AND node_id = ? OR %4$s) o"""
			.formatted(seal.columns(), sum, COUNTERS, IS_LIFT, KEPT_FOR_GOOD, NODES);
		return this.transaction
			.query(sql,
					(row) -> new Summary(new Sums(row.getLong(1), row.getLong(2), row.getLong(3)), row.getLong(4) > 0,
							row.getLong(5), seal.read(row, 6)),
					this.beat.node(), this.beat.node())
			.get(0);
	}

	private Map<String, Listed> list(String sql, Object... arguments) throws SQLException {
		Map<String, Listed> counters = new HashMap<>();
		this.transaction
			.query(sql,
					(row) -> Map.entry(row.getString(1),
							new Listed(row.getLong(2), row.getLong(3), row.getLong(4), row.getLong(5))),
					arguments)
			.forEach((counter) -> counters.put(counter.getKey(), counter.getValue()));
		return counters;
	}

	private List<Incident> incidents() throws SQLException {
		return this.transaction.query(
				"SELECT counter_name, node_id, heartbeat_ms, last_taken, lifted_to FROM {receipt} WHERE lifted_to > 0 AND "
						+ IS_LIFT,
				(row) -> new Lift(row.getLong(3) - KEPT_FOR_GOOD, row.getLong(4), row.getLong(5)).asIncident(
						(row.getLong(2) == AFTER_COPY) ? Kind.STORE_COPIED : Kind.COUNTER_WENT_BACK, row.getString(1)));
	}

	private record Summary(Sums sums, boolean hasBeat, long lifts, SealReading seal) {
	}

}
