package dev.firn.id;

import java.util.Comparator;
import java.util.List;
import java.util.function.LongSupplier;

import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.NodeRecord;

/**
 * Chooses a backfill's number: one whose ceiling lies below the next millisecond to be
 * stamped, or that has no record.
 *
 * @param position the next millisecond to be stamped
 */
record PastNumbers(Settings settings, BackfillChecks checks, LongSupplier position) implements NumberSource {

	@Override
	public Choice choose(List<NodeRecord> all, BothClocks now) {
		if (!this.checks.ledgerKnowsThePast()) {
			return Choice.waitFor(LossWatch.POLL);
		}
		Integer named = this.settings.number();
		NumberRange range = (named != null) ? new NumberRange(named, named) : NumberRange.of(this.settings);
		List<NodeRecord> records = range.within(all);
		List<NodeRecord> suitable = records.stream()
			.filter((record) -> record.ceiling() < this.position.getAsLong()
					&& !now.hearsFrom(record, this.settings.runway()))
			.toList();
		// A number with no record serves any time, so those are spent only when needed.
		List<NodeRecord> released = suitable.stream().filter(NodeRecord::released).toList();
		if (!released.isEmpty()) {
			return Choice.anyOf(released, this.settings.host());
		}
		// Nodes take the reserve last, so a claim that the ledger lost is least likely
		// there.
		for (NumberRange part : List.of(range.reserve(), range)) {
			List<NodeRecord> recorded = part.within(records);
			if (recorded.size() < part.size()) {
				return Choice.unused(part.randomOutside(recorded, this.settings.host()));
			}
		}
		// A restored ledger shows live numbers as expired.
		if (!suitable.isEmpty()) {
			return Choice.anyOf(suitable, this.settings.host());
		}
		throw none(records, now);
	}

	@Override
	public long floorOfUnused(BothClocks now) {
		return this.position.getAsLong() - 1;
	}

	private StartRefusedException none(List<NodeRecord> records, BothClocks now) {
		NodeRecord lowest = records.stream().min(Comparator.comparingLong(NodeRecord::ceiling)).orElseThrow();
		Zone zone = this.settings.zone();
		String time = Text.time(this.position.getAsLong());
		boolean named = this.settings.number() != null;
		String problem = named ? "Node number " + lowest.number() + " cannot make ids for " + time + ": it"
				: "No node number of " + ((zone != null) ? "zone '" + zone.name() + "' in " : "") + "namespace '"
						+ this.settings.namespace() + "' can make ids for " + time
						+ ". The one with the lowest ceiling, " + lowest.number() + ",";
		String other = named ? "name another number." : "backfill from a node in a zone that has an unused number.";
		if (lowest.ceiling() < this.position.getAsLong()) {
			return new StartRefusedException(problem + " is held by " + now.holderOf(lowest) + ".",
					"Wait until that holder has closed or fallen silent, or " + other);
		}
		return new StartRefusedException(problem + " may have been used until " + Text.time(lowest.ceiling()) + ".",
				"Give the rows a later time or ids from nextId(), or " + other);
	}

}
