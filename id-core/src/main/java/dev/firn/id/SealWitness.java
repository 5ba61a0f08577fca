package dev.firn.id;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;

import dev.firn.id.Tenure.Finding;
import dev.firn.id.incident.Incident.Kind;
import dev.firn.id.incident.Incidents;
import dev.firn.id.internal.seal.SealKeeper;
import dev.firn.id.internal.seal.SealKeeper.Standing;
import dev.firn.id.internal.seal.SealStore;
import dev.firn.id.ledger.NodeRecord;
import org.jspecify.annotations.Nullable;

/**
 * Inspects the ledger's seal for one node. After a promotion it testifies whether that
 * node's writes survived, which tells a switchover from a recovery to an earlier time.
 * Thread-safe.
 */
final class SealWitness {

	private final Settings settings;

	private final Incidents incidents;

	private final Supplier<@Nullable Tenure> confirmed;

	private final @Nullable SealKeeper keeper;

	private volatile @Nullable Memory memory;

	/**
	 * @param confirmed gives the node's latest confirmed write, unless that is known to
	 * be lost
	 */
	SealWitness(Settings settings, Incidents incidents, Supplier<@Nullable Tenure> confirmed) {
		this.settings = settings;
		this.incidents = incidents;
		this.confirmed = confirmed;
		this.keeper = (settings.ledger() instanceof SealStore store) ? new SealKeeper(store, settings.host()) : null;
	}

	/**
	 * Returns when the ledger was last found to be a copy, 0 if never, or nothing while a
	 * promotion is left to other nodes.
	 */
	OptionalLong inspect(TimedLedger ledger) {
		SealKeeper seal = this.keeper;
		if (seal == null) {
			return OptionalLong.of(0);
		}
		// Noted before the reading, so that both date from before any later promotion.
		long losses = losses();
		Tenure held = this.confirmed.get();
		OptionalLong copiedAt = ledger.call(() -> seal.inspect(this::standing));
		if (copiedAt.isPresent()) {
			remember(held, losses);
		}
		return copiedAt;
	}

	/**
	 * Notes that the seal was in order as of the write that has just been confirmed.
	 * @return false after a new loss, which may have been found later than that
	 */
	boolean noteInOrder() {
		Memory before = this.memory;
		long losses = losses();
		if (losses != ((before != null) ? before.losses() : 0)) {
			return false;
		}
		remember(this.confirmed.get(), losses);
		return true;
	}

	private void remember(@Nullable Tenure held, long losses) {
		// With no heartbeats, the last write is too old to show that nothing was lost.
		boolean canTestify = !this.settings.runway().isUnlimited();
		this.memory = (held != null && canTestify) ? new Memory(held.claim(), losses) : null;
	}

	private Standing standing() {
		Memory before = this.memory;
		if (before == null) {
			return Standing.NEWCOMER;
		}
		Tenure held = this.confirmed.get();
		Standing byRecord = (held != null && held.claim().equals(before.claim())) ? byRecord(held) : Standing.NEWCOMER;
		// Counted after the reading: a heartbeat reports a loss before it mends the
		// record.
		return (losses() > before.losses()) ? Standing.LOST : byRecord;
	}

	private Standing byRecord(Tenure held) {
		NodeRecord found = this.settings.ledger().record(this.settings.namespace(), held.claim().number()).orElse(null);
		if (found != null && held.isContinuedBy(found)) {
			return Standing.SURVIVED;
		}
		return (held.explain(found, List.of()) == Finding.WENT_BACK) ? Standing.LOST : Standing.NEWCOMER;
	}

	private long losses() {
		return this.incidents.count(Kind.LEDGER_WENT_BACK) + this.incidents.count(Kind.NUMBER_SHARED);
	}

	/** The node's claim, and the losses it had found, when the seal was last in order. */
	private record Memory(Claim claim, long losses) {
	}

}
