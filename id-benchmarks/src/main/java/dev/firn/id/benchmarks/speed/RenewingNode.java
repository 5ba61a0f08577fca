package dev.firn.id.benchmarks.speed;

import java.io.IOException;
import java.time.Duration;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.benchmarks.peers.Scratch;
import dev.firn.id.ledger.FileLedger;

/**
 * A generator whose first renewal, due after five seconds, hangs or goes through. Its
 * grant lasts for ten seconds more, which a fork must not exceed.
 */
final class RenewingNode implements AutoCloseable {

	private static final Duration RUNWAY = Duration.ofSeconds(15);

	private final Scratch directory = Scratch.create();

	private final FreezingLedger ledger = new FreezingLedger(new FileLedger(this.directory.path()));

	final SnowflakeGenerator ids = SnowflakeGenerator.builder().ledger(this.ledger).runway(RUNWAY).start();

	private final boolean frozen;

	RenewingNode(boolean frozen) throws IOException {
		this.frozen = frozen;
		this.ledger.freeze();
	}

	void awaitRenewal() throws InterruptedException {
		while (!this.ledger.hasStuckWrite()) {
			Thread.sleep(10);
		}
		if (!this.frozen) {
			this.ledger.thaw();
		}
	}

	@Override
	public void close() throws IOException {
		if (this.frozen != this.ledger.hasStuckWrite()) {
			throw new IllegalStateException("A renewal must be stuck in the frozen ledger, and only there.");
		}
		if (this.frozen) {
			this.ledger.thaw();
		}
		this.ids.close();
		this.directory.close();
	}

}
