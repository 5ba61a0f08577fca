package dev.firn.id.benchmarks.speed;

import java.io.IOException;
import java.util.function.LongSupplier;

import dev.firn.id.benchmarks.peers.Contender;
import dev.firn.id.benchmarks.peers.Scratch;
import dev.firn.id.benchmarks.peers.Source;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Firn and one rival take turns of a few milliseconds on one thread. The machine's drift
 * then falls on both, which tells apart rates too close for separate forks.
 */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class Turns {

	private static final int CALLS = 100_000;

	@Param("LIMIT")
	Contender rival;

	private Scratch directory;

	private Source ours;

	private Source theirs;

	@Setup
	public void start() throws IOException {
		this.directory = Scratch.create();
		this.ours = Contender.FIRN.start(Contender.WIDE, this.directory.path().resolve("ours"));
		this.theirs = this.rival.start(Contender.WIDE, this.directory.path().resolve("theirs"));
	}

	@Benchmark
	public void round(Times times, Blackhole sink) {
		times.ours += timeOurs(this.ours.ids(), sink);
		times.theirs += timeTheirs(this.theirs.ids(), sink);
	}

	// Two copies, so that each call site sees one generator and inlines it.
	private static long timeOurs(LongSupplier ids, Blackhole sink) {
		long began = System.nanoTime();
		for (int i = 0; i < CALLS; i++) {
			sink.consume(ids.getAsLong());
		}
		return System.nanoTime() - began;
	}

	private static long timeTheirs(LongSupplier ids, Blackhole sink) {
		long began = System.nanoTime();
		for (int i = 0; i < CALLS; i++) {
			sink.consume(ids.getAsLong());
		}
		return System.nanoTime() - began;
	}

	@TearDown
	public void stop() throws IOException {
		this.ours.close();
		this.theirs.close();
		this.directory.close();
	}

	/** The time that each side took in one iteration. */
	@State(Scope.Thread)
	@AuxCounters(AuxCounters.Type.EVENTS)
	public static class Times {

		private long ours;

		private long theirs;

		@Setup(Level.Iteration)
		public void reset() {
			this.ours = 0;
			this.theirs = 0;
		}

		/** Firn's rate over the rival's. */
		public double ratio() {
			return (double) this.theirs / this.ours;
		}

	}

}
