package dev.firn.id.internal.store;

import java.util.Collection;

import dev.firn.id.internal.seal.SealReading;
import dev.firn.id.ledger.NodeRecord;
import org.jspecify.annotations.Nullable;

/**
 * What a node would otherwise ask a ledger in several calls, from one query.
 *
 * @param time the ledger's clock, in Unix milliseconds
 * @param incidents the {@link #digestOf digest} of the stored incidents
 * @param layout the namespace's, or null if it was not read or is not plainly there
 */
public record Glance(long time, SealReading seal, long incidents, @Nullable String layout) {

	/** Small enough that a sum of a few thousand remainders fits a long. */
	public static final long MODULUS = 1_000_000_000_000_037L;

	/** Versions are random, so any write changes this. */
	public static long digestOf(Collection<NodeRecord> records) {
		return records.stream().mapToLong((record) -> record.version() % MODULUS).sum();
	}

}
