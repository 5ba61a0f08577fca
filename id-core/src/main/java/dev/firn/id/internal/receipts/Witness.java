package dev.firn.id.internal.receipts;

/**
 * Knows of a counter's numbers from outside its store, such as from the column that holds
 * them. It is asked on a background thread, outside Firn's transaction, and never at an
 * ordinary start.
 */
@FunctionalInterface
public interface Witness {

	/**
	 * Returns the highest number in use, or 0 if there is none. The counter goes on above
	 * it. An exception fails the fetch, which is tried again.
	 */
	long highest(String counter, Occasion occasion);

	/** Why the store alone cannot be trusted. */
	enum Occasion {

		/** The store has given out no number of this counter, or none near its start. */
		NEW,

		/** The store is a copy, and the counter is about to be lifted. */
		COPIED

	}

}
