package dev.firn.id.benchmarks.drill;

import java.io.IOException;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

import dev.firn.id.benchmarks.drill.LossLog.Range;
import dev.firn.id.benchmarks.peers.Scratch;
import dev.firn.id.benchmarks.table.Table;
import dev.firn.id.incident.Incident.Kind;

/**
 * A fleet works and ends, half of it by {@code kill -9}. Its store then suffers a
 * {@link Loss} that no node sees, and a new fleet starts on what is left.
 */
final class ColdLossRun implements AutoCloseable {

	private final Scratch ids = Scratch.create();

	private final Scratch counted = Scratch.create();

	private final List<NodeProcess> nodes = new ArrayList<>();

	private final List<LossLog> logs = new ArrayList<>();

	private final List<String> faults = new ArrayList<>();

	private final PostgresLoss loss;

	private final Build build;

	private final Path logDirectory;

	ColdLossRun(PostgresLoss loss, Build build, Path logDirectory) throws IOException {
		this.loss = loss;
		this.build = build;
		this.logDirectory = logDirectory;
	}

	static Table table() {
		return new Table("loss with no node running", "ids", "duplicates", "counter numbers", "forgotten", "duplicates",
				"refusals", "STORE_COPIED");
	}

	/** Adds a row to the {@link #table()}, and returns what went wrong. */
	List<String> run(int count, Duration dwell, Table table) throws IOException, InterruptedException {
		List<NodeProcess> before = start(count);
		this.loss.backUp();
		List<String> kept = this.loss.writes();
		Thread.sleep(dwell.toMillis());
		Patience.await("every node to write", () -> Collections.disjoint(this.loss.writes(), kept));
		for (int i = 0; i < count; i++) {
			if (i % 2 == 0) {
				before.get(i).stop();
			}
			else {
				before.get(i).kill();
			}
		}
		long highest = highestCounted();
		this.loss.strike(this.counted.path());
		long left = this.loss.counter();
		List<NodeProcess> after = start(count);
		// Long enough for a counter that went back to pass every forgotten number.
		Patience.await("the counter to catch up", () -> this.loss.counter() > highest);
		Thread.sleep(dwell.toMillis());
		for (NodeProcess node : after) {
			node.stop();
		}
		judge(left, highest, table);
		return this.faults;
	}

	private List<NodeProcess> start(int count) throws IOException, InterruptedException {
		List<String> arguments = List.of("lossy", this.loss.place(), String.valueOf(2 * count + 1),
				this.counted.path().toString());
		List<NodeProcess> started = new ArrayList<>();
		for (int i = 0; i < count; i++) {
			LossLog log = new LossLog(
					this.logDirectory.resolve("cold " + this.loss.name() + "-" + (this.logs.size() + 1) + ".log"));
			this.logs.add(log);
			NodeProcess node = new NodeProcess(this.build.classPath(), log.file(), this.ids.path(), 0, arguments,
					(earlier, now) -> {
					});
			this.nodes.add(node);
			started.add(node);
		}
		for (NodeProcess node : started) {
			node.startGenerator();
		}
		for (NodeProcess node : started) {
			node.await("claim a number", (report) -> report.number() >= 0);
		}
		return started;
	}

	private long highestCounted() throws IOException {
		long highest = 0;
		for (Path file : IdFile.in(this.counted.path())) {
			for (LongBuffer numbers = IdFile.read(file); numbers.hasRemaining();) {
				highest = Math.max(highest, numbers.get());
			}
		}
		return highest;
	}

	private void judge(long left, long highest, Table table) throws IOException {
		Audit made = Audit.of(this.ids.path());
		Audit drawn = Audit.of(this.counted.path());
		List<Range> ranges = this.logs.stream().flatMap((log) -> log.ranges(Kind.STORE_COPIED).stream()).toList();
		long refusals = this.logs.stream().mapToLong(LossLog::counterRefusals).sum()
				+ this.nodes.stream().mapToLong((node) -> node.report().refusals()).sum();
		long reports = this.logs.stream().mapToLong((log) -> log.count(Kind.STORE_COPIED)).sum();
		table.row(this.loss.name(), made.ids(), made.duplicates(), drawn.ids(), highest - left, drawn.duplicates(),
				refusals, reports);
		require(left < highest, "The store lost no number, so the drill shows nothing.");
		require(made.duplicates() == 0, "The nodes made duplicate ids.");
		require(drawn.duplicates() == 0, "Counter numbers were repeated.");
		require(refusals == 0, "Calls were refused.");
		require(ranges.size() == 1 && ranges.get(0).covers(left + 1) && ranges.get(0).covers(highest),
				"The forgotten numbers were not reported, in one range.");
		require(reports == 2, "The copy was not reported once for the counter and once for the ledger.");
	}

	private void require(boolean condition, String fault) {
		if (!condition) {
			this.faults.add(this.loss.name() + " with no node running: " + fault);
		}
	}

	@Override
	public void close() throws IOException {
		this.nodes.forEach(NodeProcess::close);
		this.ids.close();
		this.counted.close();
	}

}
