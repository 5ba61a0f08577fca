package dev.firn.id.internal.receipts;

import dev.firn.id.internal.seal.SealStore;

/** What a heartbeat needs of one database of a {@link ReceiptStore}. */
public interface BeatStore {

	Beat.Survey beat(Beat beat);

	/** Returns the serial of the node's latest beat that the database has, or 0. */
	long lastBeat(long node);

	SealStore seal();

}
