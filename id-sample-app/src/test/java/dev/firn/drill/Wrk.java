package dev.firn.drill;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

import dev.firn.id.servers.Child;

/**
 * What a run of wrk reported.
 *
 * @param failures socket errors, time-outs, and answers with a status of 400 or more
 */
record Wrk(long requests, long micros, long p99Micros, long failures) {

	static List<String> command(String url, int seconds, String... scriptArguments) {
		String script = Path.of("src/test/resources/dev/firn/drill/post.lua").toAbsolutePath().toString();
		return Stream
			.concat(Stream.of(Child.program("wrk"), "--threads=1", "--connections=16", "--timeout=20s",
					"--duration=" + seconds + "s", "--script=" + script, url, "--"), Stream.of(scriptArguments))
			.toList();
	}

	static Wrk parse(String output) {
		long[] fields = Stream.of(output.substring(output.lastIndexOf("result ")).strip().split(" "))
			.skip(1)
			.mapToLong(Long::parseLong)
			.toArray();
		return new Wrk(fields[0], fields[1], fields[2], fields[3]);
	}

	double perSecond() {
		return this.requests * 1e6 / this.micros;
	}

}
