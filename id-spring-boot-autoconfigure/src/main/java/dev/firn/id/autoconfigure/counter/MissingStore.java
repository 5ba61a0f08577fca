package dev.firn.id.autoconfigure.counter;

import dev.firn.id.StartRefusedException;
import dev.firn.id.block.Block;
import dev.firn.id.block.BlockStore;
import dev.firn.id.internal.receipts.BeatStore;
import dev.firn.id.internal.receipts.ReceiptStore;
import dev.firn.id.internal.receipts.Visit;

/**
 * Stands in where there is no database for counters, which is no mistake until one is
 * used. Then the call fails, and the node is as healthy as it was.
 */
public record MissingStore(StartRefusedException reason) implements BlockStore, ReceiptStore {

	@Override
	public Block take(String name, int count, long start) {
		throw this.reason;
	}

	@Override
	public BeatStore beats(int offset) {
		throw this.reason;
	}

	@Override
	public long highest(String counter) {
		throw this.reason;
	}

	@Override
	public Visit.Entry visit(Visit visit) {
		throw this.reason;
	}

}
