package dev.firn.id.autoconfigure.counter;

import java.util.HashMap;
import java.util.Map;

import dev.firn.id.block.Block;
import dev.firn.id.block.BlockStore;

/** The counters of a test that has no database. */
final class MemoryStore implements BlockStore {

	private final Map<String, Long> taken = new HashMap<>();

	@Override
	public synchronized Block take(String name, int count, long start) {
		Block block = new Block(Math.max(this.taken.getOrDefault(name, 0L) + 1, start), 1, count);
		this.taken.put(name, block.last());
		return block;
	}

}
