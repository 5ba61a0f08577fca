package dev.firn.id;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

import dev.firn.id.incident.Incident;
import dev.firn.id.incident.Incidents;
import dev.firn.id.ledger.NodeRecord;

/**
 * Judges a history from outside the generators: it sees only the ledger's writes, the ids
 * that callers got and the incidents. Of a record's mark it trusts only the nonce, to
 * tell claims apart.
 */
final class SimulationChecks {

	final Verdict verdict = new Verdict();

	final SimulatedOverlaps overlaps;

	/** Every millisecond that has been stamped, at which backfills aim. */
	final NavigableSet<Long> times = new TreeSet<>();

	private final Totals totals;

	private final IdLayout layout;

	private final Set<Long> ids = new HashSet<>();

	private final Map<Long, Tenancy> tenancies = new HashMap<>();

	private final Map<Integer, Long> lastStamped = new HashMap<>();

	private final Map<Integer, Long> ceilings = new HashMap<>();

	private boolean hasForgotten;

	private boolean duplicatesArePossible;

	SimulationChecks(IdLayout layout, Totals totals) {
		this.layout = layout;
		this.totals = totals;
		this.overlaps = new SimulatedOverlaps(layout, totals);
	}

	void count(Count count) {
		this.totals.add(count, 1);
	}

	/** Nodes may now start at a time when the ledger has lost another's claim. */
	void expectDuplicates() {
		this.duplicatesArePossible = true;
	}

	/** Returns what the ledger is to keep. */
	Stored stored(Life life, NodeRecord next, Stored old) {
		Tenancy tenancy = this.tenancies.computeIfAbsent(ClaimMark.of(next).nonce(), (nonce) -> {
			this.totals.add(Count.TAKEOVERS, (old != null) ? 1 : 0);
			this.verdict.run(() -> checkClaim(life, next, old));
			return new Tenancy(life, next, old);
		});
		this.verdict.run(() -> checkWrite(tenancy, next, old));
		this.ceilings.put(next.number(), next.ceiling());
		if (next.released()) {
			tenancy.releasedAt = next.ceiling();
		}
		return new Stored(next, tenancy, old);
	}

	private void checkClaim(Life life, NodeRecord next, Stored old) {
		if (old != null && old.author().life.backfills && !old.record().released()) {
			count(Count.BACKFILLS_DISPLACED);
			require(life.hasFixedNumber
					|| Math.abs(next.heartbeat() - old.record().heartbeat()) >= StormyFleet.SHORTEST_RUNWAY,
					"a running backfill's number was taken");
		}
	}

	private void checkWrite(Tenancy tenancy, NodeRecord next, Stored old) {
		// An unrecorded number's floor is only a reading of the clock.
		require(next.ceiling() >= tenancy.floor || tenancy.replaced == null, "a ceiling was written below its floor");
		// After a loss, a late renewal can land on the state that it was meant for.
		require(this.hasForgotten ? !next.released() || next.ceiling() >= tenancy.lastStamped
				: next.ceiling() >= this.lastStamped.getOrDefault(next.number(), Long.MIN_VALUE),
				"a ceiling was written below an id");
		require(this.hasForgotten || tenancy.confirmed == null || old.author() == tenancy
				|| old.record().ceiling() <= tenancy.confirmed.ceiling(), "a renewal overwrote a later grant");
	}

	/** A record that ends below a holder's floor took nothing from it. */
	void read(Life life, Stored found) {
		Tenancy held = life.tenancy();
		boolean harmless = held != null && found != null && found.author() != held && !life.isReleasingAnEarlierStart
				&& found.record().number() == held.confirmed.number() && held.unansweredRelease == Long.MAX_VALUE
				&& found.record().ceiling() <= held.floor;
		life.mustWriteOn = harmless ? held : null;
		this.overlaps.read(life, found);
	}

	void sent(Life life, NodeRecord record) {
		Tenancy held = life.mustWriteOn;
		life.mustWriteOn = null;
		Tenancy writer = this.tenancies.get(ClaimMark.of(record).nonce());
		// An earlier start of the process may still be releasing a claim of its own.
		boolean earlierStart = record.released() && life.tenancies.contains(writer);
		this.verdict.run(() -> require(held == null || held == writer || earlierStart,
				"a node left its number to a record from below its floor"));
	}

	void failed(Life life) {
		life.mustWriteOn = null;
		this.overlaps.failed(life);
	}

	void unanswered(NodeRecord record) {
		Tenancy tenancy = this.tenancies.get(ClaimMark.of(record).nonce());
		if (tenancy != null && record.released()) {
			tenancy.unansweredRelease = record.ceiling();
		}
	}

	void confirmed(Life life, NodeRecord record) {
		Tenancy tenancy = this.tenancies.get(ClaimMark.of(record).nonce());
		if (!record.released()) {
			if (life.tenancy() != tenancy) {
				life.tenancies.add(tenancy);
			}
			tenancy.confirmed = record;
		}
	}

	void refused(Life life, NodeRecord record, Stored found) {
		if (life.tenancy() == this.tenancies.get(ClaimMark.of(record).nonce())) {
			this.overlaps.refused(life, found);
		}
	}

	void forgot() {
		count(Count.LOSSES);
		this.hasForgotten = true;
	}

	/** Checks the ids of one call, and returns the node number of the last. */
	int issued(Life life, long largestBeforeCall, long[] batch) {
		long previous = largestBeforeCall;
		int node = -1;
		for (long id : batch) {
			DecodedId parts = this.layout.decode(id);
			long millis = parts.time().toEpochMilli();
			node = parts.node();
			boolean repeated = !this.ids.add(id);
			require(!repeated || this.duplicatesArePossible, "an id was repeated");
			require(id > previous, "the ids of one process did not increase");
			Tenancy tenancy = life.grantOf(node, millis);
			require(tenancy != null, "an id lies outside its process's confirmed grants");
			require(this.hasForgotten || millis <= this.ceilings.get(node), "an id lies above the ledger's ceiling");
			require(millis <= life.furthestClock, "an id carries a time that its clock never showed");
			require(!this.overlaps.stamped(tenancy, id, repeated) || this.duplicatesArePossible,
					"two processes stamped one millisecond");
			tenancy.lastStamped = Math.max(tenancy.lastStamped, millis);
			this.lastStamped.merge(node, millis, Math::max);
			this.times.add(millis);
			this.totals.id(life.backfills ? Count.BACKFILLED_IDS : Count.IDS, id);
			previous = id;
		}
		life.largestId = Math.max(life.largestId, previous);
		return node;
	}

	/** A process has come through a heartbeat or a close, and has these incidents. */
	void reported(Life life, Incidents known) {
		List<Incident> incidents = known.latest();
		life.incidents = known;
		require(incidents.isEmpty() || this.hasForgotten, "a false alarm was raised");
		require(this.duplicatesArePossible || !this.hasForgotten
				|| incidents.stream().noneMatch((it) -> it.kind() == Incident.Kind.NUMBER_SHARED),
				"nodes in good standing reported a shared number");

		this.overlaps.reported(life, incidents);
	}

	static void require(boolean condition, String violation) {
		if (!condition) {
			throw new AssertionError(violation);
		}
	}

	/** A record in the ledger, with its author and the record that it replaced. */
	record Stored(NodeRecord record, Tenancy author, Stored replaced) {
	}

	/** What is known about one claim. */
	static final class Tenancy {

		final Life life;

		final long floor;

		final long madeAt;

		final Stored replaced;

		NodeRecord confirmed;

		long lastStamped = Long.MIN_VALUE;

		/** This covers the ids of calls that have not returned yet. */
		long releasedAt = Long.MIN_VALUE;

		/** The ceiling of a release that, for all its holder knows, has been stored. */
		long unansweredRelease = Long.MAX_VALUE;

		Tenancy(Life life, NodeRecord first, Stored replaced) {
			this.life = life;
			this.floor = (replaced != null) ? replaced.record().ceiling() : ClaimMark.of(first).floor();
			this.madeAt = first.heartbeat();
			this.replaced = replaced;
		}

	}

	/** What is known about one process. */
	static final class Life {

		boolean backfills;

		boolean hasFixedNumber;

		long maxSkew;

		long largestId;

		long furthestClock;

		Incidents incidents;

		boolean isReleasingAnEarlierStart;

		/** The claim that its next write must continue, by what it has just read. */
		Tenancy mustWriteOn;

		private final List<Tenancy> tenancies = new ArrayList<>();

		Tenancy tenancy() {
			return this.tenancies.isEmpty() ? null : this.tenancies.get(this.tenancies.size() - 1);
		}

		long found(Incident.Kind kind) {
			return (this.incidents != null) ? this.incidents.count(kind) : 0;
		}

		boolean keptItsClaim() {
			return this.tenancies.size() == 1;
		}

		/**
		 * After a loss two may fit, but the later opens above what the earlier stamped.
		 */
		private Tenancy grantOf(int number, long millis) {
			Tenancy found = null;
			for (Tenancy tenancy : this.tenancies) {
				if (tenancy.confirmed.number() == number && millis > tenancy.floor
						&& millis <= tenancy.confirmed.ceiling()
						&& (found == null || Math.max(found.lastStamped, found.releasedAt) < millis)) {
					found = tenancy;
				}
			}
			return found;
		}

	}

}
