package dev.firn.id;

import java.time.Instant;
import java.util.List;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

class IdLayoutTests {

	private static final Instant EPOCH = Instant.parse("2025-01-01T00:00:00Z");

	@Test
	void composesAndDecodesTheWorkedExample() {
		assertThat(IdLayout.DEFAULT.compose(2000, 7, 0)).isEqualTo(8388636672L);
		assertThat(IdLayout.DEFAULT.decode(8388636672L)).isEqualTo(new DecodedId(EPOCH.plusSeconds(2), 7, 0));
	}

	@Test
	void defaultLayoutHasTheDocumentedCapacity() {
		IdLayout layout = IdLayout.DEFAULT;
		assertThat(layout.idsPerMillisecond()).isEqualTo(4096);
		assertThat(layout.nodes()).isEqualTo(1024);
		assertThat(Math.round(layout.lifetime().toDays() / 36.525)).isEqualTo(697);
		assertThat(layout.lastsUntil()).isEqualTo("2094-09-07T15:47:35.551Z");
		assertThat(layout.maxId()).isEqualTo(Long.MAX_VALUE);
		assertThat(layout).hasToString("41/10/12 from 2025-01-01T00:00:00Z");
	}

	@Test
	void presetsMatchTheirNamesakes() {
		assertThat(IdLayout.DISCORD.decode(175928847299117063L))
			.isEqualTo(new DecodedId(Instant.parse("2016-04-30T11:18:25.796Z"), 32, 7));
		assertThat(IdLayout.TWITTER).hasToString("41/10/12 from 2010-11-04T01:42:54.657Z");
		assertThat(IdLayout.INSTAGRAM).hasToString("40/13/10 from 2011-08-24T21:07:01.721Z");
		assertThat(IdLayout.TSID).hasToString("41/10/12 from 2020-01-01T00:00:00Z");
		assertThat(IdLayout.JAVASCRIPT.maxId()).isEqualTo((1L << 53) - 1);
	}

	@Test
	void layoutsAreEqualOnlyInEveryPart() {
		assertThat(IdLayout.of(EPOCH, 41, 10, 12)).isEqualTo(IdLayout.DEFAULT)
			.hasSameHashCodeAs(IdLayout.DEFAULT)
			.isNotIn(IdLayout.TWITTER, IdLayout.of(EPOCH, 40, 10, 12), IdLayout.of(EPOCH, 41, 9, 12),
					IdLayout.of(EPOCH, 41, 10, 11));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			41 | 12 | 12 | 41 time + 12 node + 12 counter bits make 65, and an id has 63. Remove 2 bits.
			42 | 10 | 12 | Remove 1 bit.
			0  | 10 | 12 | timeBits: 0 is out of range
			41 | -1 | 12 | nodeBits: -1 is out of range
			20 | 1  | 31 | counterBits: 31 is out of range
			""")
	void impossibleSplitIsRefusedWithItsCause(int time, int node, int counter, String message) {
		assertThatIllegalArgumentException().isThrownBy(() -> IdLayout.of(EPOCH, time, node, counter))
			.withMessageContaining(message);
	}

	@Test
	void epochThatWouldBeRoundedOrOverflowIsRefused() {
		for (Instant epoch : List.of(EPOCH.plusNanos(1), Instant.MIN, Instant.parse("+10000-01-01T00:00:00Z"))) {
			assertThatIllegalArgumentException().isThrownBy(() -> IdLayout.of(epoch, 41, 10, 12))
				.withMessageContaining("epoch");
		}
	}

	@Test
	void partsAndIdsThatDoNotFitAreRefused() {
		IdLayout layout = IdLayout.JAVASCRIPT;
		assertThatIllegalArgumentException().isThrownBy(() -> layout.compose(1L << 41, 0, 0));
		assertThatIllegalArgumentException().isThrownBy(() -> layout.compose(0, 32, 0));
		assertThatIllegalArgumentException().isThrownBy(() -> layout.compose(0, 0, 128));
		assertThatIllegalArgumentException().isThrownBy(() -> layout.decode(-1));
		assertThatIllegalArgumentException().isThrownBy(() -> layout.decode(1L << 53));
		assertThatIllegalArgumentException().isThrownBy(() -> layout.minIdAt(layout.lastsUntil().plusMillis(1)));
	}

	@Test
	void rangeOfTimeMayReachBeyondTheLayoutAndMatchesNoIdOutsideIt() {
		IdLayout layout = IdLayout.JAVASCRIPT;
		for (Instant early : List.of(EPOCH.minusNanos(1), Instant.MIN)) {
			assertThat(layout.minIdAt(early)).isZero();
			assertThat(layout.maxIdAt(early)).isEqualTo(-1);
		}
		assertThat(layout.maxIdAt(EPOCH)).isEqualTo(4095);
		assertThat(layout.maxIdAt(Instant.MAX)).isEqualTo(layout.maxId());
	}

}
