package dev.firn.id.incident;

import java.time.Instant;

import org.jspecify.annotations.Nullable;

/**
 * A store forgot what it had confirmed, or two nodes used one number. The node has dealt
 * with it; what is left for people is to check the ids named.
 *
 * @param kind what happened
 * @param at when it was found
 * @param number the node number, if this is about one
 * @param counter the counter's or the series' name, if this is about one
 * @param fromId the lowest id of that number or counter that may exist twice, if any may
 * @param toId the highest such id. A series has none, since it cannot know.
 */
public record Incident(Kind kind, Instant at, @Nullable Integer number, @Nullable String counter, @Nullable Long fromId,
		@Nullable Long toId) {

	/** What happened. Later releases may add kinds. */
	public enum Kind {

		/** The ledger lost this node's grant. No other user of the number was seen. */
		LEDGER_WENT_BACK,

		/** Another process was given this node's number while this node was using it. */
		NUMBER_SHARED,

		/** A counter's database lost numbers that it had given out. */
		COUNTER_WENT_BACK,

		/**
		 * The store is a restored dump, a recovery to an earlier time, or a clone. It may
		 * have forgotten anything that was written after it was copied.
		 */
		STORE_COPIED

	}

}
