package dev.firn.id.internal.receipts;

import java.util.List;
import java.util.Map;

import dev.firn.id.incident.Incident;
import dev.firn.id.internal.seal.SealReading;
import org.jspecify.annotations.Nullable;

/**
 * One node's heartbeat on one database, for all its counters at once. It locks no
 * counter, and changes none.
 *
 * @param serial counts this node's beats. It is stored only while the database matches
 * its seal, so a beat that survives a failover was written before it.
 * @param now the node's wall clock, or {@link #STOPPED} in its last beat
 * @param expected what the node's counters add up to if all is well; null to list them
 * @param liftsSeen the last {@link Survey#liftsSeen()}, or 0
 */
public record Beat(long node, long serial, long now, @Nullable Sums expected, long liftsSeen) {

	public static final long STOPPED = 0;

	/**
	 * Sums over the counters for which a node has a receipt, and whose row is as high as
	 * every receipt. Receipts only rise, so a loss cannot leave the sums as they were.
	 */
	public record Sums(long counters, long receipts, long lifts) {
	}

	/** What the database holds of one counter, as in {@link Visit.Receipts}. */
	public record Listed(long lastTaken, long own, long highest, long liftedTo) {
	}

	/**
	 * What a beat found.
	 *
	 * @param keepsReceipts if not, the counters are always listed
	 * @param counters by name, or null if they add up as expected
	 * @param incidents the stored ones, or none if they have not changed
	 * @param liftsSeen a value that changes whenever the stored incidents do
	 */
	public record Survey(SealReading seal, boolean keepsReceipts, @Nullable Map<String, Listed> counters,
			List<Incident> incidents, long liftsSeen) {
	}

}
