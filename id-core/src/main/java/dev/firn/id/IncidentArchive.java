package dev.firn.id;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

import dev.firn.id.incident.Incident;
import dev.firn.id.incident.Incident.Kind;
import dev.firn.id.internal.IncidentLog;
import dev.firn.id.internal.store.Glance;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.NodeRecord;

/**
 * Keeps a namespace's latest incidents in its ledger, in 20 numbered slots. A node shows
 * what it reads there, and writes what it knows and misses there. So an incident outlives
 * its finder, and running nodes put it back after a restore.
 * <p>
 * Thread-safe. Each method that calls the ledger throws {@link LedgerException} if that
 * fails.
 */
final class IncidentArchive {

	/** After this many lost races, the rest waits for the next heartbeat. */
	private static final int ROUNDS = 5;

	private final TimedLedger ledger;

	private final IncidentLog log;

	private volatile List<Incident> saved = List.of();

	private volatile Map<Integer, NodeRecord> savedIn = Map.of();

	IncidentArchive(Settings settings, IncidentLog log) {
		this.ledger = new TimedLedger(settings, StoredIncident.namespaceFor(settings.namespace()));
		this.log = log;
	}

	/** Shows the stored incidents, and then stores the known ones that are missing. */
	void exchange() {
		if (!hasUnsaved() && this.ledger.cacheShows(this.savedIn.values())) {
			return;
		}
		for (int round = 0; round < ROUNDS; round++) {
			Map<Integer, NodeRecord> slots = read();
			List<Incident> known = this.log.latest();
			// Nearly always, nothing has changed on either side.
			if ((known.equals(this.saved) && slots.equals(this.savedIn)) || storeAll(known, slots)) {
				this.saved = known;
				this.savedIn = slots;
				return;
			}
		}
		throw new LedgerException("The ledger refused " + ROUNDS + " writes in a row.");
	}

	private boolean storeAll(List<Incident> oldestFirst, Map<Integer, NodeRecord> slots) {
		// Newest first, so that none is written only to be replaced.
		for (int i = oldestFirst.size() - 1; i >= 0; i--) {
			Incident incident = oldestFirst.get(i);
			OptionalInt slot = slotFor(incident, slots);
			if (slot.isPresent() && !write(incident, slot.getAsInt(), slots)) {
				return false;
			}
		}
		return true;
	}

	/**
	 * Shows an incident that every node finds, and has only the one that stores it report
	 * it.
	 */
	void reportOnce(Incident incident, Runnable report) {
		this.log.remember(List.of(incident));
		Map<Integer, NodeRecord> slots = read();
		OptionalInt slot = slotFor(incident, slots);
		boolean mayBeFirst = slot.isPresent();
		try {
			mayBeFirst = mayBeFirst && write(incident, slot.getAsInt(), slots);
		}
		finally {
			// A write with no reply may have been applied, and then nobody else reports.
			if (mayBeFirst) {
				report.run();
			}
		}
	}

	/** Reads whether the ledger has ever lost writes, in words that we know or not. */
	boolean tellsOfALoss() {
		return read().keySet().stream().anyMatch((slot) -> slot < Shelf.COUNTERS.first);
	}

	/** Tells whether an exchange would do nothing, given the digest of the slots. */
	boolean matches(long digest) {
		return !hasUnsaved() && Glance.digestOf(this.savedIn.values()) == digest;
	}

	boolean hasUnsaved() {
		return !this.saved.equals(this.log.latest());
	}

	private Map<Integer, NodeRecord> read() {
		List<NodeRecord> records = this.ledger.records();
		Map<Integer, NodeRecord> slots = new HashMap<>();
		records.forEach((record) -> slots.put(record.number(), record));
		if (!slots.equals(this.savedIn)) {
			this.log.remember(records.stream().map(StoredIncident::in).flatMap(Optional::stream).toList());
		}
		return slots;
	}

	/** Returns none if it is stored, or is older than all on a full shelf. */
	private static OptionalInt slotFor(Incident incident, Map<Integer, NodeRecord> slots) {
		NodeRecord wanted = StoredIncident.toRecord(incident, 0, NodeRecord.ABSENT);
		Shelf shelf = Shelf.of(incident);
		List<NodeRecord> taken = slots.values().stream().filter(shelf::holds).toList();
		if (taken.stream()
			.filter((record) -> record.heartbeat() == wanted.heartbeat())
			.map(StoredIncident::in)
			.anyMatch(StoredIncident.in(wanted)::equals)) {
			return OptionalInt.empty();
		}
		IntStream free = IntStream.rangeClosed(shelf.first, shelf.last).filter((slot) -> !slots.containsKey(slot));
		IntStream older = taken.stream()
			.filter((record) -> record.heartbeat() < wanted.heartbeat())
			.sorted(Comparator.comparingLong(NodeRecord::heartbeat))
			.mapToInt(NodeRecord::number);
		return IntStream.concat(free, older).findFirst();
	}

	private boolean write(Incident incident, int slot, Map<Integer, NodeRecord> slots) {
		NodeRecord next = StoredIncident.toRecord(incident, slot, this.ledger.freshVersion());
		NodeRecord old = slots.put(slot, next);
		return this.ledger.compareAndSet((old != null) ? old.version() : NodeRecord.ABSENT, next);
	}

	/**
	 * One restore gives an incident for each node and each counter. Slots of their own
	 * keep those from pushing out the rare ones.
	 */
	private enum Shelf {

		COPY(0, 0), LOSSES(1, 3), SHARED_NUMBERS(4, 11), COUNTERS(12, 19);

		private final int first;

		private final int last;

		Shelf(int first, int last) {
			this.first = first;
			this.last = last;
		}

		static Shelf of(Incident incident) {
			if (incident.counter() != null) {
				return COUNTERS;
			}
			if (incident.kind() == Kind.STORE_COPIED) {
				return COPY;
			}
			return (incident.kind() == Kind.NUMBER_SHARED) ? SHARED_NUMBERS : LOSSES;
		}

		boolean holds(NodeRecord record) {
			return record.number() >= this.first && record.number() <= this.last;
		}

	}

}
