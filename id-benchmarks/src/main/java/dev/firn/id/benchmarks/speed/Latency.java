package dev.firn.id.benchmarks.speed;

import java.io.IOException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

import dev.firn.id.IdLayout;
import org.openjdk.jmh.annotations.AuxCounters;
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
import org.openjdk.jmh.util.SampleBuffer;

/** The time of one call, with calls paced at half the default layout's cap. */
@SuppressWarnings("NullAway.Init")
public class Latency {

	/** One generator in the fork, so that all the cost of its ledger's state is seen. */
	@Benchmark
	@BenchmarkMode(Mode.SampleTime)
	@OutputTimeUnit(TimeUnit.NANOSECONDS)
	public long alone(One one, Pace pace) {
		return one.node.ids.nextId();
	}

	/**
	 * A healthy and a frozen generator in one fork, called in a random order, so that the
	 * machine's own hiccups fall on both alike.
	 */
	@Benchmark
	public long inTurns(Pair pair, Pace pace, Tails tails) {
		int first = ThreadLocalRandom.current().nextInt(2);
		long ids = 0;
		for (int turn = 0; turn < 2; turn++) {
			int side = first ^ turn;
			long began = System.nanoTime();
			ids ^= pair.nodes[side].ids.nextId();
			tails.times[side].add(System.nanoTime() - began);
		}
		return ids;
	}

	@State(Scope.Thread)
	public static class Pace {

		private static final long NANOS_BETWEEN_CALLS = 2_000_000 / IdLayout.DEFAULT.idsPerMillisecond();

		/**
		 * Making up for a longer hiccup would fill the counter, which is another
		 * benchmark.
		 */
		private static final long MAX_ARREARS = 100_000;

		private long dueAt = System.nanoTime();

		@Setup(Level.Invocation)
		public void await() {
			long now = System.nanoTime();
			this.dueAt = Math.max(this.dueAt + NANOS_BETWEEN_CALLS, now - MAX_ARREARS);
			while (now < this.dueAt) {
				now = System.nanoTime();
			}
		}

	}

	@State(Scope.Thread)
	public static class One {

		@Param({ "false", "true" })
		public boolean frozen;

		private RenewingNode node;

		@Setup
		public void start() throws IOException, InterruptedException {
			this.node = new RenewingNode(this.frozen);
			this.node.awaitRenewal();
		}

		@TearDown
		public void stop() throws IOException {
			this.node.close();
		}

	}

	@State(Scope.Thread)
	public static class Pair {

		private RenewingNode[] nodes;

		@Setup
		public void start() throws IOException, InterruptedException {
			this.nodes = new RenewingNode[] { new RenewingNode(false), new RenewingNode(true) };
			for (RenewingNode node : this.nodes) {
				node.awaitRenewal();
			}
		}

		@TearDown
		public void stop() throws IOException {
			for (RenewingNode node : this.nodes) {
				node.close();
			}
		}

	}

	/** The p99.9 of each of the pair in one iteration, over all its calls. */
	@State(Scope.Thread)
	@AuxCounters(AuxCounters.Type.EVENTS)
	public static class Tails {

		private SampleBuffer[] times;

		@Setup(Level.Iteration)
		public void reset() {
			this.times = new SampleBuffer[] { new SampleBuffer(), new SampleBuffer() };
		}

		public double healthy() {
			return this.times[0].getStatistics(1).getPercentile(99.9);
		}

		public double frozen() {
			return this.times[1].getStatistics(1).getPercentile(99.9);
		}

		public double ratio() {
			return frozen() / healthy();
		}

	}

}
