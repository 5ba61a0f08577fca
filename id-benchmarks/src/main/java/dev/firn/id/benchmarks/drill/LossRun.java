package dev.firn.id.benchmarks.drill;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

import dev.firn.id.benchmarks.drill.LossLog.Range;
import dev.firn.id.benchmarks.peers.Scratch;
import dev.firn.id.benchmarks.table.Table;
import dev.firn.id.incident.Incident.Kind;

/**
 * Nodes under load on a range with one number to spare, taken through one {@link Loss}.
 */
final class LossRun implements AutoCloseable {

	private final Scratch ids = Scratch.create();

	private final Scratch counted = Scratch.create();

	private final List<NodeProcess> nodes = new ArrayList<>();

	private final List<LossLog> logs = new ArrayList<>();

	private final List<String> faults = new ArrayList<>();

	private final AtomicLong moves = new AtomicLong();

	private final Loss loss;

	LossRun(Loss loss) throws IOException {
		this.loss = loss;
	}

	static Table table() {
		return new Table("loss", "ids", "duplicates", "refusals", "moves", "counter numbers", "duplicates",
				"unreported", "refusals", "LEDGER_WENT_BACK", "COUNTER_WENT_BACK");
	}

	void start(Build build, int count, Path logDirectory) throws IOException, InterruptedException {
		List<String> arguments = List.of("lossy", this.loss.place(), String.valueOf(count + 1),
				this.counted.path().toString());
		for (int i = 1; i <= count; i++) {
			LossLog log = new LossLog(logDirectory.resolve(this.loss.name() + "-" + i + ".log"));
			this.logs.add(log);
			this.nodes.add(new NodeProcess(build.classPath(), log.file(), this.ids.path(), 0, arguments, (before,
					now) -> this.moves.addAndGet((before.number() >= 0 && before.number() != now.number()) ? 1 : 0)));
		}
		for (NodeProcess node : this.nodes) {
			node.startGenerator();
		}
		for (NodeProcess node : this.nodes) {
			node.await("claim a number", (report) -> report.number() >= 0);
		}
	}

	void suffer(Duration dwell) throws IOException, InterruptedException {
		this.loss.backUp();
		List<String> kept = this.loss.writes();
		this.loss.leaveWitness();
		Thread.sleep(dwell.toMillis());
		awaitWritesOfEveryNode(kept);
		require(kept.size() >= this.nodes.size() && this.loss.hasWitness(), "The store had nothing to lose.");
		require(count(Kind.LEDGER_WENT_BACK) + count(Kind.COUNTER_WENT_BACK) + counterRefusals() == 0,
				"An incident or a refusal came before the loss.");
		this.loss.strike(this.counted.path());
		require(!this.loss.hasWitness(), "The store lost nothing, so the drill shows nothing.");
		awaitReports();
		// A counter has only two blocks in hand, so it may refuse while its store is
		// away.
		long whileAway = counterRefusals();
		Thread.sleep(dwell.toMillis());
		for (NodeProcess node : this.nodes) {
			node.awaitIds();
			node.stop();
		}
		require(counterRefusals() == whileAway, "A counter refused calls after its store was back.");
	}

	/** Waits until the store has a newer renewal, and a newer fetch, of each node. */
	private void awaitWritesOfEveryNode(List<String> old) throws InterruptedException {
		Patience.await("every node to write", () -> Collections.disjoint(this.loss.writes(), old));
	}

	/** Gives a slow machine time. Reports that never come are for {@link #judge}. */
	private void awaitReports() throws InterruptedException {
		long deadline = System.nanoTime() + Node.LOSSY_RUNWAY.toNanos();
		Patience.await("the reports",
				() -> this.logs.stream().allMatch(this::reportsTheLossOnce) || System.nanoTime() - deadline > 0);
	}

	/** Adds a row to the {@link #table()}, and returns what went wrong. */
	List<String> judge(Table table) throws IOException {
		List<Range> ranges = this.logs.stream().flatMap((log) -> log.ranges(Kind.COUNTER_WENT_BACK).stream()).toList();
		AtomicLong unreported = new AtomicLong();
		Audit made = Audit.of(this.ids.path());
		Audit drawn = Audit.of(this.counted.path(),
				(number) -> unreported.addAndGet(ranges.stream().anyMatch((range) -> range.covers(number)) ? 0 : 1));
		long refusals = this.nodes.stream().mapToLong((node) -> node.report().refusals()).sum();
		table.row(this.loss.name(), made.ids(), made.duplicates(), refusals, this.moves.get(), drawn.ids(),
				drawn.duplicates(), unreported.get(), counterRefusals(), count(Kind.LEDGER_WENT_BACK),
				count(Kind.COUNTER_WENT_BACK));
		require(made.ids() >= this.nodes.stream().mapToLong((node) -> node.report().ids()).sum()
				&& (drawn.ids() > 0) == this.loss.hasCounter(),
				"The nodes wrote down less than they issued, so the check for duplicates is blind.");
		require(made.duplicates() == 0, "The nodes made duplicate ids.");
		require(refusals == 0, "Ids were refused.");
		require(this.moves.get() == 0, "A node changed its number.");
		require(drawn.duplicates() > 0 || !this.loss.repeatsNumbers(), "No number was repeated to test the ranges.");
		require(drawn.duplicates() == 0 || this.loss.repeatsNumbers(), "Counter numbers were repeated.");
		require(unreported.get() == 0, "Counter numbers were repeated outside every reported range.");
		require(this.logs.stream().allMatch(this::reportsTheLossOnce), "A node did not report the loss exactly once.");
		return this.faults;
	}

	private boolean reportsTheLossOnce(LossLog log) {
		return log.count(Kind.LEDGER_WENT_BACK) == 1 && log.count(Kind.NUMBER_SHARED) == 0
				&& log.ranges(Kind.COUNTER_WENT_BACK).size() == (this.loss.hasCounter() ? 1 : 0);
	}

	private long count(Kind kind) {
		return this.logs.stream().mapToLong((log) -> log.count(kind)).sum();
	}

	private long counterRefusals() {
		return this.logs.stream().mapToLong(LossLog::counterRefusals).sum();
	}

	private void require(boolean condition, String fault) {
		if (!condition) {
			this.faults.add(this.loss.name() + ": " + fault);
		}
	}

	@Override
	public void close() throws IOException {
		this.nodes.forEach(NodeProcess::close);
		this.ids.close();
		this.counted.close();
	}

}
