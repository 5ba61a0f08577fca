package dev.firn.id.internal.receipts;

/**
 * A store of counters that also keeps, for each node, a receipt of how far it has seen a
 * counter go. It holds no policy: the node decides what to write. It may consist of
 * several databases, each known by its offset.
 */
public interface ReceiptStore {

	/**
	 * In one durable transaction, with the counter locked: reads, lets the visit decide,
	 * and stores the counter, the node's receipt and any new lift. A call that throws may
	 * have stored them.
	 */
	Visit.Entry visit(Visit visit);

	BeatStore beats(int offset);

	/** Returns the counter's highest value in any of the databases. All must answer. */
	long highest(String counter);

}
