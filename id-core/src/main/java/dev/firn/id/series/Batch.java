package dev.firn.id.series;

import java.sql.Connection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Not for users: documents that are stored together. Each count is visited once, and in
 * the same order on every node, so two batches cannot deadlock.
 */
public final class Batch {

	private final Map<Count, Run> runs = new TreeMap<>(Comparator.comparing(Count::series).thenComparing(Count::key));

	private final Counting counting;

	Batch(Counting counting) {
		this.counting = counting;
	}

	/** Adds a document that needs a number. */
	public void add(Series series, Consumer<String> document) {
		runOf(series, series.count()).documents.add(document);
	}

	/** Adds a number that is set already, so that its count will not give it again. */
	public void keep(Series series, String text) {
		Count count = series.countOf(text);
		if (count != null) {
			Run run = runOf(series, count);
			run.floor = Math.max(run.floor, count.numberIn(text));
		}
	}

	private Run runOf(Series series, Count count) {
		return this.runs.computeIfAbsent(count, (it) -> new Run(series.definition()));
	}

	/** Hands each document its number, in the order in which they were added. */
	public void take(Connection connection) {
		this.runs.forEach((count, run) -> {
			run.last = this.counting.advance(connection, run.series, count, run.floor, run.documents.size());
			long number = run.last - run.documents.size();
			for (Consumer<String> document : run.documents) {
				document.accept(run.series.format.text(count, ++number));
			}
		});
	}

	/** Returns the numbers just taken, when the transaction goes on without them. */
	public void giveBack(Connection connection) {
		this.runs.forEach((count, run) -> {
			if (run.last > 0) {
				this.counting.giveBack(connection, run.series, count, run.last, run.documents.size());
			}
		});
	}

	private static final class Run {

		private final List<Consumer<String>> documents = new ArrayList<>();

		private final Definition series;

		private long floor;

		private long last;

		Run(Definition series) {
			this.series = series;
		}

	}

}
