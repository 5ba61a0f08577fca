package dev.firn.id.internal.seal;

import java.util.OptionalLong;
import java.util.function.Supplier;

import dev.firn.id.internal.host.Host;
import dev.firn.id.internal.seal.Signs.Change;
import dev.firn.id.ledger.LedgerException;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a store is a copy, and records that in its seal, once for all nodes.
 * <p>
 * Most copies show in the server's signs alone. A promotion does not tell a planned
 * switchover from a recovery to an earlier time, so there it takes a node that was
 * running before, and whose last write survived. Thread-safe.
 */
public final class SealKeeper {

	/** How long a newcomer leaves a promotion to running nodes: three heartbeats. */
	public static final long WAIT = 30_000;

	/** A node that was heard within this time may still run. It allows for skew. */
	public static final long RECENTLY = 600_000;

	/** A write is followed by a reading, and rivals may write first. */
	private static final int ROUNDS = 5;

	private final SealStore store;

	private final Host host;

	private volatile @Nullable OpenPromotion wait;

	public SealKeeper(SealStore store, Host host) {
		this.store = store;
		this.host = host;
	}

	/**
	 * Reads the seal, and writes it if it is missing or out of date. It takes one reading
	 * unless it is.
	 * @param standing is asked only once a promotion has been seen
	 * @return when the store was last found to be a copy, 0 if never, or nothing while a
	 * promotion is left to running nodes, which is for {@link #WAIT} at most
	 */
	public OptionalLong inspect(Supplier<Standing> standing) {
		for (int round = 0; round < ROUNDS; round++) {
			SealReading reading = this.store.readSeal();
			Signs signs = reading.signs();
			if (signs == null || reading.isSettled()) {
				this.wait = null;
				return OptionalLong.of(reading.copiedAt());
			}
			Seal seal = reading.seal();
			Seal next = (seal != null) ? after(seal, signs, reading.rewritten(), standing) : first(signs);
			if (next == null) {
				return OptionalLong.empty();
			}
			this.store.replaceSeal(seal, next);
		}
		throw new LedgerException("The store's seal keeps changing. Do its connections lead to different servers?");
	}

	/**
	 * A store with no seal is new, or its operator knows it to be whole. But its tables
	 * may also be new because a dump from before them was restored.
	 */
	private @Nullable Seal first(Signs signs) {
		SealStore neighbour = this.store.neighbour();
		SealReading beside = (neighbour != null) ? neighbour.readSeal() : SealReading.NO_SIGNS;
		return switch (changeIn(beside)) {
			case NONE -> new Seal(signs, beside.copiedAt());
			case COPY -> copy(signs, beside.copiedAt());
			case PROMOTION -> isLeftToOthers(signs, neighbour) ? null : copy(signs, beside.copiedAt());
		};
	}

	private @Nullable Seal after(Seal seal, Signs signs, boolean rewritten, Supplier<Standing> standing) {
		return switch (signs.since(seal.signs(), rewritten)) {
			case NONE -> whole(signs, seal);
			case COPY -> copy(signs, seal.copiedAt());
			case PROMOTION -> afterPromotion(seal, signs, standing.get());
		};
	}

	private @Nullable Seal afterPromotion(Seal seal, Signs signs, Standing standing) {
		SealStore neighbour = this.store.neighbour();
		if (standing == Standing.NEWCOMER && isLeftToOthers(signs, neighbour)) {
			return null;
		}
		boolean whole = standing == Standing.SURVIVED;
		if (neighbour != null) {
			tell(neighbour, whole, seal.signs().primary());
		}
		return whole ? whole(signs, seal) : copy(signs, seal.copiedAt());
	}

	/**
	 * Nobody may be using the neighbour just now, and its next user would take a planned
	 * switchover for a copy. This node cannot speak for an earlier promotion.
	 */
	private void tell(SealStore neighbour, boolean whole, long formerPrimary) {
		SealReading reading = neighbour.readSeal();
		Signs signs = reading.signs();
		Seal seal = reading.seal();
		if (signs != null && seal != null && changeIn(reading) == Change.PROMOTION
				&& seal.signs().primary() == formerPrimary) {
			neighbour.replaceSeal(seal, whole ? whole(signs, seal) : copy(signs, seal.copiedAt()));
		}
	}

	private boolean isLeftToOthers(Signs signs, @Nullable SealStore neighbour) {
		OpenPromotion begun = this.wait;
		if (begun == null || begun.primary() != signs.primary()) {
			long heard = Math.max(this.store.lastHeard(), (neighbour != null) ? neighbour.lastHeard() : 0);
			if (heard < this.host.millis() - RECENTLY) {
				return false;
			}
			begun = new OpenPromotion(signs.primary(), this.host.monotonicMillis());
			this.wait = begun;
		}
		return this.host.monotonicMillis() - begun.since() < WAIT;
	}

	private static Change changeIn(SealReading reading) {
		Signs signs = reading.signs();
		Seal seal = reading.seal();
		return (signs != null && seal != null) ? signs.since(seal.signs(), reading.rewritten()) : Change.NONE;
	}

	private static Seal whole(Signs signs, Seal before) {
		return new Seal(signs.over(before.signs()), before.copiedAt());
	}

	private Seal copy(Signs signs, long copiedBefore) {
		return new Seal(signs, Math.max(this.host.millis(), copiedBefore + 1));
	}

	/** What this node can say of a promotion, from a reading made after it was seen. */
	public enum Standing {

		/** It has no write that is known to have been confirmed before the promotion. */
		NEWCOMER,

		/** The store still has the last such write. */
		SURVIVED,

		/** The store has lost it, whether or not it has been written again since. */
		LOST

	}

	private record OpenPromotion(long primary, long since) {
	}

}
