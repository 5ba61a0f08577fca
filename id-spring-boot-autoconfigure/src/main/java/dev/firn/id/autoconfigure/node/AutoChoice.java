package dev.firn.id.autoconfigure.node;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

import dev.firn.id.autoconfigure.database.OtherStores;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;

/**
 * Chooses among several stores for {@code auto}. A dependency that someone adds must not
 * move new nodes away from their fleet, so the records decide before the order does.
 */
record AutoChoice(OtherStores stores, Namespace namespace) {

	/**
	 * @param candidates in the order of preference
	 * @param isDurable tells whether a candidate outlasts this process
	 */
	PossibleLedger among(List<PossibleLedger> candidates, Predicate<PossibleLedger> isDurable) {
		PossibleLedger first = candidates.get(0);
		List<PossibleLedger> rest = candidates.subList(1, candidates.size());
		Map<PossibleLedger, List<NodeRecord>> others = read(rest);
		others.keySet().removeIf(isDurable.negate());
		if (others.isEmpty()) {
			// Rather a store that is down, which may have the other nodes' records, than
			// a database in memory, which cannot.
			return rest.stream()
				.filter((other) -> this.stores.isDown(other) && !isDurable.test(first))
				.findFirst()
				.orElse(first);
		}
		List<NodeRecord> ofFirst = read(List.of(first)).get(first);
		List<NodeRecord> known = Objects.requireNonNullElse(ofFirst, List.of());
		PossibleLedger chosen = first;
		// If the first store is down, the other nodes may still be using it, so another
		// wins only if it has live nodes.
		Activity strongest = (ofFirst == null) ? new Activity(false, Long.MAX_VALUE, true)
				: isDurable.test(first) ? Activity.of(ofFirst) : new Activity(false, Long.MIN_VALUE, false);
		for (Map.Entry<PossibleLedger, List<NodeRecord>> other : others.entrySet()) {
			Activity activity = Activity.of(PossibleLedger.newsTo(known, other.getValue()));
			if (activity.outweighs(strongest)) {
				strongest = activity;
				chosen = other.getKey();
			}
		}
		return chosen;
	}

	private Map<PossibleLedger, List<NodeRecord>> read(List<PossibleLedger> ledgers) {
		return this.stores.ask(ledgers, (ledger) -> ledger.records().apply(this.namespace));
	}

	/** What a store's records show of nodes using it. */
	private record Activity(boolean live, long lastHeard, boolean durable) {

		static Activity of(List<NodeRecord> records) {
			return new Activity(records.stream().anyMatch(PossibleLedger::mayBeIssuing),
					records.stream().mapToLong(NodeRecord::heartbeat).max().orElse(Long.MIN_VALUE), true);
		}

		/**
		 * If both have live nodes, the earlier candidate wins, so that all new nodes
		 * agree.
		 */
		boolean outweighs(Activity other) {
			return !other.durable || (!other.live && (this.live || this.lastHeard > other.lastHeard));
		}

	}

}
