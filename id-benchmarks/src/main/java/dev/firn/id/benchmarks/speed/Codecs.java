package dev.firn.id.benchmarks.speed;

import java.util.List;

import dev.firn.id.form.PublicIds;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.sqids.Sqids;

/** An id of today's size, encoded and decoded by a codec that all threads share. */
@State(Scope.Benchmark)
public class Codecs {

	private final PublicIds firn = new PublicIds(new byte[32]);

	private final Sqids sqids = Sqids.builder().build();

	@Benchmark
	public long firn(Ids ids) {
		return this.firn.decode("ord", this.firn.encode("ord", ids.next++));
	}

	@Benchmark
	public long sqids(Ids ids) {
		return this.sqids.decode(this.sqids.encode(List.of(ids.next++))).get(0);
	}

	@State(Scope.Thread)
	public static class Ids {

		long next = 262_266_004_713_013_249L;

	}

}
