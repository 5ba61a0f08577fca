package dev.firn.id;

import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import dev.firn.id.IdUnavailableException.Reason;
import dev.firn.id.incident.Incident;
import dev.firn.id.ledger.MemoryLedger;
import dev.firn.id.ledger.NodeRecord;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

class BackfillTests extends Rig {

	private static final IdLayout LAYOUT = IdLayout.DEFAULT;

	private static final Instant MARCH = Instant.parse("2025-03-01T00:00:00Z");

	private static final Instant JUNE = Instant.parse("2025-06-01T00:00:00Z");

	@Test
	void idsCarryTheirInstantsOnANumberOfTheReserveWhichIsReleasedAtTheLast() {
		SnowflakeGenerator ids = node().holder("pod/1").zone(new Zone("east", 32, 63)).start();
		Backfill past = ids.backfill();
		DecodedId first = at(past, MARCH.plusNanos(999_999));
		assertThat(first.time()).isEqualTo(MARCH);
		assertThat(first.node()).isBetween(62, 63);
		assertThat(at(past, JUNE)).isEqualTo(new DecodedId(JUNE, first.node(), 0));
		assertThat(ids.fleet().members()).last()
			.extracting(Fleet.Member::holder, Fleet.Member::state)
			.containsExactly("backfill pod/1", Fleet.State.ALIVE);
		past.close();
		assertThat(this.ledger.recordOf(first.node())).extracting(NodeRecord::ceiling, NodeRecord::released)
			.containsExactly(JUNE.toEpochMilli(), true);
		assertThat(next(ids).time()).isEqualTo(T0);
		assertThat(ids.status().counts().issued()).isOne();
	}

	@Test
	void rowsOfOneDateSpillForwardInOrderAndALaterRowFollowsThem() {
		Backfill past = node().start().backfill();
		long[] ids = IntStream.range(0, 10_000).mapToLong((row) -> past.idAt(MARCH)).toArray();
		assertThat(ids).isSorted().doesNotHaveDuplicates();
		assertThat(LAYOUT.decode(ids[4095]).time()).isEqualTo(MARCH);
		assertThat(LAYOUT.decode(ids[9999]).time()).isEqualTo(MARCH.plusMillis(2));
		assertThat(past.idAt(MARCH.plusMillis(1))).isEqualTo(ids[9999] + 1);
		assertThat(at(past, MARCH.plusMillis(3)).time()).isEqualTo(MARCH.plusMillis(3));
	}

	@Test
	void spillWaitsForThePresent() {
		Backfill past = node().layout(TWO_NODES).start().backfill();
		for (int row = 0; row < 20; row++) {
			assertThat(TWO_NODES.decode(past.idAt(T0)).time()).isEqualTo(this.clock.instant());
		}
		assertThat(this.clock.instant()).isEqualTo(T0.plusMillis(4));
	}

	@Test
	void epochItselfSpillsSoThatNoIdIsZero() {
		assertThat(node().number(1).start().backfill(0).idAt(LAYOUT.epoch())).isEqualTo(LAYOUT.compose(1, 0, 0));
	}

	@Test
	void ledgerWritesDoNotGrowWithTheRows() {
		SnowflakeGenerator ids = node().start();
		AtomicInteger writes = new AtomicInteger();
		this.ledger.beforeWrite = writes::incrementAndGet;
		long span = Duration.between(MARCH, T0).toMillis();
		for (int rows : new int[] { 1_000, 200_000 }) {
			try (Backfill past = ids.backfill()) {
				IntStream.rangeClosed(0, rows).forEach((row) -> past.idAt(MARCH.plusMillis(span * row / rows)));
			}
			assertThat(writes.getAndSet(0)).isBetween(32, 34);
		}
	}

	@Test
	void crashNearThePresentKeepsTheNumberForHalfAMinuteOnly() {
		Backfill past = node().start().backfill(7);
		past.idAt(MARCH);
		past.idAt(T0);
		assertThat(this.ledger.recordOf(7).ceiling()).isEqualTo(T0.plusSeconds(30).toEpochMilli());
	}

	@Test
	void releasedNumberServesLaterTimesOnly() {
		SnowflakeGenerator ids = node().start();
		int first = numberOfABackfillAt(ids, MARCH);
		assertThat(numberOfABackfillAt(ids, MARCH.plusMillis(1))).isEqualTo(first);
		assertThat(numberOfABackfillAt(ids, MARCH.plusMillis(1))).isNotEqualTo(first);
	}

	@Test
	void crashedBackfillsNumberIsTakenLastAndOnlyAboveItsCeiling() {
		Zone three = new Zone("three", 0, 2);
		nodeAt(T0).zone(three).number(0).start().backfill(1).idAt(MARCH);
		SnowflakeGenerator ids = nodeAt(T0.plusSeconds(31)).zone(three).number(0).start();
		assertThat(at(ids.backfill(), JUNE).node()).isEqualTo(2);
		Instant ceiling = Instant.ofEpochMilli(this.ledger.recordOf(1).ceiling());
		Backfill past = ids.backfill();
		refused(() -> past.idAt(ceiling), "No node number of zone 'three' in namespace 'default' can make ids for",
				"lowest ceiling, 1, may have been used until " + ceiling, "Give the rows a later time");
		assertThat(at(past, ceiling.plusMillis(1))).isEqualTo(new DecodedId(ceiling.plusMillis(1), 1, 0));
	}

	@Test
	void nodesTakeTheTopSixteenthLastButBeforeANumberThatMayBeInUse() {
		this.ledger.put(32, "silent", T0.toEpochMilli() - 1, T0.toEpochMilli() - 60_000);
		GeneratorBuilder pod = node().zone(new Zone("east", 32, 63));
		List<Integer> numbers = Stream.generate(() -> pod.start().status().number()).limit(32).toList();
		assertThat(numbers.subList(29, 31)).containsExactlyInAnyOrder(62, 63);
		assertThat(numbers).endsWith(32);
	}

	@Test
	void redeploysLeaveTheTopSixteenthUnused() {
		GeneratorBuilder pod = node().zone(new Zone("east", 0, 255));
		for (int deploy = 0; deploy < 500; deploy++) {
			pod.start().close();
			run(1);
		}
		assertThat(pod.start().fleet().members()).hasSize(240).allMatch((member) -> member.number() < 240);
	}

	@Test
	void quickRestartsLeaveMostOfASmallRangeToBackfills() {
		GeneratorBuilder pod = node().layout(IdLayout.JAVASCRIPT);
		for (int restart = 0; restart < 30; restart++) {
			try (SnowflakeGenerator ids = pod.start()) {
				ids.nextId();
			}
			run(1);
		}
		SnowflakeGenerator ids = pod.start();
		assertThat(IntStream.range(0, 24).mapToLong((pass) -> {
			try (Backfill past = ids.backfill()) {
				return past.idAt(MARCH);
			}
		})).doesNotHaveDuplicates().hasSize(24);
	}

	@Test
	void idleBackfillKeepsItsNumberFromNodesAndOtherBackfills() {
		GeneratorBuilder node = node().layout(TWO_NODES);
		SnowflakeGenerator ids = node.start();
		Backfill past = ids.backfill();
		past.idAt(MARCH);
		run(600);
		refused(node::start, "All 2 node numbers", "comes free when backfill ");
		refused(() -> ids.backfill().idAt(JUNE), "is held by backfill ", "Wait until");
		assertThat(ids.status().freeNumbers()).isZero();
		past.close();
		assertThat(next(node.start()).node()).isNotEqualTo(ids.status().number());
	}

	@Test
	void backfillWhoseNumberANodeOfTheFirstReleaseTakesGoesOnWithAnother() {
		SnowflakeGenerator ids = node().start();
		Backfill past = ids.backfill();
		long before = past.idAt(MARCH);
		int lost = LAYOUT.decode(before).node();
		this.ledger.put(lost, "old-pod", T0.toEpochMilli() + 900_000, T0.toEpochMilli());
		NodeRecord theirs = this.ledger.recordOf(lost);
		run(11);
		long after = past.idAt(MARCH);
		assertThat(after).isGreaterThan(before);
		assertThat(LAYOUT.decode(after).node()).isNotEqualTo(lost);
		assertThat(at(past, JUNE).time()).isEqualTo(JUNE);
		past.close();
		assertThat(this.ledger.recordOf(lost)).isEqualTo(theirs);
		assertThat(ids.incidents().latest()).isEmpty();
	}

	@Test
	void namedNumberIsNeverSwappedAndItsRecordStillHolds() {
		SnowflakeGenerator ids = node().zone(new Zone("east", 8, 15)).number(8).start();
		Backfill past = ids.backfill(9);
		assertThat(at(past, MARCH).node()).isEqualTo(9);
		this.ledger.put(9, "old-pod", T0.toEpochMilli() + 900_000, T0.toEpochMilli());
		refused(() -> past.idAt(JUNE), "Node number 9 cannot make ids for 2025-06-01", "name another number");
		refused(() -> ids.backfill(8).idAt(MARCH), "Node number 8 cannot make ids");
		assertThatIllegalArgumentException().isThrownBy(() -> ids.backfill(16)).withMessageContaining("8 to 15");
	}

	@Test
	void outageIsServedInsideTheGrantAndThenRefusedUntilItEnds() {
		Backfill past = node().start().backfill();
		int number = at(past, MARCH).node();
		this.ledger.down = true;
		run(60);
		assertThat(at(past, MARCH.plusSeconds(3_600)).time()).isEqualTo(MARCH.plusSeconds(3_600));
		unavailable(() -> past.idAt(JUNE), Reason.GRANT_EXPIRED, "Connection refused");
		this.ledger.down = false;
		this.ledger.repliesToLose.set(1);
		assertThat(at(past, JUNE)).isEqualTo(new DecodedId(JUNE, number, 0));
	}

	@Test
	void emptiedLedgerIsMendedAndFromThenOnTheNumberMustBeNamed() {
		SnowflakeGenerator ids = node().unlimitedRunway().number(0).start();
		Backfill early = ids.backfill();
		Backfill past = ids.backfill();
		int number = at(past, MARCH).node();
		this.ledger.store = new MemoryLedger();
		assertThat(at(past, JUNE).node()).isEqualTo(number);
		assertThat(ids.incidents().count(Incident.Kind.LEDGER_WENT_BACK)).isOne();
		refused(ids::backfill, "has had an incident", "backfill(number)");
		refused(() -> early.idAt(MARCH), "has had an incident");
		assertThat(at(ids.backfill(5), MARCH).node()).isEqualTo(5);
	}

	@Test
	void anotherSystemsPresetNeedsAZoneOrANumber() {
		for (IdLayout layout : List.of(IdLayout.TWITTER, IdLayout.DISCORD, IdLayout.INSTAGRAM, IdLayout.TSID,
				IdLayout.of(IdLayout.TWITTER.epoch(), 41, 10, 12))) {
			this.ledger.store = new MemoryLedger();
			SnowflakeGenerator ids = node().layout(layout).number(0).start();
			refused(ids::backfill, "is another system's", "zone()", "backfill(number)");
			assertThat(layout.decode(ids.backfill(5).idAt(MARCH)).node()).isEqualTo(5);
			Backfill zoned = node().layout(layout).zone(new Zone("new", 512, 1023)).start().backfill();
			assertThat(layout.decode(zoned.idAt(MARCH)).node()).isBetween(992, 1023);
		}
	}

	@Test
	void epochOfOnesOwnMayFallOnTheSameNewYearsDay() {
		IdLayout own = IdLayout.of(Instant.parse("2020-01-01T00:00:00Z"), 41, 10, 12);
		assertThat(own.decode(node().layout(own).start().backfill().idAt(MARCH)).time()).isEqualTo(MARCH);
	}

	@Test
	void ledgerThatIsNotSharedIsRefused() {
		this.ledger.local = true;
		SnowflakeGenerator ids = node().start();
		refused(ids::backfill, "a ledger that all nodes share", "ledger()");
		refused(() -> ids.backfill(5), "a ledger that all nodes share");
	}

	@Test
	void badInstantIsRefusedWithItsRemedyAndCostsNothing() {
		Backfill past = node().start().backfill();
		for (Instant early : List.of(LAYOUT.epoch().minusNanos(1), Instant.MIN)) {
			assertThatIllegalArgumentException().isThrownBy(() -> past.idAt(early))
				.withMessageContainingAll("before the epoch, 2025-01-01T00:00:00Z", "choose an earlier epoch");
		}
		for (Instant late : List.of(Instant.MAX, T0.plusMillis(1))) {
			assertThatIllegalArgumentException().isThrownBy(() -> past.idAt(late))
				.withMessageContainingAll("in the future; the clock reads " + T0, "nextId()");
		}
		long id = past.idAt(JUNE);
		assertThatIllegalArgumentException().isThrownBy(() -> past.idAt(JUNE.minusNanos(1)))
			.withMessageContainingAll("earlier than the instant before it, " + JUNE, "Sort the rows");
		assertThat(past.idAt(JUNE)).isEqualTo(id + 1);
	}

	@Test
	void noIdIsAtOrBelowTheMinimum() {
		Backfill past = node().minimumId(LAYOUT.minIdAt(JUNE)).start().backfill();
		assertThatIllegalArgumentException().isThrownBy(() -> past.idAt(JUNE))
			.withMessageContainingAll("not above minimumId()", "2025-06-01T00:00:00.001Z");
		assertThat(at(past, JUNE.plusMillis(1)).time()).isEqualTo(JUNE.plusMillis(1));
	}

	@Test
	void closingTheGeneratorClosesItsBackfills() {
		SnowflakeGenerator ids = node().number(0).start();
		Backfill past = ids.backfill(5);
		past.idAt(MARCH);
		ids.close();
		assertThat(this.ledger.recordOf(5).released()).isTrue();
		unavailable(ids::backfill, Reason.CLOSED, "closed");
		int calls = this.ledger.calls.get();
		unavailable(() -> past.idAt(MARCH), Reason.CLOSED, "Open another");
		past.close();
		run(60);
		assertThat(this.ledger.calls).hasValue(calls);
	}

	@Test
	void choiceIsSpreadOverTheReserve() {
		Set<Integer> chosen = new HashSet<>();
		for (int i = 0; i < 100; i++) {
			this.ledger.store = new MemoryLedger();
			chosen.add(numberOfABackfillAt(node().zone(new Zone("east", 0, 63)).start(), MARCH));
		}
		assertThat(chosen).containsExactlyInAnyOrder(60, 61, 62, 63);
	}

	private static int numberOfABackfillAt(SnowflakeGenerator ids, Instant instant) {
		try (Backfill past = ids.backfill()) {
			return at(past, instant).node();
		}
	}

	private static DecodedId at(Backfill past, Instant instant) {
		return LAYOUT.decode(past.idAt(instant));
	}

	private static void refused(ThrowingCallable call, String... words) {
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(call).withMessageContainingAll(words);
	}

	private static void unavailable(ThrowingCallable call, Reason reason, String words) {
		assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(call)
			.withMessageContaining(words)
			.satisfies((refusal) -> assertThat(refusal.reason()).isEqualTo(reason));
	}

}
