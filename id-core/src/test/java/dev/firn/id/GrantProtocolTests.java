package dev.firn.id;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

import dev.firn.id.GeneratorStatus.NodeState;
import dev.firn.id.IdUnavailableException.Reason;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.MemoryLedger;
import dev.firn.id.ledger.NodeRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

class GrantProtocolTests extends Rig {

	/**
	 * A node waits for the old ceiling before it claims, which would cover any step made
	 * before that. Only the floor covers one that comes with the claim.
	 */
	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void restartWithClockSetBackRepeatsNoId(boolean crashed) {
		SnowflakeGenerator first = nodeAt(T0).number(7).start();
		long[] before = first.nextIds(100);
		if (!crashed) {
			first.close();
		}
		this.ledger.beforeWrite = () -> {
			this.clock.set(T0.minusMillis(30));
			this.ledger.beforeWrite = () -> {
			};
		};
		long[] after = node().number(7).maxStep(Duration.ofMinutes(1)).start().nextIds(200_000);
		assertThat(after[0]).isGreaterThan(before[99]);
	}

	@Test
	void restartWithNoLedgerCoversAStepAsSmallAsTheStartupWait() {
		GeneratorBuilder node = SnowflakeGenerator.builder().number(7);
		long before = node.clock(this.clock).start().nextId();
		assertThat(node.clock(new ManualClock(this.clock.instant().minusMillis(30))).start().nextId())
			.isGreaterThan(before);
	}

	@Test
	void releaseLowersTheCeilingToTheLastMillisecondStamped() {
		SnowflakeGenerator ids = node().number(3).holder("orders-1").zone(new Zone("east", 0, 9)).start();
		run(2);
		ids.nextId();
		run(2);
		ids.close();
		NodeRecord record = this.ledger.recordOf(3);
		assertThat(record).isEqualTo(new NodeRecord(3, record.version(), T0.toEpochMilli() + 2_000, record.holder(),
				"east", T0.toEpochMilli() + 4_000, true));
		assertThat(record.holder()).matches("orders-1 ~1:[0-9a-z]{1,8}:mjuohrzz:0");
	}

	@Test
	void releaseWithNothingStampedKeepsTheFloor() {
		long floor = T0.toEpochMilli() - 60_000;
		this.ledger.put(3, "earlier", floor, floor);
		node().number(3).start().close();
		assertThat(this.ledger.recordOf(3).ceiling()).isEqualTo(floor);
	}

	@Test
	void noIdIsStampedWhileTheReleaseIsWritten() {
		SnowflakeGenerator ids = node().number(3).start();
		ids.nextId();
		List<Reason> reasons = new ArrayList<>();
		this.ledger.beforeWrite = () -> reasons.add(refusedAtOnce(ids, Reason.CLOSED).reason());
		ids.close();
		assertThat(reasons).hasSize(1);
	}

	@Test
	void renewsEveryTenSecondsOrEveryThirdOfAShortRunway() {
		node().number(1).runway(Duration.ofHours(1)).start();
		node().number(2).runway(Duration.ofSeconds(9)).start();
		run(29);
		assertThat(this.ledger.recordOf(1).ceiling()).isEqualTo(T0.plusSeconds(20 + 3600).toEpochMilli());
		assertThat(this.ledger.recordOf(2).ceiling()).isEqualTo(T0.plusSeconds(27 + 9).toEpochMilli());
	}

	@Test
	void autoRunwayIsTheUptimeBetweenAQuarterOfAnHourAndADay() {
		SnowflakeGenerator ids = node().start();
		assertThat(ids.status().runwayLeft()).hasMinutes(15);
		this.clock.advance(Duration.ofHours(3));
		assertThat(ids.status().runwayLeft()).hasHours(3);
		this.clock.advance(Duration.ofDays(30));
		assertThat(ids.status().runwayLeft()).hasHours(24);
	}

	@Test
	void oneProcessRenewsInTwoNamespaces() {
		List<SnowflakeGenerator> both = List.of(node().namespace("a").start(), node().namespace("b").start());
		run(10);
		assertThat(both).allSatisfy((ids) -> assertThat(ids.status().runwayLeft()).hasMinutes(15));
	}

	@Test
	void outageCostsNothingUntilTheRunwayEndsAndMendsItself() {
		SnowflakeGenerator ids = node().runway(Duration.ofSeconds(60)).start();
		this.ledger.down = true;
		run(60);
		assertThat(next(ids).time()).isEqualTo(T0.plusSeconds(60));
		assertThat(ids.status().canIssue()).isTrue();
		assertThat(ids.status().warnings()).singleElement().asString().contains("Connection refused");
		this.clock.advance(Duration.ofMillis(1));
		assertThat(refusedAtOnce(ids, Reason.GRANT_EXPIRED)).hasMessageContaining("Connection refused");
		assertThat(ids.status().node()).isEqualTo(NodeState.EXPIRED);
		assertThat(ids.status().counts().renewalFailures()).isEqualTo(51);
		this.ledger.down = false;
		run(1);
		assertThat(next(ids).time()).isEqualTo(this.clock.instant());
		assertThat(ids.status().warnings()).isEmpty();
		assertThat(this.log).as("one line for each change of state")
			.satisfiesExactly((down) -> assertThat(down).contains("ids are issued until 2026-01-01T00:01:00Z"),
					(up) -> assertThat(up).contains("is granted until"));
	}

	@Test
	void unlimitedRunwayNeverCallsTheLedgerBetweenStartAndStop() {
		SnowflakeGenerator ids = node().number(5).unlimitedRunway().start();
		this.ledger.calls.set(0);
		for (int day = 0; day < 366; day++) {
			this.clock.advance(Duration.ofDays(1));
			assertThat(next(ids).time()).isEqualTo(this.clock.instant());
		}
		step(3_600_000);
		ids.nextId();
		assertThat(ids.status().canIssue()).isTrue();
		assertThat(this.ledger.calls).hasValue(0);
		ids.close();
		assertThat(this.ledger.recordOf(5).ceiling()).isEqualTo(this.clock.millis());
	}

	@Test
	void renewalWhoseReplyIsLostIsNotUsedUntilAWriteIsConfirmed() {
		SnowflakeGenerator ids = node().start();
		GeneratorStatus before = ids.status();
		this.ledger.repliesToLose.set(40);
		run(49);
		assertThat(ids.status().grantedUntil()).isEqualTo(before.grantedUntil());
		run(1);
		assertThat(ids.status().runwayLeft()).hasMinutes(15);
		assertThat(this.log).noneMatch((line) -> line.contains("Lost"));
	}

	@Test
	void lateRenewalIsRecognisedAsOurOwn() {
		SnowflakeGenerator ids = node().start();
		this.ledger.writesToDelay.set(3);
		run(12);
		this.ledger.beforeWrite = this.ledger.delayedWrites.get(0);
		run(1);
		assertThat(ids.status().runwayLeft()).hasMinutes(15);
		assertThat(this.log).noneMatch((line) -> line.contains("Lost"));
	}

	@Test
	void lateRenewalDoesNotThwartTheRelease() {
		SnowflakeGenerator ids = node().number(1).start();
		this.ledger.writesToDelay.set(1);
		run(10);
		this.ledger.beforeWrite = this.ledger.delayedWrites.get(0);
		ids.close();
		assertThat(this.ledger.recordOf(1).released()).isTrue();
	}

	@Test
	void claimWhoseReplyIsLostTakesOneNumber() {
		this.ledger.repliesToLose.set(1);
		SnowflakeGenerator ids = node().start();
		assertThat(this.ledger.records(FaultyLedger.DEFAULT)).extracting(NodeRecord::number)
			.containsExactly(next(ids).node());
	}

	@Test
	void failedStartGivesItsNumberBack() {
		this.ledger.repliesToLose.set(3);
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(node()::start)
			.withMessageContaining("No reply.")
			.withCauseInstanceOf(LedgerException.class);
		assertThat(this.ledger.records(FaultyLedger.DEFAULT)).extracting(NodeRecord::released).containsExactly(true);
	}

	@Test
	void closeWithTheLedgerDownLogsOneLine() {
		SnowflakeGenerator ids = node().start();
		this.ledger.down = true;
		ids.close();
		run(60);
		assertThat(this.log).singleElement().asString().contains("was not released");
	}

	@Test
	void deletedRecordIsWrittenAgainAtTheNextHeartbeat() {
		SnowflakeGenerator ids = node().start();
		int number = next(ids).node();
		this.ledger.store = new MemoryLedger();
		this.ledger.put((number + 1) % 1024, "neighbour", 0, 0);
		run(10);
		assertThat(this.ledger.recordOf(number).released()).isFalse();
		assertThat(this.ledger.layout(FaultyLedger.DEFAULT)).isPresent();
		assertThat(next(ids).node()).isEqualTo(number);
		assertThat(this.log).first().asString().startsWith("WARNING LEDGER_WENT_BACK: ");
	}

	@Test
	void grantWhoseRecordIsGoneIsUsedUntilSomebodyElseClaimsIt() {
		SnowflakeGenerator ids = node().number(1).start();
		this.ledger.store = new MemoryLedger();
		this.ledger.put(2, "neighbour", 0, 0);
		this.ledger.beforeWrite = () -> this.ledger.writesToDelay.set(this.log.size());
		run(11);
		assertThat(next(ids).node()).isEqualTo(1);
		this.ledger.put(1, "other", this.clock.millis() + 30_000, this.clock.millis());
		run(1);
		refusedAtOnce(ids, Reason.NO_NUMBER);
	}

	@Test
	void claimLostInAFailoverMovesTheNodeAndItsIdsKeepIncreasing() {
		this.ledger.put(0, "neighbour", T0.toEpochMilli(), 0);
		SnowflakeGenerator ids = node().layout(TWO_NODES).start();
		run(9);
		this.ledger.store = new MemoryLedger();
		this.ledger.put(0, "neighbour", T0.toEpochMilli(), 0);
		nodeAt(this.clock.instant()).layout(TWO_NODES).number(1).holder("other").start();
		// Only within the millisecond of the move would the lower number make a lower id.
		List<Long> before = new ArrayList<>();
		this.ledger.beforeWrite = () -> {
			before.add(ids.nextId());
			this.ledger.beforeWrite = () -> {
			};
		};
		run(1);
		long after = ids.nextId();
		assertThat(TWO_NODES.decode(after).node()).isZero();
		assertThat(after).isGreaterThan(before.get(0));
		assertThat(this.log).satisfiesExactly((lost) -> assertThat(lost).endsWith("names other"),
				(shared) -> assertThat(shared).startsWith("SEVERE NUMBER_SHARED: "),
				(moved) -> assertThat(moved).startsWith("INFO Node number 0 is granted"));
	}

	@Test
	void cloneThatWroteFirstUnderTheSameNameKeepsTheNumber() {
		SnowflakeGenerator ids = node().start();
		GeneratorStatus before = ids.status();
		ClaimMark own = ClaimMark.of(this.ledger.recordOf(before.number()));
		this.ledger.put(before.number(),
				new ClaimMark(own.nonce(), own.floor(), own.serial() + 1).after(before.holder()),
				before.grantedUntil().toEpochMilli(), T0.toEpochMilli());
		run(10);
		assertThat(next(ids).node()).isNotEqualTo(before.number());
	}

	@Test
	void nodeStopsAtOnceWhenItsNumberHasANewHolderAndNoOtherIsFree() {
		SnowflakeGenerator ids = node().layout(TWO_NODES).start();
		this.ledger.put(0, "a", T0.toEpochMilli() + 60_000, T0.toEpochMilli());
		this.ledger.put(1, "b", T0.toEpochMilli() + 60_000, T0.toEpochMilli());
		run(10);
		assertThat(refusedAtOnce(ids, Reason.NO_NUMBER)).hasMessageContaining("All 2 node numbers");
		assertThat(ids.status().node()).isEqualTo(NodeState.LOST);
		run(51);
		assertThat(next(ids).time()).isEqualTo(this.clock.instant());
	}

	@Test
	void nodeStopsWhenItsNamespaceIsResetToAnotherLayout() {
		SnowflakeGenerator ids = node().start();
		this.ledger.store = new MemoryLedger();
		this.ledger.recordLayout(FaultyLedger.DEFAULT, "another");
		run(10);
		assertThat(refusedAtOnce(ids, Reason.NO_NUMBER)).hasMessageContaining("layout() differs");
	}

	@Test
	void reservedNumberStaysTakenAndNeedsNoHeartbeat() {
		Reservation reservation = node().layout(TWO_NODES).reserve();
		assertThat(reservation.floor()).isEqualTo(T0.minusMillis(1));
		this.clock.advance(Duration.ofDays(365));
		assertThat(this.ledger.recordOf(reservation.number()).ceiling()).isEqualTo(NodeRecord.UNLIMITED);
		assertThat(node().layout(TWO_NODES).start().status().number()).isNotEqualTo(reservation.number());
		assertThatIllegalArgumentException().isThrownBy(SnowflakeGenerator.builder().number(1)::reserve);
	}

	@Test
	void claimThatLosesARaceGrantsNothing() {
		node().number(0).start();
		this.ledger.beforeWrite = () -> {
			this.ledger.put(1, "quicker", T0.toEpochMilli() + 40_000, T0.toEpochMilli());
			this.ledger.beforeWrite = () -> {
			};
		};
		SnowflakeGenerator ids = node().number(1).start();
		assertThat(ids.status().node()).isEqualTo(NodeState.GRANTED);
		assertThat(next(ids).time()).isEqualTo(T0.plusMillis(40_001));
	}

	@Test
	void failedStartGivesBackAClaimThatItNeverHeardOf() {
		this.ledger.recordLayout(FaultyLedger.DEFAULT, "v1 bits=41/10/12 epoch=2025-01-01T00:00:00Z");
		this.ledger.repliesToLose.set(1);
		this.ledger.beforeWrite = () -> this.ledger.callsToFail.set(2 * this.ledger.repliesToLose.get());
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(node().number(1)::start);
		assertThat(this.ledger.recordOf(1).released()).isTrue();
	}

}
