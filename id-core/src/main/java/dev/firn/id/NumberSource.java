package dev.firn.id;

import java.util.List;

import dev.firn.id.internal.host.Host;
import dev.firn.id.ledger.NodeRecord;
import org.jspecify.annotations.Nullable;

/**
 * Decides which number to claim. A poor choice costs a wait or a retry, never a
 * duplicate.
 */
interface NumberSource {

	/**
	 * Chooses from the ledger's records.
	 * @throws StartRefusedException if there is no number to wait for
	 */
	Choice choose(List<NodeRecord> records, BothClocks now);

	/** Returns the floor for a claim of a number that has no record. */
	default long floorOfUnused(BothClocks now) {
		return now.node() - 1;
	}

	/** A number to claim, or how many milliseconds to wait before choosing again. */
	record Choice(int number, @Nullable NodeRecord record, long waitMillis) {

		static Choice unused(int number) {
			return new Choice(number, null, 0);
		}

		static Choice takeOver(NodeRecord record) {
			return new Choice(record.number(), record, 0);
		}

		static Choice anyOf(List<NodeRecord> records, Host host) {
			return takeOver(records.get(Math.floorMod(host.secureRandom(), records.size())));
		}

		static Choice waitFor(long millis) {
			return new Choice(-1, null, millis);
		}

		static Choice waitBehind(NodeRecord obstacle, long millis) {
			return new Choice(-1, obstacle, millis);
		}

	}

}
