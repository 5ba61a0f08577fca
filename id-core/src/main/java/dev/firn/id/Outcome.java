package dev.firn.id;

import java.util.List;

import dev.firn.id.ledger.NodeRecord;
import org.jspecify.annotations.Nullable;

/** How an attempt to claim or renew a number ended, unless it threw. */
sealed interface Outcome {

	/**
	 * The ledger confirmed the ceiling.
	 *
	 * @param fleet all the records, if the attempt had to read them, and else none
	 */
	record Granted(List<NodeRecord> fleet) implements Outcome {
	}

	/** Another writer changed the record first. Worth another attempt at once. */
	record Outraced(int number) implements Outcome {
	}

	/**
	 * There is nothing to write yet.
	 *
	 * @param obstacle the grant that must end first, if that takes longer than callers
	 * wait
	 */
	record Wait(long millis, @Nullable NodeRecord obstacle) implements Outcome {
	}

}
