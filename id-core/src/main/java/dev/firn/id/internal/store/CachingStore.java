package dev.firn.id.internal.store;

import java.util.List;

import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;

/** A ledger whose store lists records far more cheaply from a cache that may lag. */
public interface CachingStore {

	/** Good for noticing news, and for no decision: the latest writes may be missing. */
	List<NodeRecord> cachedRecords(Namespace namespace);

}
