package dev.firn.id.benchmarks.speed;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

import dev.firn.id.benchmarks.peers.Contender;
import dev.firn.id.benchmarks.table.Spread;
import dev.firn.id.benchmarks.table.Table;

/**
 * Ratios with their range over fresh JVMs. A rate can depend on where a JVM's threads and
 * objects happen to land, which the iterations of one fork do not show.
 */
record Ranges(int rounds) {

	Table headlines() {
		Run firn = nextId(Contender.FIRN, 1);
		Run agrona = nextId(Contender.AGRONA, 1);
		return table(new Ratio("`nextId()` ÷ a clock read and an atomic add", firn, nextId(Contender.LIMIT, 1)),
				new Ratio("`nextId()` ÷ Agrona", firn, agrona),
				new Ratio("`nextId()` ÷ CosId, with its guards", firn, nextId(Contender.COSID, 1)),
				new Ratio("`nextIds(1000)` ÷ Agrona, for each id", new Run("Batch.next", Contender.FIRN, 1), agrona),
				new Ratio("`nextId()` ÷ Agrona, on two threads", nextId(Contender.FIRN, 2),
						nextId(Contender.AGRONA, 2)));
	}

	Table publicIds() {
		Run firn = new Run("Codecs.firn", Contender.FIRN, 1);
		return table(new Ratio("Firn ÷ Sqids", firn, new Run("Codecs.sqids", Contender.FIRN, 1)),
				new Ratio("Firn on two threads ÷ on one", new Run("Codecs.firn", Contender.FIRN, 2), firn));
	}

	private Table table(Ratio... ratios) {
		List<Spread> spreads = List.of(ratios).stream().map((ratio) -> new Spread()).toList();
		Harness harness = new Harness(1);
		for (int round = 0; round < this.rounds; round++) {
			Map<Run, Double> rates = new HashMap<>();
			for (int i = 0; i < ratios.length; i++) {
				spreads.get(i)
					.add(rates.computeIfAbsent(ratios[i].one(), (run) -> run.rate(harness))
							/ rates.computeIfAbsent(ratios[i].other(), (run) -> run.rate(harness)));
			}
		}
		Table table = new Table("Ratio of rates", "Median (range)");
		for (int i = 0; i < ratios.length; i++) {
			table.row(ratios[i].label(), spreads.get(i).format(2));
		}
		return table;
	}

	private static Run nextId(Contender contender, int threads) {
		return new Run("NextId.next", contender, threads);
	}

	private record Ratio(String label, Run one, Run other) {
	}

	/** One fork. Only {@link NextId} has a choice of contender. */
	private record Run(String method, Contender contender, int threads) {

		double rate(Harness harness) {
			return harness
				.compare(List
					.of(Harness.benchmark(this.method).param("contender", this.contender.name()).threads(this.threads)))
				.get(0)
				.getPrimaryResult()
				.getScore();
		}

	}

}
