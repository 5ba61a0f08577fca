package dev.firn.id;

import java.util.Collection;

import dev.firn.id.ledger.NodeRecord;
import org.jspecify.annotations.Nullable;

/**
 * A grant, and the latest write that the ledger confirmed for it. With that in mind, a
 * node can say what any other record of its number means.
 */
record Tenure(Settings settings, Grant grant, Claim.Write confirmed) {

	Claim claim() {
		return this.confirmed.claim();
	}

	NodeRecord record() {
		return this.confirmed.record();
	}

	/** Ends the grant, and returns the ceiling for its release. */
	long end(BothClocks now) {
		long last = this.grant.end();
		// With no record to take it from, the floor was only the clock's reading.
		boolean falseFloor = last == this.grant.floor() && claim().replaced() == null
				&& claim().floor() > now.node() + this.settings.tolerance();
		return falseFloor ? now.node() - 1 : last;
	}

	/**
	 * Says what it means that the ledger holds this record, or none.
	 * @param sent the writes since the confirmed one, any of which may have been applied
	 */
	Finding explain(@Nullable NodeRecord found, Collection<Claim.Write> sent) {
		if (found == null) {
			return Finding.WENT_BACK;
		}
		if (this.confirmed.isStoredAs(found) || sent.stream().anyMatch((write) -> write.isStoredAs(found))) {
			return Finding.OURS;
		}
		ClaimMark mark = ClaimMark.of(found);
		if (mark != null && mark.nonce() == claim().nonce()) {
			return explainOwnClaim(found, mark);
		}
		if (sent.stream().map(Claim.Write::record).anyMatch((it) -> it.released() && mayFollow(it, mark))) {
			return Finding.FREED;
		}
		// Whoever wrote this was granted nothing that we were.
		if (found.ceiling() <= claim().floor()) {
			return Finding.WENT_BACK;
		}
		if (mark == null) {
			return explainUnmarked(found);
		}
		return isEarlier(found, mark) ? Finding.WENT_BACK : Finding.TAKEN;
	}

	/** Tells whether a record is the confirmed write, or a later one under this claim. */
	boolean isContinuedBy(NodeRecord found) {
		ClaimMark mark = ClaimMark.of(found);
		return mark != null && mark.nonce() == claim().nonce()
				&& (mark.serial() >= this.confirmed.serial() || mark.serial() == ClaimMark.RELEASE);
	}

	private static boolean mayFollow(NodeRecord release, @Nullable ClaimMark mark) {
		return mark == null || mark.floor() >= release.ceiling();
	}

	/** Only an operator or a clone of this process writes under our mark. */
	private Finding explainOwnClaim(NodeRecord found, ClaimMark mark) {
		if (found.released()) {
			return (mark.serial() == ClaimMark.RELEASE) ? Finding.TAKEN : Finding.FREED;
		}
		return (mark.serial() < this.confirmed.serial()) ? Finding.WENT_BACK : Finding.TAKEN;
	}

	/**
	 * In a ledger that loses nothing, every later claim starts at our ceiling or above.
	 * So the heartbeat, which comes from a clock, decides only after a loss.
	 */
	private boolean isEarlier(NodeRecord found, ClaimMark mark) {
		NodeRecord replaced = claim().replaced();
		ClaimMark before = (replaced != null) ? ClaimMark.of(replaced) : null;
		boolean sawItsRelease = before != null && before.nonce() == mark.nonce()
				&& before.serial() == ClaimMark.RELEASE;
		return mark.floor() < record().ceiling() && (sawItsRelease || found.heartbeat() < claim().madeAt());
	}

	/**
	 * A reservation, an operator or an old dump wrote this, and gave no floor. The writer
	 * of a reservation sends no heartbeats, so it would never learn of a rewrite.
	 */
	private Finding explainUnmarked(NodeRecord found) {
		if (found.released()) {
			return Finding.FREED;
		}
		if (found.ceiling() == NodeRecord.UNLIMITED) {
			return Finding.TAKEN;
		}
		return (found.ceiling() <= record().ceiling()) ? Finding.WENT_BACK : Finding.TAKEN;
	}

	/**
	 * Returns the millisecond above which another process may have stamped with our
	 * number, now that a record shows it {@link Finding#TAKEN}.
	 */
	long sharedAbove(NodeRecord found) {
		long floor = floorOf(found);
		if (!wasTakenAfterALoss(found) && this.grant.end() <= floor) {
			return floor;
		}
		// The record shows only the latest claim. Any that came and went before it was
		// made after our last heartbeat.
		return Math.min(floor, record().heartbeat() - this.settings.maxSkew());
	}

	/**
	 * A claim starts below our ceiling only if the ledger forgot it, or if an operator
	 * freed the number, which needs us silent.
	 */
	boolean wasTakenAfterALoss(NodeRecord found) {
		return floorOf(found) < record().ceiling() && silenceBefore(found) < Runway.SILENCE;
	}

	/**
	 * A reservation has no mark, and is taken to have waited for our ceiling if it can
	 * have.
	 */
	private long floorOf(NodeRecord found) {
		ClaimMark mark = ClaimMark.of(found);
		if (mark != null) {
			return mark.floor();
		}
		boolean tooSoon = found.heartbeat() < record().ceiling() - this.settings.maxSkew()
				|| silenceBefore(found) < this.settings.runway().silence();
		return tooSoon ? Math.min(found.heartbeat(), record().ceiling()) : record().ceiling();
	}

	private long silenceBefore(NodeRecord found) {
		return found.heartbeat() - record().heartbeat();
	}

	/** What became of this node's record. */
	enum Finding {

		/** It is the confirmed write or a later one of ours. Write on. */
		OURS,

		/** It is gone, or older than the confirmed write. Rewrite it in place. */
		WENT_BACK,

		/** The number has been given back. Stop, and claim again. */
		FREED,

		/** It is a later claim's, or a clone's. Stop, move, and report any overlap. */
		TAKEN

	}

}
