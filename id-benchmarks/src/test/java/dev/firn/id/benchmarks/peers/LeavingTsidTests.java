package dev.firn.id.benchmarks.peers;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Random;
import java.util.stream.LongStream;

import dev.firn.id.DecodedId;
import dev.firn.id.GeneratorBuilder;
import dev.firn.id.IdLayout;
import dev.firn.id.ManualClock;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.StartRefusedException;
import dev.firn.id.Zone;
import dev.firn.id.form.Base32;
import dev.firn.id.ledger.MemoryLedger;
import io.hypersistence.tsid.TSID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** Holds the preset, and the recipe in docs/migration.md, to the library's own ids. */
class LeavingTsidTests {

	private static final Instant NOW = Instant.parse("2026-03-01T12:00:00.123Z");

	private static final Zone NEW = new Zone("new", 512, 1023);

	private final Random random = new Random(1);

	private final ManualClock clock = new ManualClock(NOW);

	@AfterEach
	void forgetTheNode() {
		System.clearProperty("tsid.node");
		System.clearProperty("tsid.node.count");
	}

	@Test
	void presetReadsTheTimeAndTheNodeOfATsidAndWritesItsText() {
		for (int i = 0; i < 2_000; i++) {
			Instant time = IdLayout.TSID.epoch().plusMillis(this.random.nextLong(IdLayout.TSID.lifetime().toMillis()));
			int node = this.random.nextInt(1024);
			TSID old = oldNodeAt(time).withNode(node).build().generate();
			DecodedId parts = IdLayout.TSID.decode(old.toLong());
			assertThat(parts.time()).isEqualTo(old.getInstant()).isBetween(time, time.plusMillis(1));
			assertThat(parts.node()).isEqualTo(node);
			assertThat(Base32.encode(old.toLong())).isEqualTo(old.toString());
		}
	}

	@Test
	void libraryReadsTheTimeOfANewId() {
		try (SnowflakeGenerator ids = newNode().start()) {
			assertThat(TSID.from(ids.nextId()).getInstant()).isEqualTo(NOW);
		}
	}

	@Test
	void oldNodesThatAreGivenNoNumberFallIntoAnyZone() {
		assertThat(LongStream.generate(() -> oldNodeAt(NOW).build().generate().toLong())
			.limit(200)
			.filter((id) -> NEW.contains(IdLayout.TSID.decode(id).node()))
			.count()).isBetween(70L, 130L);
	}

	@ParameterizedTest
	@CsvSource({ ", 511, false", ", 512, true", "256, 127, false", "256, 128, true", "4096, 2047, false" })
	void oldNodesOfTheLowerHalfStayOutOfTheZone(String count, String node, boolean inZone) {
		System.setProperty("tsid.node", node);
		if (count != null) {
			System.setProperty("tsid.node.count", count);
		}
		TSID.Factory old = oldNodeAt(NOW).build();
		assertThat(LongStream.generate(() -> old.generate().toLong())
			.limit(40_000)
			.mapToObj((id) -> NEW.contains(IdLayout.TSID.decode(id).node()))
			.distinct()).containsExactly(inZone);
	}

	@Test
	void minimumIdHoldsTheStartBackUntilTheIdsOfABusyOldNodeArePast() {
		TSID.Factory old = oldNodeAt(NOW).build();
		long largest = LongStream.generate(() -> old.generate().toLong()).limit(100_000).max().orElseThrow();
		GeneratorBuilder node = newNode().minimumId(largest);
		this.clock.advance(Duration.ofMillis(20));
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(node::start);
		this.clock.advance(Duration.ofMillis(10));
		try (SnowflakeGenerator ids = node.start()) {
			assertThat(ids.nextId()).isGreaterThan(largest);
		}
	}

	private TSID.Factory.Builder oldNodeAt(Instant time) {
		return TSID.Factory.builder().withRandom(this.random).withClock(Clock.fixed(time, ZoneOffset.UTC));
	}

	private GeneratorBuilder newNode() {
		return SnowflakeGenerator.builder().layout(IdLayout.TSID).ledger(new MemoryLedger()).clock(this.clock);
	}

}
