package dev.firn.id;

import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.NodeRecord;

/**
 * The time by the node's clock and by the ledger's, which is the node's again if the
 * ledger has none.
 */
record BothClocks(long node, long ledger) {

	/**
	 * Tells whether a record's ceiling has passed by both clocks, and then the margin
	 * too.
	 */
	boolean hasPassed(NodeRecord record, long margin) {
		return record.ceiling() < Math.min(this.node, this.ledger) - margin;
	}

	/** Tells whether the holder still runs, which a backfill's ceiling does not show. */
	boolean hearsFrom(NodeRecord record, Runway runway) {
		return !record.released() && Math.abs(this.ledger - record.heartbeat()) < runway.silence();
	}

	long silenceOf(NodeRecord record) {
		return Math.max(this.ledger - record.heartbeat(), 0);
	}

	String holderOf(NodeRecord record) {
		return Text.printable(ClaimMark.nameIn(record)) + " (heartbeat " + Text.span(silenceOf(record)) + " ago)";
	}

}
