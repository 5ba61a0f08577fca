package dev.firn.id;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.NodeRecord;
import org.jspecify.annotations.Nullable;

/**
 * An operator's view of all the nodes in a namespace. Each method calls the ledger, and
 * throws {@link LedgerException} if that fails or takes too long.
 */
public final class Fleet {

	private final Settings settings;

	private final ClockGuard guard;

	private final IntPredicate isOwnNumber;

	/** Not the keeper's, so that a busy dashboard cannot crowd out renewals. */
	private final TimedLedger ledger;

	Fleet(Settings settings, ClockGuard guard, IntPredicate isOwnNumber) {
		this.settings = settings;
		this.guard = guard;
		this.isOwnNumber = isOwnNumber;
		this.ledger = new TimedLedger(settings);
	}

	/** Returns every number that has ever been claimed, in order. */
	public List<Member> members() {
		return snapshot().members();
	}

	/** Returns the {@link #members()}, with what else the same reading shows. */
	public Snapshot snapshot() {
		BothClocks now = now();
		List<NodeRecord> records = this.ledger.records()
			.stream()
			.sorted(Comparator.comparingInt(NodeRecord::number))
			.toList();
		return new Snapshot(Instant.ofEpochMilli(now.ledger()),
				records.stream().map((record) -> member(record, now)).toList(),
				records.stream()
					.filter(NodeRecord::released)
					.map(NodeRecord::number)
					.collect(Collectors.toUnmodifiableSet()));
	}

	/**
	 * Returns the time by the ledger's clock, which heartbeats are stamped with, or by
	 * this node's if the ledger has none.
	 */
	public Instant time() {
		return Instant.ofEpochMilli(now().ledger());
	}

	/**
	 * Frees a dead node's number, by lowering its ceiling to the ledger's time plus the
	 * largest tolerated skew. Freeing the number of a node that is alive but cut off can
	 * repeat ids.
	 * @param force whether to free the number of a holder with an unlimited runway, which
	 * sends no heartbeats
	 * @return the number's new state
	 * @throws IllegalArgumentException if the number has never been claimed
	 * @throws IllegalStateException if its holder is alive, or may be and {@code force}
	 * is not set
	 */
	public Member free(int number, boolean force) {
		BothClocks now = now();
		NodeRecord record = this.ledger.record(number)
			.orElseThrow(() -> new IllegalArgumentException("Node number " + number + " has never been claimed."));
		Member member = member(record, now);
		if (record.released()) {
			return member;
		}
		String held = "Node number " + number + " is held by " + now.holderOf(record);
		if (member.state() == State.ALIVE || this.isOwnNumber.test(number)) {
			throw new IllegalStateException(held + ", which is alive. Stop that node, and it frees the number itself.");
		}
		if (member.state() == State.UNLIMITED && !force) {
			throw new IllegalStateException(
					held + ", which sends no heartbeats. Make sure that it is dead, and then use force.");
		}
		NodeRecord freed = new NodeRecord(number, this.ledger.freshVersion(),
				Math.min(record.ceiling(), now.ledger() + this.settings.maxSkew()), record.holder(), record.zone(),
				record.heartbeat(), true);
		if (!this.ledger.compareAndSet(record.version(), freed)) {
			throw new IllegalStateException(held + ", and its record has just changed. Look at the fleet again.");
		}
		return member(freed, now);
	}

	private BothClocks now() {
		long now = this.guard.observe().trusted();
		return new BothClocks(now, this.ledger.time().orElse(now));
	}

	private Member member(NodeRecord record, BothClocks now) {
		return new Member(record.number(), ClaimMark.nameIn(record), record.zone(),
				Instant.ofEpochMilli(record.heartbeat()),
				(record.ceiling() != NodeRecord.UNLIMITED) ? Instant.ofEpochMilli(record.ceiling()) : null,
				state(record, now));
	}

	private State state(NodeRecord record, BothClocks now) {
		if (record.ceiling() == NodeRecord.UNLIMITED) {
			return State.UNLIMITED;
		}
		if (!record.released() && now.silenceOf(record) < Runway.SILENCE) {
			return State.ALIVE;
		}
		if (now.hasPassed(record, this.settings.maxSkew())) {
			return State.FREE;
		}
		return (record.released() || now.hasPassed(record, 0)) ? State.QUARANTINED : State.SILENT;
	}

	/**
	 * The fleet at one moment.
	 *
	 * @param time that moment, as {@link Fleet#time()} gives it
	 * @param members every number that has ever been claimed, in order
	 * @param released the numbers that were given back or freed. Any other whose grant
	 * has ended had a holder that died or is cut off
	 */
	public record Snapshot(Instant time, List<Member> members, Set<Integer> released) {
	}

	/**
	 * One node number and its present or last holder.
	 *
	 * @param number the node number
	 * @param holder the holder's name, which is free text
	 * @param zone the holder's zone, if it has one
	 * @param heartbeat when the holder last wrote to the ledger
	 * @param ceiling when its grant ends, or null if its runway is unlimited
	 * @param state what that means for the number
	 */
	public record Member(int number, String holder, @Nullable String zone, Instant heartbeat, @Nullable Instant ceiling,
			State state) {
	}

	/** The state of a node number. */
	public enum State {

		/** Its holder has sent a heartbeat in the last 30 seconds. */
		ALIVE,

		/** Its holder is dead or cut off, and may issue ids until the ceiling. */
		SILENT,

		/**
		 * Its holder sends no heartbeats, and keeps it until it stops cleanly or an
		 * operator frees it.
		 */
		UNLIMITED,

		/**
		 * Released or expired a short while ago, and handed out only if no other number
		 * is free.
		 */
		QUARANTINED,

		/** Free to be claimed. */
		FREE

	}

}
