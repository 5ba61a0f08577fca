package dev.firn.id;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

import dev.firn.id.SimulationChecks.Life;
import dev.firn.id.SimulationChecks.Stored;
import dev.firn.id.SimulationChecks.Tenancy;
import dev.firn.id.incident.Incident;
import dev.firn.id.ledger.NodeRecord;

/**
 * Finds each millisecond that two claims stamped with one number, and requires it to lie
 * in a reported range, or in one of the cases that docs/restore.md lists.
 */
final class SimulatedOverlaps {

	private final IdLayout layout;

	private final Totals totals;

	/** By a millisecond's first id for a number. */
	private final Map<Long, List<Tenancy>> stampers = new HashMap<>();

	private final List<Overlap> overlaps = new ArrayList<>();

	private final Set<Incident> incidents = new HashSet<>();

	private final Map<Life, List<Incident>> lastReported = new HashMap<>();

	/** What the heartbeat under way has met, by a refused write or by reading. */
	private final Map<Life, Look> refusals = new HashMap<>();

	private final Map<Life, List<Look>> readings = new HashMap<>();

	private final List<Look> looks = new ArrayList<>();

	SimulatedOverlaps(IdLayout layout, Totals totals) {
		this.layout = layout;
		this.totals = totals;
	}

	/** Returns whether another claim has stamped the id's millisecond. */
	boolean stamped(Tenancy tenancy, long id, boolean repeated) {
		List<Tenancy> all = this.stampers.computeIfAbsent(id & -this.layout.idsPerMillisecond(),
				(unused) -> new ArrayList<>(1));
		if (!all.contains(tenancy)) {
			all.add(tenancy);
		}
		if (all.size() > 1) {
			this.overlaps.add(new Overlap(id, List.copyOf(all), repeated));
		}
		return all.size() > 1;
	}

	/** A node that never reads back after a refusal has had its chance all the same. */
	void refused(Life life, Stored found) {
		if (!this.readings.containsKey(life)) {
			lookAt(life, found).ifPresent((look) -> this.refusals.put(life, look));
		}
	}

	void read(Life life, Stored found) {
		this.refusals.remove(life);
		lookAt(life, found).ifPresent(this.readings.computeIfAbsent(life, (unused) -> new ArrayList<>())::add);
	}

	void failed(Life life) {
		this.refusals.remove(life);
	}

	private static Optional<Look> lookAt(Life life, Stored found) {
		return Optional.ofNullable(life.tenancy())
			.filter((held) -> found != null && !life.isReleasingAnEarlierStart && found.author() != held
					&& found.record().number() == held.confirmed.number())
			.map((held) -> new Look(held, held.confirmed, Math.min(held.confirmed.ceiling(), held.unansweredRelease),
					found));
	}

	void reported(Life life, List<Incident> latest) {
		if (!latest.equals(this.lastReported.put(life, latest))) {
			this.incidents.addAll(latest);
		}
		Optional.ofNullable(this.refusals.remove(life)).ifPresent(this.looks::add);
		Optional.ofNullable(this.readings.remove(life)).ifPresent(this.looks::addAll);
	}

	void judge() {
		for (Overlap overlap : this.overlaps) {
			DecodedId parts = this.layout.decode(overlap.id());
			Count verdict = this.incidents.stream()
				.anyMatch((it) -> it.kind() == Incident.Kind.NUMBER_SHARED && it.number() == parts.node()
						&& it.fromId() <= overlap.id() && overlap.id() <= it.toId()) ? Count.DUPLICATE_IDS_REPORTED
								: excuse(overlap, parts.time().toEpochMilli());
			this.totals.add(verdict, overlap.repeated() ? 1 : 0);
		}
	}

	private Count excuse(Overlap overlap, long millis) {
		List<Look> relevant = this.looks.stream().filter((look) -> look.shows(overlap)).toList();
		for (Look look : relevant) {
			SimulationChecks.require(look.wasMisledByAClock(overlap, millis),
					"a duplicate lies outside the reported ranges. It is of " + millis + ", and the holder of "
							+ look.confirmed() + " met " + look.found().record());
		}
		return relevant.isEmpty() ? Count.DUPLICATE_IDS_UNWITNESSED : Count.DUPLICATE_IDS_HIDDEN_BY_A_CLOCK;
	}

	private record Overlap(long id, List<Tenancy> stampers, boolean repeated) {
	}

	/** A holder met another's record, and lived to the end of that heartbeat or close. */
	private record Look(Tenancy holder, NodeRecord confirmed, long endOfGrant, Stored found) {

		/** Whether the record is the rival's, or came of one that was. */
		boolean shows(Overlap overlap) {
			// Any write of the rival's that reaches above our floor is lost or yet to
			// come.
			if (this.found.record().ceiling() <= this.holder.floor) {
				return false;
			}
			return overlap.stampers().contains(this.holder)
					&& Stream.iterate(this.found, Objects::nonNull, Stored::replaced)
						.anyMatch((it) -> it.author() != this.holder && overlap.stampers().contains(it.author()));
		}

		boolean wasMisledByAClock(Overlap overlap, long millis) {
			Tenancy author = this.found.author();
			boolean looksEarlier = author.floor < this.confirmed.ceiling()
					&& this.found.record().heartbeat() < this.holder.madeAt;
			boolean cameAndWent = !overlap.stampers().contains(author);
			return looksEarlier || (cameAndWent && (author.floor >= this.endOfGrant
					|| millis <= this.confirmed.heartbeat() - this.holder.life.maxSkew));
		}

	}

}
