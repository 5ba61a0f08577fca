package dev.firn.id;

import java.util.Comparator;
import java.util.List;

import dev.firn.id.internal.host.Host;
import dev.firn.id.ledger.NodeRecord;

/** Consecutive node numbers, with both ends included. It may be empty. */
record NumberRange(int first, int last) {

	static NumberRange of(Settings settings) {
		return new NumberRange(settings.firstNumber(), settings.lastNumber());
	}

	int size() {
		return this.last - this.first + 1;
	}

	/** The top sixteenth, which nodes take last, so that backfills find it unused. */
	NumberRange reserve() {
		return new NumberRange(this.last - size() / 16 + 1, this.last);
	}

	NumberRange belowTheReserve() {
		return new NumberRange(this.first, reserve().first - 1);
	}

	/** Returns the records of these numbers, in order. */
	List<NodeRecord> within(List<NodeRecord> records) {
		return records.stream()
			.filter((record) -> record.number() >= this.first && record.number() <= this.last)
			.sorted(Comparator.comparingInt(NodeRecord::number))
			.toList();
	}

	/**
	 * @param taken records of some of these numbers, in order
	 */
	int randomOutside(List<NodeRecord> taken, Host host) {
		int number = this.first + Math.floorMod(host.secureRandom(), size() - taken.size());
		for (NodeRecord record : taken) {
			if (record.number() <= number) {
				number++;
			}
		}
		return number;
	}

}
