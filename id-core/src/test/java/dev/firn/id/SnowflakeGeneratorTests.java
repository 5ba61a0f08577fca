package dev.firn.id;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import dev.firn.id.GeneratorStatus.Counts;
import dev.firn.id.GeneratorStatus.NodeState;
import dev.firn.id.IdUnavailableException.Reason;
import dev.firn.id.internal.host.Host;
import dev.firn.id.internal.host.SystemHost;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

class SnowflakeGeneratorTests extends Rig {

	@Test
	void numberAloneIsEnoughAndCarriesAWarning() {
		ManualClock early = new ManualClock(IdLayout.DEFAULT.epoch().plusSeconds(1));
		try (SnowflakeGenerator ids = SnowflakeGenerator.builder().number(7).clock(early).start()) {
			assertThat(ids.nextId()).as("after the start-up wait of a second").isEqualTo(8388636672L);
			assertThat(ids.status().warnings()).singleElement().asString().contains("the directory of a FileLedger");
			assertThat(ids.status().grantedUntil()).isEqualTo(IdLayout.DEFAULT.lastsUntil());
		}
	}

	@ParameterizedTest
	@ValueSource(ints = { 41, 61 })
	void fullMillisecondWaitsForTheNextWithOrWithoutBitsToSpare(int timeBits) {
		SnowflakeGenerator ids = node().layout(IdLayout.of(T0.minusSeconds(1), timeBits, 0, 2)).start();
		assertThat(Stream.generate(() -> next(ids)).limit(5)).containsExactly(new DecodedId(T0, 0, 0),
				new DecodedId(T0, 0, 1), new DecodedId(T0, 0, 2), new DecodedId(T0, 0, 3),
				new DecodedId(T0.plusMillis(1), 0, 0));
		assertThat(this.clock.instant()).isEqualTo(T0.plusMillis(1));
		assertThat(ids.status().counts()).isEqualTo(new Counts(5, 1, 0, 0, 0));
	}

	@Test
	void tryNextIdGivesNothingWhereNextIdWouldWaitOrRefuse() {
		SnowflakeGenerator ids = node().layout(IdLayout.of(T0.minusSeconds(1), 41, 0, 1)).start();
		assertThat(ids.tryNextId().orElseThrow()).isEqualTo(ids.tryNextId().orElseThrow() - 1);
		assertThat(ids.tryNextId()).as("in a full millisecond").isEmpty();
		assertThat(this.clock.instant()).as("a wait would move the clock").isEqualTo(T0);
		this.clock.advance(Duration.ofMillis(1));
		assertThat(ids.layout().decode(ids.tryNextId().orElseThrow())).isEqualTo(new DecodedId(T0.plusMillis(1), 0, 0));
		this.clock.set(T0.minusSeconds(5));
		assertThat(ids.tryNextId()).as("after a large step back").isEmpty();
		this.clock.set(T0.plusSeconds(5));
		assertThat(ids.tryNextId()).as("in a jump that has not held yet").isEmpty();
		this.clock.set(T0.plusMillis(1));
		ids.close();
		assertThat(ids.tryNextId()).as("once closed").isEmpty();
		assertThat(ids.status().counts()).extracting(Counts::issued, Counts::waits, Counts::refusals)
			.containsExactly(3L, 0L, 0L);
	}

	@Test
	void nextIdsFillsWholeMillisecondsInOrder() {
		SnowflakeGenerator ids = node().counterStart(CounterStart.SPREAD).start();
		long before = ids.nextId();
		long[] many = ids.nextIds(10_000);
		assertThat(many).hasSize(10_000).isSorted().doesNotHaveDuplicates();
		assertThat(many[0]).isEqualTo(before + 1);
		assertThat(ids.layout().decode(many[9_999]).time()).isEqualTo(T0.plusMillis(2));
		assertThat(ids.nextId()).isEqualTo(many[9_999] + 1);
		assertThat(ids.status().counts().issued()).isEqualTo(10_002);
	}

	@Test
	void nextIdsHasAStatedLimit() {
		SnowflakeGenerator ids = node().start();
		assertThat(ids.nextIds(0)).isEmpty();
		assertThatIllegalArgumentException().isThrownBy(() -> ids.nextIds(-1));
		assertThatIllegalArgumentException().isThrownBy(() -> ids.nextIds(10_000_001))
			.withMessageContaining("10000000");
	}

	@Test
	void oneIdASecondFillsShardsEvenly() {
		SnowflakeGenerator ids = node().counterStart(CounterStart.SPREAD).unlimitedRunway().start();
		int[] shards = new int[4];
		for (int i = 0; i < 4_000; i++) {
			long id = ids.nextId();
			assertThat(ids.layout().decode(id).counter()).isLessThan(1024);
			shards[(int) (id % 4)]++;
			run(1);
		}
		// Seven standard deviations.
		assertThat(IntStream.of(shards)).allMatch((count) -> count > 800 && count < 1200);
		assertThat(ids.status().counts().issued()).isEqualTo(4_000);
	}

	@Test
	void spreadNeverMakesABatchThatFitsAMillisecondWait() {
		SnowflakeGenerator ids = node().counterStart(CounterStart.SPREAD).start();
		for (int i = 0; i < 200; i++) {
			ids.nextIds(4_094);
			this.clock.advance(Duration.ofMillis(1));
		}
		assertThat(ids.status().counts().waits()).isZero();
	}

	@Test
	void spreadLeavesSustainedLoadTheWholeCounter() {
		SnowflakeGenerator ids = node().counterStart(CounterStart.SPREAD).start();
		LongStream.range(1, 5 * 4096).forEach((unused) -> ids.nextId());
		assertThat(next(ids)).isEqualTo(new DecodedId(T0.plusMillis(4), ids.status().number(), 4095));
	}

	@Test
	void zeroIsNeverAnId() {
		assertThat(nodeAt(IdLayout.DEFAULT.epoch()).number(0).start().nextId()).isEqualTo(1L << 22);
	}

	@Test
	void threeNodesAskedForMoreThanAMillisecondHoldsMakeExactlyItsCapacity() {
		class MustWait extends RuntimeException {

			MustWait() {
				super(null, null, false, false);
			}

		}
		AtomicLong now = new AtomicLong(T0.toEpochMilli());
		Host host = new SystemHost() {
			@Override
			public long millis() {
				return now.get();
			}

			@Override
			public void park(long nanos) {
				throw new MustWait();
			}
		};
		List<SnowflakeGenerator> nodes = Stream.generate(() -> node().host(host).start()).limit(3).toList();
		LongStream.Builder made = LongStream.builder();
		long turnedAway = 0;
		for (int millisecond = 0; millisecond < 100; millisecond++, now.incrementAndGet()) {
			for (int request = 0; request < 3 * 5_000; request++) {
				try {
					made.add(nodes.get(request % 3).nextId());
				}
				catch (MustWait ex) {
					turnedAway++;
				}
			}
		}
		nodes.forEach(SnowflakeGenerator::close);
		long[] ids = made.build().sorted().toArray();
		assertThat(ids.length).isEqualTo(1_228_800);
		assertThat(IntStream.range(1, ids.length).filter((i) -> ids[i] == ids[i - 1]).count()).isZero();
		assertThat(turnedAway).isEqualTo(271_200);
		assertThat(nodes).extracting((node) -> node.status().counts())
			.containsOnly(new Counts(1_228_800 / 3, 271_200 / 3, 0, 0, 0));
	}

	@Test
	void waitOnAStoppedClockIsBounded() {
		AtomicLong parks = new AtomicLong();
		Host host = new SystemHost() {
			@Override
			public long millis() {
				return T0.toEpochMilli();
			}

			@Override
			public void park(long nanos) {
				assertThat(nanos).isBetween(1L, 1_000_000L);
				parks.incrementAndGet();
			}
		};
		try (SnowflakeGenerator ids = node().layout(TWO_NODES).host(host).start()) {
			ids.nextIds(4);
			assertThat(refusedAtOnce(ids, Reason.COUNTER_FULL)).hasMessageContaining("4 ids were taken");
			assertThat(parks).hasValue(3_000);
		}
	}

	@Test
	void closedGeneratorRefusesUntilItIsRestarted() {
		SnowflakeGenerator ids = node().start();
		long before = ids.nextId();
		ids.close();
		ids.close();
		refusedAtOnce(ids, Reason.CLOSED);
		assertThat(ids.status().node()).isEqualTo(NodeState.CLOSED);
		assertThat(ids.status().canIssue()).isFalse();
		ids.restart();
		ids.restart();
		assertThat(ids.nextId()).isGreaterThan(before);
		assertThat(this.ledger.records(FaultyLedger.DEFAULT)).filteredOn((record) -> !record.released()).hasSize(1);
		assertThat(ids.status().counts().issued()).isEqualTo(2);
	}

	@Test
	void badSettingsAreRefusedByName() {
		assertThatIllegalArgumentException().isThrownBy(() -> SnowflakeGenerator.builder().start())
			.withMessageContaining("a ledger, a number, or both");
		assertThatIllegalArgumentException().isThrownBy(() -> node().number(1024).start())
			.withMessage("number(): 1024 is out of range. Use a value from 0 to 1023.");
		assertThatIllegalArgumentException().isThrownBy(() -> node().number(9).zone(new Zone("a", 10, 19)).start())
			.withMessageContaining("from 10 to 19");
		assertThatIllegalArgumentException().isThrownBy(() -> node().zone(new Zone("a", 1000, 1024)).start())
			.withMessageContaining("zone(a): 1024");
		assertThatIllegalArgumentException().isThrownBy(() -> new Zone("a", 2, 1)).withMessageContaining("2-1");
		assertThatIllegalArgumentException().isThrownBy(() -> new Zone("a\nb", 0, 1)).withMessageContaining("'a?b'");
		assertThatIllegalArgumentException().isThrownBy(() -> node().namespace("../x"))
			.withMessageContaining("namespace()");
		assertThatIllegalArgumentException().isThrownBy(() -> node().runway(Duration.ofMillis(99)))
			.withMessageContaining("runway()");
		assertThatIllegalArgumentException().isThrownBy(() -> node().maxStep(Duration.ofSeconds(61)))
			.withMessageContaining("maxStep()");
		assertThatIllegalArgumentException().isThrownBy(() -> node().minimumId(-1))
			.withMessageContaining("minimumId()");
	}

	@Test
	void holderNameStaysOneShortLine() {
		assertThat(node().holder("a\n" + "b".repeat(200)).start().status().holder()).isEqualTo("a?" + "b".repeat(98));
		assertThat(node().start().status().holder()).endsWith("/" + ProcessHandle.current().pid());
	}

}
