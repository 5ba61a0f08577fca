package dev.firn.id.benchmarks.drill;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

import dev.firn.id.incident.Incident.Kind;

/** What one node has told its operator about a loss so far. */
record LossLog(Path file) {

	long count(Kind kind) {
		return count(kind + ": ");
	}

	long counterRefusals() {
		return count(Node.COUNTER_REFUSED);
	}

	private long count(String words) {
		return text().lines().filter((line) -> line.contains(words)).count();
	}

	/** The counter numbers that it said to check. */
	List<Range> ranges(Kind kind) {
		return Pattern.compile(kind + ": .* from (\\d+) to (\\d+) may ")
			.matcher(text())
			.results()
			.map((found) -> new Range(Long.parseLong(found.group(1)), Long.parseLong(found.group(2))))
			.toList();
	}

	private String text() {
		try {
			return Files.readString(this.file);
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	record Range(long from, long to) {

		boolean covers(long number) {
			return this.from <= number && number <= this.to;
		}

	}

}
