package dev.firn.id;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

import dev.firn.id.incident.Incident;
import dev.firn.id.incident.Incident.Kind;
import dev.firn.id.ledger.MemoryLedger;
import dev.firn.id.ledger.NodeRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import static dev.firn.id.FaultyLedger.DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;

/** What a node makes of a record that is not the one it wrote. */
class LostWritesTests extends Rig {

	private static final Zone SEVEN = new Zone("one", 7, 7);

	@Test
	void hourOldDumpUnderAFleetChangesNoNumberAndRefusesNoCall() {
		List<SnowflakeGenerator> fleet = Stream.generate(node().layout(IdLayout.JAVASCRIPT)::start).limit(29).toList();
		List<Integer> numbers = fleet.stream().map((ids) -> next(ids).node()).toList();
		MemoryLedger dump = this.ledger.dump();
		run(3_600);
		this.ledger.store = dump;
		for (int second = 0; second < 60; second++) {
			run(1);
			assertThat(fleet).map((ids) -> next(ids).node()).isEqualTo(numbers);
		}
		assertThat(fleet).allSatisfy((ids) -> assertThat(ids.incidents().latest()).contains(
				new Incident(Kind.LEDGER_WENT_BACK, T0.plusSeconds(3_610), ids.status().number(), null, null, null)));
		assertThat(this.log).hasSize(29).allMatch((line) -> line.startsWith("WARNING LEDGER_WENT_BACK"));
	}

	@ParameterizedTest
	@ValueSource(ints = { 1, 3 })
	void dumpFromBeforeSomeDeploysIsRewrittenThoughItsCeilingIsHigher(int deploys) {
		SnowflakeGenerator ids = node().zone(SEVEN).runway(Duration.ofDays(1)).start();
		MemoryLedger dump = this.ledger.dump();
		for (int i = 0; i < deploys; i++) {
			ids.close();
			this.clock.advance(Duration.ofMillis(i));
			ids = node().zone(SEVEN).start();
		}
		this.ledger.store = dump;
		run(60);
		assertThat(next(ids).node()).isEqualTo(7);
		assertThat(this.ledger.recordOf(7).ceiling()).isEqualTo(T0.plus(Duration.ofDays(1)).toEpochMilli());
		assertThat(kinds(ids)).containsExactly(Kind.LEDGER_WENT_BACK);
	}

	@Test
	void unmarkedRecordWithNoHigherCeilingIsRewritten() {
		SnowflakeGenerator ids = node().zone(SEVEN).start();
		this.ledger.put(7, "old", this.ledger.recordOf(7).ceiling(), T0.toEpochMilli() + 5_000);
		run(10);
		assertThat(ids.fleet().members()).extracting(Fleet.Member::holder).containsExactly(ids.status().holder());
		assertThat(kinds(ids)).containsExactly(Kind.LEDGER_WENT_BACK);
	}

	@Test
	void nodeMovesOffAFreedReservationThatADumpBringsBack() {
		node().layout(TWO_NODES).number(0).holder("firn_next_id()").reserve();
		MemoryLedger dump = this.ledger.dump();
		SnowflakeGenerator operator = node().layout(TWO_NODES).start();
		operator.fleet().free(0, true);
		run(302);
		SnowflakeGenerator ids = node().layout(TWO_NODES).start();
		long id = ids.nextId();
		assertThat(TWO_NODES.decode(id).node()).isZero();
		operator.close();
		this.ledger.store = dump;
		run(10);
		assertThat(next(ids).node()).isOne();
		assertThat(this.ledger.recordOf(0).holder()).isEqualTo("firn_next_id()");
		assertCovers(ids.incidents().latest().get(0), List.of(id));
	}

	@Test
	void unmarkedRecordAboveOurCeilingIsLeftAloneAndTheNodeMoves() {
		SnowflakeGenerator ids = node().layout(TWO_NODES).start();
		int number = next(ids).node();
		this.ledger.put(number, "old", T0.plus(Duration.ofDays(1)).toEpochMilli(), T0.toEpochMilli() - 5_000);
		run(10);
		assertThat(next(ids).node()).isNotEqualTo(number);
		assertThat(this.ledger.recordOf(number).holder()).isEqualTo("old");
	}

	@Test
	void newcomersOverlapIsReportedAtTheNextHeartbeatWithARangeThatCoversIt() {
		SnowflakeGenerator ids = node().start();
		int number = next(ids).node();
		run(3_600);
		this.ledger.store = new MemoryLedger();
		List<Long> twice = overlap(ids, node().number(number).holder("newcomer").start());
		run(7);
		assertThat(ids.incidents().latest()).singleElement().satisfies((incident) -> {
			assertCovers(incident, twice);
			assertThat(incident.number()).isEqualTo(number);
			assertThat(incident.fromId()).as("not the node's whole life")
				.isGreaterThan(ids.layout().minIdAt(T0.plusSeconds(3_300)));
		});
		assertThat(next(ids).node()).isNotEqualTo(number);
	}

	@Test
	void rangeAlsoCoversANewcomerThatCameAndWentWhileTheHolderWasIdle() {
		SnowflakeGenerator ids = node().zone(SEVEN).start();
		this.ledger.store = new MemoryLedger();
		SnowflakeGenerator first = node().zone(SEVEN).start();
		List<Long> twice = overlap(ids, first);
		first.close();
		node().zone(SEVEN).start();
		run(7);
		assertCovers(ids.incidents().latest().get(0), twice);
	}

	@Test
	void holderThatStopsBeforeItsHeartbeatStillReports() {
		SnowflakeGenerator ids = node().zone(SEVEN).start();
		this.ledger.store = new MemoryLedger();
		List<Long> twice = overlap(ids, node().zone(SEVEN).start());
		ids.close();
		assertCovers(ids.incidents().latest().get(0), twice);
		assertThat(this.ledger.recordOf(7).released()).isFalse();
	}

	@Test
	void releaseIsWrittenIntoALedgerThatWentBack() {
		SnowflakeGenerator ids = node().zone(SEVEN).start();
		ids.nextId();
		this.ledger.store = new MemoryLedger();
		ids.close();
		assertThat(this.ledger.recordOf(7).ceiling()).isEqualTo(T0.toEpochMilli());
		assertThat(this.ledger.layout(DEFAULT)).isPresent();
	}

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void reservationThatIsMadeAfterALossIsReportedToo(boolean pinned) {
		SnowflakeGenerator ids = (pinned ? node().number(7) : node().zone(SEVEN)).start();
		run(2);
		this.ledger.store = new MemoryLedger();
		node().number(7).reserve();
		long id = ids.nextId();
		run(8);
		assertCovers(ids.incidents().latest().get(0), List.of(id));
	}

	@Test
	void nodeThatStampedNothingReportsOnlyTheLoss() {
		SnowflakeGenerator ids = node().zone(SEVEN).start();
		this.ledger.store = new MemoryLedger();
		node().zone(SEVEN).start();
		run(10);
		assertThat(kinds(ids)).containsExactly(Kind.LEDGER_WENT_BACK);
	}

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void cloneIsReportedWhetherItRunsOrHasStopped(boolean released) {
		SnowflakeGenerator ids = node().zone(SEVEN).start();
		long id = ids.nextId();
		NodeRecord own = this.ledger.recordOf(7);
		ClaimMark mark = ClaimMark.of(own);
		String holder = new ClaimMark(mark.nonce(), mark.floor(), released ? ClaimMark.RELEASE : mark.serial() + 1)
			.after("clone");
		this.ledger.store.compareAndSet(DEFAULT, own.version(),
				new NodeRecord(7, 1, own.ceiling(), holder, null, own.heartbeat(), released));
		run(10);
		assertCovers(ids.incidents().latest().get(0), List.of(id));
	}

	@ParameterizedTest
	@CsvSource({ "true, true", "true, false", "false, true", "false, false" })
	void ordinaryTakeoverOfAnExpiredOrFreedNumberReportsNothing(boolean freed, boolean marked) {
		ManualClock own = new ManualClock(T0);
		SnowflakeGenerator paused = node().clock(own).zone(SEVEN).runway(Duration.ofMinutes(15)).start();
		paused.nextId();
		if (freed) {
			run(30);
			node().number(0).start().fleet().free(7, false);
		}
		run(freed ? 301 : 901);
		if (marked) {
			node().zone(SEVEN).start();
		}
		else {
			node().number(7).reserve();
		}
		own.advance(Duration.between(T0, this.clock.instant()));
		assertThat(paused.status().node()).isEqualTo(GeneratorStatus.NodeState.LOST);
		assertThat(kinds(paused)).isEmpty();
	}

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void numberFreedUnderALiveNodeIsLeftWithNoIncident(boolean holderIsKept) {
		SnowflakeGenerator ids = node().start();
		int number = next(ids).node();
		if (!holderIsKept) {
			this.ledger.put(number, "operator", 0, T0.toEpochMilli() - 999);
		}
		this.ledger.release(number, T0.toEpochMilli() + 300_000);
		run(10);
		assertThat(next(ids).node()).isNotEqualTo(number);
		assertThat(kinds(ids)).isEmpty();
	}

	@Test
	void successorOfAReleaseWhoseReplyWasLostIsNoIncident() {
		// A start under a false clock is released, and claimed again, once that is
		// corrected.
		step(3_600_000);
		SnowflakeGenerator ids = node().zone(SEVEN).start();
		step(-3_600_000);
		this.ledger.repliesToLose.set(1);
		run(10);
		assertThat(this.ledger.recordOf(7).released()).isTrue();
		node().zone(SEVEN).start();
		run(1);
		assertThat(ids.status().node()).isEqualTo(GeneratorStatus.NodeState.LOST);
		assertThat(kinds(ids)).isEmpty();
	}

	@Test
	void writeThatWasReadButNeverConfirmedMayVanishWithNoIncident() {
		SnowflakeGenerator ids = node().start();
		MemoryLedger durable = this.ledger.dump();
		this.ledger.repliesToLose.set(2);
		run(11);
		this.ledger.store = durable;
		run(1);
		assertThat(ids.status().runwayLeft()).hasMinutes(15);
		assertThat(kinds(ids)).isEmpty();
	}

	@Test
	void lossIsReportedOnceHoweverLongTheMendTakes() {
		SnowflakeGenerator ids = node().start();
		this.ledger.store = new MemoryLedger();
		this.ledger.writesToDelay.set(5);
		run(30);
		assertThat(ids.incidents().count(Kind.LEDGER_WENT_BACK)).isEqualTo(1);
	}

	@Test
	void listenerHearsOfEarlierAndLaterIncidentsAndCannotHoldUpTheMend() throws InterruptedException {
		SnowflakeGenerator ids = node().start();
		BlockingQueue<Incident> heard = new LinkedBlockingQueue<>();
		CompletableFuture<Boolean> gate = new CompletableFuture<>();
		for (int loss = 0; loss < 25; loss++) {
			this.ledger.store = new MemoryLedger();
			run(10);
			if (loss == 0) {
				ids.incidents().subscribe((incident) -> heard.add(gate.join() ? incident : null));
			}
		}
		gate.complete(true);
		for (int loss = 1; loss <= 25; loss++) {
			assertThat(heard.poll(1, TimeUnit.MINUTES).at()).isEqualTo(T0.plusSeconds(10L * loss));
		}
		assertThat(ids.incidents().latest()).hasSize(20).first().extracting(Incident::at).isEqualTo(T0.plusSeconds(60));
	}

	@Test
	void markFitsBesideTheLongestNameAndPeopleNeverSeeIt() {
		SnowflakeGenerator ids = node().number(1).holder("n".repeat(100)).start();
		assertThat(this.ledger.recordOf(1).holder()).hasSize(100).contains(" ~1:");
		assertThat(ids.fleet().members().get(0).holder()).matches("n{70,}");
	}

	@Test
	void reservationHasNoMark() {
		node().number(1).holder("firn_next_id()").reserve();
		assertThat(this.ledger.recordOf(1).holder()).isEqualTo("firn_next_id()");
	}

	/** Has both stamp for three seconds, and returns the ids that they share. */
	private List<Long> overlap(SnowflakeGenerator one, SnowflakeGenerator other) {
		List<Long> twice = new ArrayList<>();
		for (int second = 0; second < 3; second++) {
			run(1);
			twice.add(one.nextId());
			assertThat(other.nextId()).isEqualTo(twice.get(second));
		}
		return twice;
	}

	private static void assertCovers(Incident incident, List<Long> ids) {
		assertThat(incident.kind()).isEqualTo(Kind.NUMBER_SHARED);
		assertThat(ids).allSatisfy((id) -> assertThat(id).isBetween(incident.fromId(), incident.toId()));
	}

	private static List<Kind> kinds(SnowflakeGenerator ids) {
		return ids.incidents().latest().stream().map(Incident::kind).toList();
	}

}
