package dev.firn.id.block;

import java.util.List;

/**
 * Where counters are kept. Implementations are thread-safe. Only with Firn's own can a
 * node notice that the store has lost writes, as in a restore.
 */
@FunctionalInterface
public interface BlockStore {

	/**
	 * Durably takes numbers that nobody has taken from this counter before, and creates
	 * the counter if it is new. A call that throws may lose its numbers.
	 * @param count how many numbers to take; 0 only shows that the store works
	 * @param start the lowest number that may be returned, at least 1
	 */
	Block take(String name, int count, long start);

	/** Returns what an operator should know although the store works. Does no I/O. */
	default List<String> warnings() {
		return List.of();
	}

}
