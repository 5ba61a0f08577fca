package dev.firn.id.benchmarks.speed;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.benchmarks.peers.Scratch;
import dev.firn.id.ledger.FileLedger;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * The time of one call, with calls paced at half the default layout's cap. The first
 * renewal is due as the warm-up starts, and the grant lasts for ten seconds more, which a
 * fork must not exceed.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init")
public class Latency {

	private static final Duration RUNWAY = Duration.ofSeconds(15);

	private static final long NANOS_BETWEEN_CALLS = 2_000_000 / IdLayout.DEFAULT.idsPerMillisecond();

	/**
	 * Making up for a longer hiccup would fill the counter, which is another benchmark.
	 */
	private static final long MAX_ARREARS = 100_000;

	@Param({ "false", "true" })
	boolean frozen;

	private Scratch directory;

	private FreezingLedger ledger;

	private SnowflakeGenerator generator;

	private long dueAt;

	@Setup
	public void start() throws IOException, InterruptedException {
		this.directory = Scratch.create();
		this.ledger = new FreezingLedger(new FileLedger(this.directory.path()));
		this.generator = SnowflakeGenerator.builder().ledger(this.ledger).runway(RUNWAY).start();
		this.ledger.freeze();
		while (!this.ledger.hasStuckWrite()) {
			Thread.sleep(10);
		}
		if (!this.frozen) {
			this.ledger.thaw();
		}
		this.dueAt = System.nanoTime();
	}

	@Setup(Level.Invocation)
	public void pace() {
		long now = System.nanoTime();
		this.dueAt = Math.max(this.dueAt + NANOS_BETWEEN_CALLS, now - MAX_ARREARS);
		while (now < this.dueAt) {
			now = System.nanoTime();
		}
	}

	@Benchmark
	public long next() {
		return this.generator.nextId();
	}

	@TearDown
	public void stop() throws IOException {
		if (this.frozen != this.ledger.hasStuckWrite()) {
			throw new IllegalStateException("A renewal must be stuck in the frozen ledger, and only there.");
		}
		if (this.frozen) {
			this.ledger.thaw();
		}
		this.generator.close();
		this.directory.close();
	}

}
