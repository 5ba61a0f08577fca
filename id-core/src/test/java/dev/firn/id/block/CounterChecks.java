package dev.firn.id.block;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

import dev.firn.id.Count;
import dev.firn.id.Totals;
import dev.firn.id.incident.Incident;
import dev.firn.id.internal.IncidentLog;
import dev.firn.id.internal.receipts.Visit;

/**
 * Judges a history of counters from outside: it sees the databases, what they confirmed,
 * the numbers that callers got and the incidents.
 */
final class CounterChecks {

	private final Totals totals;

	private final CopyChecks copies;

	private final long leap;

	private final boolean duplicatesArePossible;

	private final List<Life> lives = new ArrayList<>();

	/** When each number that was issued had first been taken from its database. */
	private final Map<Long, Long> takenAt = new HashMap<>();

	private final List<Duplicate> duplicates = new ArrayList<>();

	private final List<Witness> witnesses = new ArrayList<>();

	private final Set<Incident> incidents = new HashSet<>();

	private boolean hasForgotten;

	private long time;

	private long highestIssued;

	CounterChecks(Totals totals, long leap, boolean duplicatesArePossible, CopyChecks copies) {
		this.copies = copies;
		this.totals = totals;
		this.leap = leap;
		this.duplicatesArePossible = duplicatesArePossible;
	}

	/** Orders events. */
	long now() {
		return ++this.time;
	}

	Life newLife() {
		Life life = new Life();
		this.lives.add(life);
		return life;
	}

	void confirmed(Life life, long run, SimulatedDatabase database, Visit.Entry entry, long committed) {
		Block block = new Block(entry.first(), database.residue.step(), entry.count());
		life.blocks.add(new Taken(block, run, committed));
		if (run != life.run) {
			return;
		}
		life.seen.put(database, entry.lastTaken());
		life.liftSeen = Math.max(life.liftSeen, entry.liftedTo());
		for (Witness witness : this.witnesses) {
			if (witness.life == life && witness.database == database && witness.open && witness.time < committed) {
				witness.looked();
				life.leapt &= entry.lastTaken() >= witness.seen + this.leap;
			}
		}
	}

	void forgot(SimulatedDatabase database) {
		this.totals.add(Count.COUNTER_LOSSES, 1);
		this.hasForgotten = true;
		for (Life life : this.lives) {
			long seen = life.seen.getOrDefault(database, 0L);
			if (seen > database.known()) {
				this.witnesses.add(new Witness(life, database, database.known(), seen, now()));
			}
		}
	}

	/** Nobody was there to say that a promotion lost nothing. */
	void mayRaiseAnAlarm() {
		this.hasForgotten = true;
	}

	long highestIssued() {
		return this.highestIssued;
	}

	void shows(Life life, List<Incident> latest) {
		require(latest.size() == IncidentLog.KEPT
				|| life.seen.keySet().stream().allMatch((database) -> latest.containsAll(database.incidents())),
				"a node does not show an incident that its database has on record");
	}

	/** A missing receipt proves nothing to a node that is silent until a pruning. */
	void pruned(SimulatedDatabase database) {
		this.witnesses.stream().filter((it) -> it.database == database).forEach((it) -> it.open = false);
	}

	/** A node has had a heartbeat's time, or a close, with no fault in its way. */
	void couldHaveLooked(Life life, long since) {
		for (Witness witness : this.witnesses) {
			require(witness.life != life || !witness.open || witness.time > since,
					"a node did not look at a counter that had gone back");
		}
	}

	void closed(Life life) {
		this.witnesses.stream().filter((it) -> it.life == life).forEach((it) -> it.open = false);
		life.run++;
		life.seen.clear();
	}

	void reported(Life life, List<Incident> latest) {
		require(latest.isEmpty() || this.hasForgotten, "a false alarm was raised for a counter");
		require(life.leapt, "a counter was not lifted by its leap");
		if (!latest.equals(life.shown)) {
			this.incidents.addAll(latest);
			life.shown = latest;
		}
		life.liftActedOn = life.liftSeen;
	}

	void issued(Life life, long runAtCall, long mustExceed, long number) {
		require(number > mustExceed, "a node issued a number below its last one, or below a lift that it knew of");
		long taken = life.blocks.stream()
			.filter((it) -> it.run() >= runAtCall && it.block().first() <= number && number <= it.block().last())
			// After a loss, a call from before a restart and one from after it can get
			// one number.
			.min(Comparator.comparing((it) -> Objects.equals(this.takenAt.get(number), it.time())))
			.orElseThrow(() -> new AssertionError("a number was not confirmed to its node since it started"))
			.time();
		Long before = this.takenAt.putIfAbsent(number, taken);
		if (before != null) {
			require(this.duplicatesArePossible, "a counter's number was repeated");
			this.duplicates.add(new Duplicate(number, Math.min(before, taken), Math.max(before, taken)));
		}
		this.highestIssued = Math.max(this.highestIssued, number);
		life.largest = Math.max(life.largest, number);
		this.totals.id(Count.COUNTER_NUMBERS, number);
	}

	void judge() {
		for (Duplicate duplicate : this.duplicates) {
			boolean covered = this.incidents.stream()
				.anyMatch((it) -> it.fromId() <= duplicate.number() && duplicate.number() <= it.toId());
			require(covered || this.witnesses.stream().noneMatch((it) -> it.couldTell(duplicate)),
					"a counter's duplicate lies outside the reported ranges");
			Count listed = this.copies.caseOf(duplicate.number(), duplicate.firstTaken(), duplicate.takenAgain());
			this.totals.add(covered ? Count.DUPLICATE_NUMBERS_REPORTED : listed, 1);
		}
		this.duplicates.clear();
	}

	static void require(boolean condition, String violation) {
		if (!condition) {
			throw new AssertionError(violation);
		}
	}

	/** What is known about one process. */
	static final class Life {

		/** The start, counted from 0, in which each of its receipts' names was drawn. */
		private final Map<Long, Long> runs = new HashMap<>();

		private final List<Taken> blocks = new ArrayList<>();

		private final Map<SimulatedDatabase, Long> seen = new HashMap<>();

		private List<Incident> shown = List.of();

		private long run;

		private long largest;

		private long liftSeen;

		private long liftActedOn;

		private boolean leapt = true;

		long run() {
			return this.run;
		}

		long runOf(long node) {
			return this.runs.computeIfAbsent(node, (first) -> this.run);
		}

		long mustExceed() {
			return Math.max(this.largest, this.liftActedOn);
		}

	}

	private record Taken(Block block, long run, long time) {
	}

	private record Duplicate(long number, long firstTaken, long takenAgain) {
	}

	/**
	 * A node that had seen a counter higher than a loss left it, whoever took it there.
	 */
	private static final class Witness {

		final Life life;

		final SimulatedDatabase database;

		final long left;

		final long seen;

		final long time;

		boolean open = true;

		boolean hasLooked;

		Witness(Life life, SimulatedDatabase database, long left, long seen, long time) {
			this.life = life;
			this.database = database;
			this.left = left;
			this.seen = seen;
			this.time = time;
		}

		void looked() {
			this.open = false;
			this.hasLooked = true;
		}

		boolean couldTell(Duplicate duplicate) {
			long number = duplicate.number();
			return this.hasLooked && number % this.database.residue.step() == this.database.residue.offset()
					&& this.left < number && number <= this.seen && duplicate.firstTaken() < this.time
					&& this.time < duplicate.takenAgain();
		}

	}

}
