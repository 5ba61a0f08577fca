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
			// A store that is down may hold the fleet, and a database in memory cannot.
			return rest.stream()
				.filter((other) -> this.stores.isDown(other) && !isDurable.test(first))
				.findFirst()
				.orElse(first);
		}
		List<NodeRecord> ofFirst = read(List.of(first)).get(first);
		List<NodeRecord> known = Objects.requireNonNullElse(ofFirst, List.of());
		PossibleLedger chosen = first;
		// A store that is down may hold the fleet, so only live nodes elsewhere outweigh
		// it.
		Use strongest = (ofFirst == null) ? new Use(false, Long.MAX_VALUE, true)
				: isDurable.test(first) ? Use.of(ofFirst) : new Use(false, Long.MIN_VALUE, false);
		for (Map.Entry<PossibleLedger, List<NodeRecord>> other : others.entrySet()) {
			Use use = Use.of(PossibleLedger.newsTo(known, other.getValue()));
			if (use.outweighs(strongest)) {
				strongest = use;
				chosen = other.getKey();
			}
		}
		return chosen;
	}

	private Map<PossibleLedger, List<NodeRecord>> read(List<PossibleLedger> ledgers) {
		return this.stores.ask(ledgers, (ledger) -> ledger.records().apply(this.namespace));
	}

	/** What speaks for a store. */
	private record Use(boolean live, long lastHeard, boolean durable) {

		static Use of(List<NodeRecord> records) {
			return new Use(records.stream().anyMatch(PossibleLedger::mayBeIssuing),
					records.stream().mapToLong(NodeRecord::heartbeat).max().orElse(Long.MIN_VALUE), true);
		}

		/** Of two that are in use the order decides, so that all new nodes agree. */
		boolean outweighs(Use other) {
			return !other.durable || (!other.live && (this.live || this.lastHeard > other.lastHeard));
		}

	}

}
