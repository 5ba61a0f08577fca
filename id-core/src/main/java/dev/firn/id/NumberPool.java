package dev.firn.id;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.function.Predicate;

import dev.firn.id.internal.text.Setting;
import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.NodeRecord;
import org.jspecify.annotations.Nullable;

/**
 * Chooses a free number of the node's range. It does so at random, and among the least
 * doubtful, so that a ledger that lost a write is unlikely to hand out one that is in
 * use.
 */
final class NumberPool implements NumberSource {

	/** A restored ledger shows live numbers as expired, and backups are rarely older. */
	private static final long SUSPICION = Duration.ofDays(7).toMillis();

	private static final int WIDE_ENOUGH = 16;

	private static final int FEWEST_TO_REUSE = 8;

	/** From this many records on, a wide layout adds no more while one can be reused. */
	private static final int MANY_RECORDS = 16_384;

	private final Settings settings;

	private final NumberRange range;

	NumberPool(Settings settings) {
		this.settings = settings;
		this.range = NumberRange.of(settings);
	}

	@Override
	public Choice choose(List<NodeRecord> all, BothClocks now) {
		List<NodeRecord> released = enoughToReuse(all, now);
		if (!released.isEmpty()) {
			return Choice.anyOf(released, this.settings.host());
		}
		boolean reuse = all.size() >= MANY_RECORDS;
		// The reserve goes before a number that may be in use.
		for (NumberRange part : List.of(this.range.belowTheReserve(), this.range)) {
			List<NodeRecord> records = part.within(all);
			Choice choice = pick(part, records, suspects(part, records, now), reuse, now);
			if (choice != null) {
				return choice;
			}
		}
		List<NodeRecord> records = this.range.within(all);
		Choice choice = pick(this.range, records, (record) -> false, reuse, now);
		if (choice != null) {
			return choice;
		}
		// A running backfill's ceiling has passed already, and says nothing of its end.
		NodeRecord soonest = records.stream()
			.min(Comparator.comparing((NodeRecord record) -> now.hasPassed(record, 0))
				.thenComparingLong(NodeRecord::ceiling))
			.orElseThrow();
		if (soonest.released() && now.hasPassed(soonest, -this.settings.maxStep() - 1)) {
			return Choice.waitFor(soonest.ceiling() + 1 - Math.min(now.node(), now.ledger()));
		}
		throw exhausted(records, soonest, now);
	}

	/**
	 * A backfill needs a number that was never used, and a small range has few in
	 * reserve. So there, nodes go round the released ones, once those are enough to keep
	 * the choice a matter of chance.
	 */
	private List<NodeRecord> enoughToReuse(List<NodeRecord> all, BothClocks now) {
		if (this.range.reserve().size() >= WIDE_ENOUGH) {
			return List.of();
		}
		List<NodeRecord> released = this.range.belowTheReserve()
			.within(all)
			.stream()
			.filter((record) -> record.released() && now.hasPassed(record, 0))
			.toList();
		return (released.size() >= Math.max(FEWEST_TO_REUSE, this.range.size() / 4)) ? released : List.of();
	}

	private @Nullable Choice pick(NumberRange part, List<NodeRecord> records, Predicate<NodeRecord> avoided,
			boolean reuse, BothClocks now) {
		// Quarantine only spares a successor with a slower clock its wait, so it yields
		// first.
		for (long quarantine : new long[] { this.settings.maxSkew(), 0 }) {
			List<NodeRecord> taken = records.stream()
				.filter(avoided.or((record) -> isHeld(record, quarantine, now)))
				.toList();
			if (reuse && taken.size() < records.size()) {
				List<NodeRecord> free = records.stream().filter(Predicate.not(new HashSet<>(taken)::contains)).toList();
				return Choice.anyOf(free, this.settings.host());
			}
			if (taken.size() < part.size()) {
				int number = part.randomOutside(taken, this.settings.host());
				return records.stream()
					.filter((record) -> record.number() == number)
					.findAny()
					.map(Choice::takeOver)
					.orElse(Choice.unused(number));
			}
		}
		return null;
	}

	private boolean isHeld(NodeRecord record, long quarantine, BothClocks now) {
		return !now.hasPassed(record, quarantine) || now.hearsFrom(record, this.settings.runway());
	}

	/**
	 * A number that was never released may still be in use. But a pick among very few
	 * others is likely to hit a claim that was lost, so then it also takes in the numbers
	 * that the ledger outlived: their holders fell silent well before a write that is
	 * itself too old to have followed a loss that is still unmended.
	 */
	private Predicate<NodeRecord> suspects(NumberRange part, List<NodeRecord> records, BothClocks now) {
		Predicate<NodeRecord> unreleased = (record) -> !record.released() && !now.hasPassed(record, SUSPICION);
		long others = part.size() - records.stream().filter(unreleased).count();
		if (others >= Math.min(WIDE_ENOUGH, this.range.size() / 8)) {
			return unreleased;
		}
		long witness = records.stream()
			.mapToLong(now::silenceOf)
			.filter((silence) -> silence > Runway.SILENCE)
			.min()
			.orElse(0);
		return unreleased.and((record) -> now.silenceOf(record) <= witness + Runway.SILENCE);
	}

	int free(List<NodeRecord> records, BothClocks now) {
		return this.range.size()
				- (int) this.range.within(records).stream().filter((record) -> isHeld(record, 0, now)).count();
	}

	private StartRefusedException exhausted(List<NodeRecord> records, NodeRecord soonest, BothClocks now) {
		Zone zone = this.settings.zone();
		String next = records.stream()
			.filter((record) -> record.ceiling() != NodeRecord.UNLIMITED
					&& (record.released() || now.silenceOf(record) >= Runway.SILENCE))
			.min(Comparator.comparingLong(NodeRecord::ceiling))
			.map((record) -> "The next to come free is " + record.number() + ", at " + Text.time(record.ceiling() + 1)
					+ (record.released() ? "." : ", unless its silent holder comes back."))
			.or(() -> records.stream()
				.filter((record) -> now.hasPassed(record, 0))
				.findFirst()
				.map((record) -> "Number " + record.number() + " comes free when " + now.holderOf(record)
						+ " closes or falls silent."))
			.orElse((soonest.ceiling() == NodeRecord.UNLIMITED)
					? "None comes free by itself, because every holder has an unlimited runway."
					: "No holder has fallen silent. If one has just died, its number comes free when its grant ends, at "
							+ Text.time(soonest.ceiling() + 1) + " or later.");
		return new StartRefusedException(
				"All " + this.range.size() + " node numbers of "
						+ ((zone != null) ? "zone '" + zone.name() + "' in " : "") + "namespace '"
						+ this.settings.namespace() + "' are held. " + next,
				"Wait, stop a node, or free the number of a dead one. If crashes use the numbers up, shorten "
						+ Setting.RUNWAY + ".");
	}

}
