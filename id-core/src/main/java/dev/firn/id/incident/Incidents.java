package dev.firn.id.incident;

import java.util.List;
import java.util.function.Consumer;

/**
 * The incidents of one generator, or of one set of counters. No method does I/O. Not for
 * users to implement.
 */
public interface Incidents {

	/**
	 * Returns the latest 20 incidents at most, oldest first. They include those that
	 * other nodes, and earlier runs of this one, left in the store.
	 */
	List<Incident> latest();

	/** Returns how many incidents of a kind this node has found since it started. */
	long count(Incident.Kind kind);

	/**
	 * Tells the listener of the latest incidents that this node found, and then of each
	 * new one. It is called on a thread of its own, so it may block and ask for ids.
	 */
	void subscribe(Consumer<Incident> listener);

}
