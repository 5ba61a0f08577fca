package dev.firn.id.benchmarks.speed;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

import dev.firn.id.IdLayout;
import dev.firn.id.benchmarks.peers.Contender;
import dev.firn.id.benchmarks.peers.Scratch;
import dev.firn.id.benchmarks.peers.Source;
import dev.firn.id.benchmarks.table.Table;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.util.ListStatistics;
import org.openjdk.jmh.util.Statistics;

/** Runs the JMH benchmarks behind each table of the manual, and prints the table. */
public final class Speed {

	private final Harness harness;

	private final Ranges ranges;

	private Speed(boolean brief) {
		this.ranges = new Ranges(brief ? 1 : 10);
		this.harness = new Harness(brief ? 1 : 5);
	}

	public static void main(String[] args) throws Exception {
		List<String> names = new ArrayList<>(List.of(args));
		Map<String, Callable<Table>> tables = new Speed(names.remove("--brief")).tables();
		if (!tables.keySet().containsAll(names)) {
			System.err.println("Unknown table in " + names + ". Choose from " + tables.keySet() + ".");
			System.exit(2);
		}
		for (Map.Entry<String, Callable<Table>> table : tables.entrySet()) {
			if (names.isEmpty() || names.contains(table.getKey())) {
				System.err.print(table.getKey() + " ");
				System.out.println("\n\n" + table.getValue().call());
			}
		}
	}

	private Map<String, Callable<Table>> tables() {
		Map<String, Callable<Table>> tables = new LinkedHashMap<>();
		tables.put("headlines", this.ranges::headlines);
		tables.put("cap", this::cap);
		tables.put("wide", () -> race("41/2/20", 1, 2, entrants(Contender.FIRN, Contender.LIMIT, Contender.AGRONA,
				Contender.COSID, Contender.COSID_WITHOUT_EXPIRY, Contender.TSID_FACTORY)));
		tables.put("turns", this::turns);
		tables.put("crowd", this::crowd);
		tables.put("batch", this::batch);
		tables.put("latency", this::latency);
		tables.put("blocks", () -> race("Blocks", 1, 2, List.of(new Entrant("Firn", rate("Blocks.firn")),
				new Entrant("CosId segment chain", rate("Blocks.cosId")))));
		tables.put("uuid", () -> race("UUIDv7", 1, 2, List.of(new Entrant("Firn", rate("Uuids.firn")),
				new Entrant("java-uuid-generator", rate("Uuids.jug")))));
		tables.put("public-ids", this.ranges::publicIds);
		return tables;
	}

	private Table cap() throws IOException {
		Table table = new Table("41/10/12, one thread", "Million ids/s", "Of the cap", "Of a core",
				"Ahead of the clock after 2 s");
		List<Contender> contenders = List.of(Contender.FIRN, Contender.AGRONA, Contender.COSID, Contender.HUTOOL,
				Contender.MYBATIS_PLUS, Contender.TSID_FACTORY);
		List<RunResult> results = this.harness.compare(contenders.stream()
			.map((contender) -> nextId(contender).param("wide", "false").addProfiler(CpuShare.class))
			.toList());
		for (int i = 0; i < contenders.size(); i++) {
			RunResult result = results.get(i);
			double ofCap = score(result) * 1000 / IdLayout.DEFAULT.idsPerMillisecond();
			table.row(contenders.get(i).label(), cell(result.getPrimaryResult(), 3), Table.number(100 * ofCap, 1) + "%",
					cell(secondary(result, CpuShare.LABEL), 1) + "%",
					Table.number(millisAhead(contenders.get(i)), 0) + " ms");
		}
		return table;
	}

	/**
	 * Draws ids for two seconds, and returns the furthest that one was dated into the
	 * future.
	 */
	private static int millisAhead(Contender contender) throws IOException {
		try (Scratch directory = Scratch.create();
				Source source = contender.start(IdLayout.DEFAULT, directory.path())) {
			long ahead = 0;
			long now = System.currentTimeMillis();
			for (long end = now + 2_000; now < end;) {
				long id = 0;
				for (int i = 0; i < 100; i++) {
					id = source.ids().getAsLong();
				}
				now = System.currentTimeMillis();
				ahead = Math.max(ahead, source.millisOf(id) - now);
			}
			return Math.toIntExact(ahead);
		}
	}

	private Table turns() {
		Table table = new Table("41/2/20, one thread, in turns", "Firn ÷ this");
		List<Contender> rivals = List.of(Contender.LIMIT, Contender.AGRONA, Contender.COSID, Contender.FIRN);
		List<RunResult> results = this.harness
			.compare(rivals.stream().map((rival) -> rate("Turns.round").param("rival", rival.name())).toList());
		for (int i = 0; i < rivals.size(); i++) {
			table.row(rivals.get(i).label(), mean(secondary(results.get(i), "ratio").getStatistics(), 3));
		}
		return table;
	}

	private Table crowd() {
		List<Entrant> entrants = entrants(Contender.FIRN, Contender.AGRONA);
		// The compiler gets a small share of the cores, and each thread few turns in a
		// second.
		entrants.forEach((entrant) -> entrant.options()
			.warmupIterations(2)
			.warmupTime(TimeValue.milliseconds(1_500))
			.measurementIterations(3)
			.measurementTime(TimeValue.seconds(1)));
		return race("41/2/20", 16, 100, entrants);
	}

	/** Compares the first entrant, which is Firn, with each of the others. */
	private Table race(String title, int fewer, int more, List<Entrant> entrants) {
		Table table = new Table(title + ", million ids/s", fewer + ((fewer == 1) ? " thread" : " threads"),
				"Firn ÷ this", more + " threads", "Firn ÷ this");
		List<RunResult> few = compare(entrants, fewer);
		List<RunResult> many = compare(entrants, more);
		for (int i = 0; i < entrants.size(); i++) {
			table.row(entrants.get(i).label(), cell(few.get(i).getPrimaryResult(), 1), ratio(few.get(0), few.get(i)),
					cell(many.get(i).getPrimaryResult(), 1), ratio(many.get(0), many.get(i)));
		}
		return table;
	}

	private Table batch() {
		Table table = new Table("41/2/20, one thread", "Million ids/s", "÷ Agrona", "Bytes allocated for an id");
		List<Entrant> entrants = List.of(new Entrant("Agrona", nextId(Contender.AGRONA)),
				new Entrant("Firn `nextId()`", nextId(Contender.FIRN)),
				new Entrant("Firn `nextIds(1000)`", rate("Batch.next")));
		entrants.forEach((entrant) -> entrant.options().addProfiler(GCProfiler.class));
		List<RunResult> results = compare(entrants, 1);
		for (int i = 0; i < entrants.size(); i++) {
			RunResult result = results.get(i);
			table.row(entrants.get(i).label(), cell(result.getPrimaryResult(), 1), ratio(result, results.get(0)),
					Table.number(secondary(result, "gc.alloc.rate.norm").getScore(), 3));
		}
		return table;
	}

	private Table latency() {
		Table table = new Table("`nextId()` at half the cap, ns", "Ledger healthy", "Ledger frozen",
				"Frozen ÷ healthy");
		// A fork then spans the five seconds from one renewal to the next.
		List<RunResult> results = this.harness.compare(Stream.of("false", "true")
			.map((frozen) -> Harness.benchmark("Latency.alone").param("frozen", frozen).measurementIterations(9))
			.toList());
		for (String rank : List.of("50", "99", "99.9", "99.99")) {
			Statistics healthy = percentiles(results.get(0), Double.parseDouble(rank));
			Statistics frozen = percentiles(results.get(1), Double.parseDouble(rank));
			table.row("p" + rank, mean(healthy, 0), mean(frozen, 0),
					Table.ratio(frozen.getMean(), frozen.getMeanErrorAt(Table.CONFIDENCE), healthy.getMean(),
							healthy.getMeanErrorAt(Table.CONFIDENCE)));
		}
		RunResult pair = this.harness.compare(List.of(Harness.benchmark("Latency.inTurns").measurementIterations(9)))
			.get(0);
		table.row("p99.9, in turns", mean(secondary(pair, "healthy").getStatistics(), 0),
				mean(secondary(pair, "frozen").getStatistics(), 0), mean(secondary(pair, "ratio").getStatistics(), 2));
		return table;
	}

	/** Takes one percentile from each iteration, so that it has an error. */
	private static Statistics percentiles(RunResult result, double rank) {
		return new ListStatistics(result.getAggregatedResult()
			.getIterationResults()
			.stream()
			.mapToDouble((iteration) -> iteration.getPrimaryResult().getStatistics().getPercentile(rank))
			.toArray());
	}

	private List<RunResult> compare(List<Entrant> entrants, int threads) {
		return this.harness.compare(entrants.stream().map((entrant) -> entrant.options().threads(threads)).toList());
	}

	private static List<Entrant> entrants(Contender... contenders) {
		return Stream.of(contenders).map((contender) -> new Entrant(contender.label(), nextId(contender))).toList();
	}

	private static ChainedOptionsBuilder nextId(Contender contender) {
		return rate("NextId.next").param("contender", contender.name());
	}

	private static ChainedOptionsBuilder rate(String method) {
		return Harness.benchmark(method).timeUnit(TimeUnit.MICROSECONDS);
	}

	private static Result<?> secondary(RunResult result, String label) {
		return Objects.requireNonNull(result.getSecondaryResults().get(label), label);
	}

	private static double score(RunResult result) {
		return result.getPrimaryResult().getScore();
	}

	private static String ratio(RunResult one, RunResult other) {
		return one.equals(other) ? "" : Table.ratio(score(one), one.getPrimaryResult().getScoreError(), score(other),
				other.getPrimaryResult().getScoreError());
	}

	private static String cell(Result<?> result, int decimals) {
		return Table.number(result.getScore(), result.getScoreError(), decimals);
	}

	private static String mean(Statistics values, int decimals) {
		return Table.number(values.getMean(), values.getMeanErrorAt(Table.CONFIDENCE), decimals);
	}

	private record Entrant(String label, ChainedOptionsBuilder options) {
	}

}
