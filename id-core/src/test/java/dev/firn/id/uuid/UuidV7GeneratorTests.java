package dev.firn.id.uuid;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

import dev.firn.id.IdUnavailableException;
import dev.firn.id.ManualClock;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

class UuidV7GeneratorTests {

	private static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");

	private final ManualClock clock = new ManualClock(NOW);

	private final UuidV7Generator uuids = new UuidV7Generator(this.clock);

	@Test
	void readsTheTimeOfTheExampleInTheRfc() {
		assertThat(UuidV7Generator.timeOf(UUID.fromString("017f22e2-79b0-7cc3-98c4-dc0c0c07398f")))
			.isEqualTo("2022-02-22T19:22:22Z");
	}

	@Test
	void otherVersionsAndVariantsHaveNoTime() {
		for (String text : List.of("919108f7-52d1-4320-9bac-f847db4148a8", "017f22e2-79b0-7cc3-c8c4-dc0c0c07398f")) {
			assertThatIllegalArgumentException().isThrownBy(() -> UuidV7Generator.timeOf(UUID.fromString(text)))
				.withMessageContaining(text);
		}
	}

	@Property(seed = "7", tries = 200)
	void carriesItsMillisecond(@ForAll @LongRange(min = 0, max = (1L << 48) - 1) long millis) {
		Instant time = Instant.ofEpochMilli(millis);
		assertThat(UuidV7Generator.timeOf(new UuidV7Generator(() -> time).next())).isEqualTo(time);
	}

	@Test
	void keepsIncreasingWhileTheClockIsBehindAndThenFollowsItAgain() {
		UUID before = this.uuids.next();
		this.clock.set(NOW.minus(Duration.ofHours(1)));
		UUID during = this.uuids.next();
		this.clock.set(NOW.plusMillis(1));
		UUID after = this.uuids.next();
		assertThat(Stream.of(before, during, after).map(UUID::toString)).isSorted().doesNotHaveDuplicates();
		assertThat(UuidV7Generator.timeOf(during)).isEqualTo(NOW);
		assertThat(UuidV7Generator.timeOf(after)).isEqualTo(NOW.plusMillis(1));
	}

	@Test
	void tryNextCountsOnButDrawsNoRandomBits() {
		assertThat(this.uuids.tryNext()).isEmpty();
		UUID first = this.uuids.next();
		assertThat(this.uuids.tryNext())
			.contains(new UUID(first.getMostSignificantBits(), first.getLeastSignificantBits() + 1));
		this.clock.advance(Duration.ofMillis(1));
		assertThat(this.uuids.tryNext()).isEmpty();
	}

	@Test
	void eachMillisecondDraws73FreshBits() {
		UUID last = this.uuids.next();
		long high = 0;
		long low = 0;
		for (int i = 0; i < 200; i++) {
			this.clock.advance(Duration.ofMillis(1));
			UUID next = this.uuids.next();
			high |= next.getMostSignificantBits() ^ last.getMostSignificantBits();
			low |= next.getLeastSignificantBits() ^ last.getLeastSignificantBits();
		}
		assertThat(Long.bitCount(high & 0xFFFF) + Long.bitCount(low)).isEqualTo(73);
	}

	@Test
	void generatorsOnOneClockDoNotMeet() {
		assertThat(Stream.generate(() -> new UuidV7Generator(this.clock).next()).limit(1_000)).doesNotHaveDuplicates();
	}

	@Test
	void threadsRacingOverAnUnsteadyClockGetIncreasingUuidsAndShareNone() {
		AtomicLong reads = new AtomicLong();
		UuidV7Generator shared = new UuidV7Generator(() -> {
			long read = reads.incrementAndGet();
			return NOW.plusMillis(read / 16 - read % 3);
		});
		Executor threads = (work) -> new Thread(work).start();
		List<CompletableFuture<List<UUID>>> runs = Stream
			.generate(() -> CompletableFuture.supplyAsync(() -> Stream.generate(shared::next).limit(25_000).toList(),
					threads))
			.limit(4)
			.toList();
		runs.forEach((run) -> assertThat(run.join()).isSorted());
		assertThat(runs.stream().flatMap((run) -> run.join().stream()).distinct().count()).isEqualTo(100_000);
	}

	@Test
	void clockThatDoesNotFitIsRefusedAndForgotten() {
		for (long millis : new long[] { -1, 1L << 48 }) {
			this.clock.set(Instant.ofEpochMilli(millis));
			assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(this.uuids::next);
		}
		this.clock.set(NOW);
		assertThat(UuidV7Generator.timeOf(this.uuids.next())).isEqualTo(NOW);
	}

}
