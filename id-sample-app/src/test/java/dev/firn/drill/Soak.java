package dev.firn.drill;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

import dev.firn.drill.SoakFaults.Fault;
import dev.firn.drill.SoakLoad.Refusal;
import dev.firn.drill.SoakLoad.Totals;
import dev.firn.id.servers.PostgresServer;

/** The sample on PostgreSQL, under load, while faults come in a random order. */
final class Soak {

	/** Pools come and go by a thread or two. A leak adds one with each fault. */
	private static final int SPARE_THREADS = 2;

	/** The threads that a fault called for are kept for a minute after their last use. */
	private static final Duration SPARE_THREADS_END = Duration.ofSeconds(90);

	private final SoakFaults faults;

	private final SoakLoad load;

	private final Duration heartbeat;

	private final List<Refusal> outside = new ArrayList<>();

	/** One heartbeat after the end of the last fault. */
	private long calmSince;

	private Soak(SoakFaults faults, SoakLoad load, Duration heartbeat) {
		this.faults = faults;
		this.load = load;
		this.heartbeat = heartbeat;
	}

	/** Takes the minutes or {@code --brief}, and the seed. */
	public static void main(String[] args) {
		Duration length = Duration.ofMinutes(args[0].equals("--brief") ? 0 : Long.parseLong(args[0]));
		long seed = Long.parseLong(args[1]);
		Duration heartbeat = Duration.ofSeconds(length.isZero() ? 3 : 10);
		System.out.printf("Seed %d, a heartbeat of %d s. Logs are in id-sample-app/target/drills.%n", seed,
				heartbeat.toSeconds());
		boolean passed;
		try (PostgresServer database = PostgresServer.start(); Node node = new Node("soak")) {
			// A short runway and small blocks, so that a dead task is soon felt.
			node.on(database.url(), database.user(), database.password())
				.with("firn.node.runway=" + 3 * heartbeat.toMillis(), "firn.block.size=200")
				.launchedWith(SoakHooks.class, "-Xmx128m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1")
				.withMovableClock()
				.launch()
				.ready();
			try (SoakLoad load = new SoakLoad(node.address().port())) {
				passed = new Soak(new SoakFaults(node, database), load, heartbeat).run(length, new Random(seed));
			}
		}
		System.out.println(passed ? "Passed" : "FAILED");
		System.exit(passed ? 0 : 1);
	}

	private boolean run(Duration length, Random random) {
		long start = System.nanoTime();
		SoakFaults.await("the load is served", () -> this.load.servedSince(start));
		Map<String, Long> threads = threads();
		double heap = heap();
		boolean recovered = inflictFaults(start, length, random);
		Map<String, Long> threadsAtEnd = new TreeMap<>();
		SoakFaults.within(SPARE_THREADS_END, () -> {
			threadsAtEnd.clear();
			threadsAtEnd.putAll(threads());
			return leaked(threads, threadsAtEnd) <= SPARE_THREADS;
		});
		double heapAtEnd = heap();
		Totals totals = this.load.finish();
		// A key that the table refused never reached a caller.
		long duplicates = totals.duplicates()
				+ Pattern.compile("duplicate key value").matcher(this.faults.node().log()).results().count();
		long leaked = leaked(threads, threadsAtEnd);
		System.out.printf("""

				Ids                       %,d, and %,d numbers from blocks
				Duplicates                %,d
				Ids dated in the future   %,d
				Refusals outside a fault  %,d, of %,d in all
				Threads                   %d at the start, %d at the end
				Heap after a GC           %.1f MB at the start, %.1f MB at the end
				""", totals.ids(), totals.numbers(), duplicates, totals.future(), this.outside.size(),
				totals.refusals(), sum(threads), sum(threadsAtEnd), heap, heapAtEnd);
		this.outside.stream().map(Refusal::what).distinct().limit(5).forEach(System.out::println);
		if (leaked > SPARE_THREADS) {
			System.out.println("Threads leaked, from " + threads + " to " + threadsAtEnd);
		}
		return recovered && duplicates == 0 && totals.future() == 0 && this.outside.isEmpty()
				&& leaked <= SPARE_THREADS;
	}

	/**
	 * Deals whole rounds of the faults, and stops at one that the node never got over.
	 */
	private boolean inflictFaults(long start, Duration length, Random random) {
		this.calmSince = start;
		boolean recovered = true;
		List<Fault> round = new ArrayList<>(List.of(Fault.values()));
		for (int i = 0; recovered && (i < round.size() || System.nanoTime() - start < length.toNanos()); i++) {
			if (i % round.size() == 0) {
				Collections.shuffle(round, random);
			}
			// Each fault spans a heartbeat. In a long soak, some outlast the runway.
			Duration lasts = this.heartbeat.plusMillis(100 + random.nextInt(length.isZero() ? 200 : 25_000));
			this.outside.addAll(this.load.refusalsWithin(this.calmSince, System.nanoTime()));
			recovered = survives(round.get(i % round.size()), lasts);
		}
		this.outside.addAll(this.load.refusalsWithin(this.calmSince, System.nanoTime()));
		return recovered;
	}

	private boolean survives(Fault fault, Duration lasts) {
		long began = System.nanoTime();
		this.faults.inflict(fault, lasts);
		long ended = System.nanoTime();
		this.calmSince = ended + this.heartbeat.toNanos();
		String versions = versions();
		SoakFaults.pass(this.heartbeat);
		// Ids alone prove nothing while the runway lasts: renewal must be alive too.
		boolean recovered = SoakFaults.within(Duration.ofMinutes(1),
				() -> this.load.servedSince(this.calmSince + 500_000_000) && !versions().equals(versions));
		List<Refusal> refusals = this.load.refusalsWithin(began, System.nanoTime());
		System.out.printf("%-30s %5.1f s, %5d refusals, the last sent %.1f s after its end%n", fault,
				(ended - began) / 1e9, refusals.size(),
				refusals.stream().mapToLong((it) -> Math.max(0, it.sent() - ended)).max().orElse(0) / 1e9);
		if (!recovered) {
			System.out.println("The node never recovered: " + this.faults.node().health().body());
		}
		return recovered;
	}

	/** Each write gives a record a new version. */
	private String versions() {
		return this.faults.database().psql("postgres", "SELECT sum(record_version) FROM firn_node");
	}

	private double heap() {
		return Long.parseLong(this.faults.hook("heap")) / 1e6;
	}

	private Map<String, Long> threads() {
		return this.faults.hook("threads")
			.lines()
			.collect(
					Collectors.groupingBy((name) -> name.replaceAll("\\d+", "#"), TreeMap::new, Collectors.counting()));
	}

	/** The first thread of its kind may have been started on demand, and is no leak. */
	private static long leaked(Map<String, Long> before, Map<String, Long> after) {
		return after.entrySet()
			.stream()
			.mapToLong((kind) -> Math.max(0, kind.getValue() - before.getOrDefault(kind.getKey(), 1L)))
			.sum();
	}

	private static long sum(Map<String, Long> threads) {
		return threads.values().stream().mapToLong(Long::longValue).sum();
	}

}
