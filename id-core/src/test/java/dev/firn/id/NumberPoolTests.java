package dev.firn.id;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import dev.firn.id.ledger.MemoryLedger;
import dev.firn.id.ledger.NodeRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class NumberPoolTests extends Rig {

	@Test
	void identicalPodsGetDifferentNumbersOfTheirZone() {
		GeneratorBuilder pod = node().holder("pod/1").zone(new Zone("east", 8, 23));
		assertThat(Stream.generate(() -> next(pod.start()).node()).limit(16))
			.containsExactlyInAnyOrderElementsOf(IntStream.rangeClosed(8, 23).boxed().toList());
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(pod::start)
			.withMessageContaining("All 16 node numbers of zone 'east' in namespace 'default' are held")
			.withMessageContaining("No holder has fallen silent")
			.withMessageContaining("at 2026-01-01T00:00:30.001Z");
	}

	@Test
	void choiceIsSpreadOverTheFreeNumbers() {
		Set<Integer> chosen = new HashSet<>();
		for (int i = 0; i < 200; i++) {
			chosen.add(node().ledger(new MemoryLedger()).zone(new Zone("east", 4, 7)).start().status().number());
		}
		assertThat(chosen).containsExactlyInAnyOrder(4, 5, 6, 7);
	}

	@Test
	void fiveThousandRedeploysOfThreeNodesNeverRunOutOfNumbers() {
		GeneratorBuilder node = node().ledger(new MemoryLedger()).zone(new Zone("east", 0, 3));
		List<SnowflakeGenerator> fleet = new ArrayList<>(List.of(node.start(), node.start(), node.start()));
		Set<Long> ids = new HashSet<>();
		for (int deploy = 0; deploy < 3 * 5_000; deploy++) {
			SnowflakeGenerator fresh = node.holder("pod-" + deploy).start();
			ids.add(fresh.nextId());
			fleet.set(deploy % 3, fresh).close();
		}
		assertThat(ids.size()).isEqualTo(15_000);
	}

	@Test
	void releasedNumberIsQuarantinedWhileAnotherIsFree() {
		for (int i = 0; i < 30; i++) {
			GeneratorBuilder node = node().layout(TWO_NODES).ledger(new MemoryLedger());
			SnowflakeGenerator first = node.start();
			first.close();
			this.clock.advance(Duration.ofSeconds(299));
			assertThat(node.start().status().number()).isNotEqualTo(first.status().number());
			assertThat(node.start().status().number()).isEqualTo(first.status().number());
		}
	}

	@Test
	void crashedNodesNumberIsTakenOverOnceItsCeilingHasPassedByBothClocks() {
		Zone one = new Zone("one", 0, 0);
		Instant ceiling = nodeAt(T0).zone(one).start().status().grantedUntil();
		this.ledger.clock = InstantSource.fixed(ceiling);
		assertThatExceptionOfType(StartRefusedException.class)
			.isThrownBy(nodeAt(ceiling.plusMillis(1)).zone(one)::start);
		this.ledger.clock = InstantSource.fixed(ceiling.plusMillis(1));
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(nodeAt(ceiling).zone(one)::start);
		assertThat(next(nodeAt(ceiling.plusMillis(1)).zone(one).start()).time()).isAfter(ceiling);
	}

	@Test
	void successorTenMinutesBehindUsesNoMillisecondTwice() {
		Zone one = new Zone("one", 0, 0);
		SnowflakeGenerator first = nodeAt(T0.plusSeconds(600)).zone(one).start();
		long last = first.nextId();
		first.close();
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(node().zone(one)::start)
			.withMessageContaining("at 2026-01-01T00:10:00.001Z");
		this.clock.advance(Duration.ofSeconds(599));
		assertThat(node().zone(one).start().nextId()).isGreaterThan(last);
		assertThat(this.clock.instant()).isEqualTo(T0.plusMillis(600_001));
	}

	@Test
	void numberThatWasNeverReleasedIsTakenLastForAWeek() {
		Set<Integer> early = new HashSet<>();
		Set<Integer> late = new HashSet<>();
		for (int i = 0; i < 50; i++) {
			early.add(choiceBesideAReleaseAfter(Duration.ofDays(7)));
			late.add(choiceBesideAReleaseAfter(Duration.ofDays(7).plusMinutes(6)));
		}
		assertThat(early).containsExactly(1);
		assertThat(late).containsExactlyInAnyOrder(0, 1);
	}

	private int choiceBesideAReleaseAfter(Duration age) {
		this.ledger.store = new MemoryLedger();
		this.ledger.put(0, "crashed", T0.toEpochMilli(), 0);
		this.ledger.put(1, "stopped", 0, 0);
		this.ledger.release(1, T0.plus(Duration.ofDays(7)).toEpochMilli() - 1);
		return nodeAt(T0.plus(age)).layout(TWO_NODES).start().status().number();
	}

	@ParameterizedTest
	@CsvSource({ "0, false", "60000, true" })
	void narrowChoiceIsWidenedByCrashesButNotByADumpOfLiveNodes(long apart, boolean widened) {
		Set<Integer> chosen = new HashSet<>();
		for (int i = 0; i < 30; i++) {
			this.ledger.store = new MemoryLedger();
			for (int number = 2; number < 32; number++) {
				long heartbeat = T0.toEpochMilli() - 3_600_000 - number * apart;
				this.ledger.put(number, "silent", heartbeat + 900_000, heartbeat);
			}
			chosen.add(nodeAt(T0).layout(IdLayout.JAVASCRIPT).start().status().number());
		}
		assertThat(chosen.size() > 2).isEqualTo(widened);
		assertThat(chosen).as("the last to be heard from").doesNotContain(2);
	}

	@Test
	void crashEveryFourSecondsNeverUsesASmallRangeUp() {
		for (int second = 0; second < 600; second += 4) {
			SnowflakeGenerator ids = nodeAt(T0.plusSeconds(second)).layout(IdLayout.JAVASCRIPT).start();
			assertThat(ids.status().runwayLeft()).hasSeconds(32);
		}
	}

	@Test
	void refusalNamesASilentHoldersNumberAndNotALiveOnesThatEndsSooner() {
		this.ledger.put(0, "alive", T0.toEpochMilli() + 20_000, T0.toEpochMilli());
		this.ledger.put(1, "dead", T0.toEpochMilli() + 90_000, T0.toEpochMilli() - 30_000);
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(node().layout(TWO_NODES)::start)
			.withMessageContaining("The next to come free is 1, at 2026-01-01T00:01:30.001Z");
	}

	@Test
	void wideLayoutReusesRecordsOnceThereAreMany() {
		IntStream.range(0, 16_384)
			.forEach((number) -> this.ledger.store.compareAndSet(FaultyLedger.DEFAULT, NodeRecord.ABSENT,
					new NodeRecord(number, 1, 0, "stopped", null, 0, true)));
		assertThat(node().layout(IdLayout.of(T0.minusSeconds(1), 33, 30, 0)).start().status().number())
			.isLessThan(16_384);
	}

	@Test
	void unlimitedHoldersAreSaidNeverToComeFree() {
		GeneratorBuilder node = node().zone(new Zone("one", 0, 0)).unlimitedRunway();
		node.start();
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(node::start)
			.withMessageContaining("None comes free by itself");
	}

	@Test
	void claimReadsTheFleetOnce() {
		node().start();
		this.ledger.calls.set(0);
		assertThat(node().start().status().freeNumbers()).isEqualTo(1022);
		assertThat(this.ledger.calls).as("time, layout, records, the write and incidents").hasValue(5);
	}

	@Test
	void freeNumbersAreCountedAtStartAndEveryFiveMinutes() {
		SnowflakeGenerator ids = node().start();
		nodeAt(T0).start();
		this.clock.advance(Duration.ofSeconds(290));
		assertThat(ids.status().freeNumbers()).isEqualTo(1023);
		run(10);
		assertThat(ids.status().freeNumbers()).isEqualTo(1022);
	}

}
