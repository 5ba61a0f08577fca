package dev.firn.id.benchmarks.released;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongSupplier;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.block.Block;
import dev.firn.id.block.BlockCounter;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.ledger.FileLedger;
import dev.firn.id.uuid.UuidV7Generator;

/**
 * One turn of each scheme. It is loaded once with each build, so it may use only the
 * released API, and has a loop for each scheme so that every call is inlined.
 */
public final class Loops implements Function<Path, List<LongSupplier>> {

	private static final int CALLS = 100_000;

	/** Returns the turns of {@code nextId()}, a block counter and UUIDv7. */
	@Override
	public List<LongSupplier> apply(Path directory) {
		SnowflakeGenerator ids = SnowflakeGenerator.builder()
			.layout(IdLayout.of(IdLayout.DEFAULT.epoch(), 41, 2, 20))
			.ledger(new FileLedger(directory))
			.start();
		AtomicLong store = new AtomicLong();
		BlockCounter counter = new BlockCounters(
				(name, count, start) -> new Block(store.getAndAdd(count) + 1, 1, count))
			.counter("orders");
		UuidV7Generator uuids = new UuidV7Generator();
		return List.of(() -> {
			long sum = 0;
			for (int i = 0; i < CALLS; i++) {
				sum += ids.nextId();
			}
			return sum;
		}, () -> {
			long sum = 0;
			for (int i = 0; i < CALLS; i++) {
				sum += counter.next();
			}
			return sum;
		}, () -> {
			long sum = 0;
			for (int i = 0; i < CALLS; i++) {
				sum += uuids.next().getLeastSignificantBits();
			}
			return sum;
		});
	}

}
