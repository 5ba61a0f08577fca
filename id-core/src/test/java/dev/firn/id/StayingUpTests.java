package dev.firn.id;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;

import dev.firn.id.GeneratorStatus.ClockState;
import dev.firn.id.IdUnavailableException.Reason;
import dev.firn.id.ledger.NodeRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

/** Faults that are not the ledger's outage, and the way back from each. */
class StayingUpTests extends Rig {

	private static final long YEAR = Duration.ofDays(365).toMillis();

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void yearAheadDuringAnOutageIsRefusedAndLeavesNoTrace(boolean ledgerHasClock) {
		this.ledger.clock = ledgerHasClock ? InstantSource.fixed(T0) : null;
		SnowflakeGenerator ids = node().start();
		this.ledger.down = true;
		step(YEAR);
		for (int second = 0; second < 5; second++) {
			assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(ids::nextId);
			run(1);
		}
		assertThat(ids.status().canIssue()).isFalse();
		step(-YEAR);
		assertThat(next(ids).time()).isEqualTo(this.clock.instant()).isBefore(T0.plusSeconds(60));
	}

	@ParameterizedTest
	@ValueSource(ints = { 5, 600 })
	void clockThatWasBehindAndIsCorrectedDuringAnOutageNeedsNoConfirmation(int seconds) {
		this.ledger.clock = this.clock;
		SnowflakeGenerator ids = node().start();
		ids.nextId();
		this.ledger.down = true;
		step(-3_600_000);
		run(seconds);
		refusedAtOnce(ids, Reason.CLOCK_BEHIND);
		step(3_600_000);
		run(10);
		assertThat(next(ids).time()).isEqualTo(this.clock.instant());
	}

	@Test
	void unconfirmedJumpMakesNoIdEvenWhereTheGrantWouldAllowIt() {
		this.ledger.clock = this.clock;
		SnowflakeGenerator ids = node().unlimitedRunway().start();
		this.ledger.down = true;
		step(8 * 3_600_000);
		assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(ids::nextId);
		assertThat(refusedAtOnce(ids, Reason.CLOCK_AHEAD)).hasMessageContaining("does not confirm");
		this.ledger.down = false;
		run(2);
		assertThat(next(ids).time()).as("the machine did sleep").isEqualTo(this.clock.instant());
	}

	@Test
	void idleNodeWithNoClockToAskKeepsAJumpOutOfTheLedgerUntilACallerComes() {
		this.ledger.local = true;
		SnowflakeGenerator ids = node().number(1).start();
		step(YEAR);
		run(600);
		assertThat(this.ledger.recordOf(1).ceiling()).isLessThan(T0.toEpochMilli() + 610_000);
		assertThat(ids.status().canIssue()).isTrue();
		assertThat(next(ids).time()).isEqualTo(this.clock.instant());
	}

	@ParameterizedTest
	@CsvSource({ "true, false", "false, false", "true, true", "false, true" })
	void clockThatWasWrongAtStartIsForgottenWithinAHeartbeat(boolean recorded, boolean unlimited) {
		if (recorded) {
			this.ledger.put(1, "earlier", T0.toEpochMilli() - 1, 0);
		}
		step(YEAR);
		SnowflakeGenerator ids = (unlimited ? node().unlimitedRunway() : node()).number(1).start();
		step(-YEAR);
		run(10);
		assertThat(next(ids).time()).isEqualTo(this.clock.instant());
		ids.close();
		assertThat(this.ledger.recordOf(1).ceiling()).isEqualTo(this.clock.millis());
		assertThat(ids.incidents().latest()).isEmpty();
	}

	@Test
	void clockThatWasMinutesFastAtStartIsForgottenOnTheLedgersWord() {
		this.ledger.clock = InstantSource.fixed(T0);
		step(240_000);
		SnowflakeGenerator ids = node().start();
		step(-240_000);
		run(10);
		assertThat(next(ids).time()).isEqualTo(T0.plusSeconds(10));
	}

	@Test
	void stepBackIsNotForgottenAfterAnIdOrAgainstTheLedgerOrWithNoRecord() {
		SnowflakeGenerator used = node().start();
		used.nextId();
		FaultyLedger timed = new FaultyLedger();
		timed.clock = InstantSource.fixed(T0);
		List<SnowflakeGenerator> nodes = List.of(used, node().ledger(timed).start(),
				SnowflakeGenerator.builder().number(1).clock(this.clock).start());
		step(-3_600_000);
		run(30);
		assertThat(nodes).map((ids) -> ids.status().clock()).containsOnly(ClockState.BEHIND);
	}

	@Test
	void contradictedClockCostsTheUsualHeartbeatHoweverManyCallersAsk() {
		this.ledger.clock = InstantSource.fixed(T0);
		SnowflakeGenerator ids = node().start();
		step(YEAR);
		run(2);
		AtomicInteger writes = new AtomicInteger();
		this.ledger.beforeWrite = writes::incrementAndGet;
		this.ledger.calls.set(0);
		for (int call = 0; call < 2_000; call++) {
			refusedAtOnce(ids, Reason.CLOCK_AHEAD);
			this.clock.advance(Duration.ofMillis(10));
		}
		assertThat(writes).hasValue(2);
		assertThat(this.ledger.calls).hasValueLessThanOrEqualTo(26);
	}

	@Test
	void healthWarnsOfAnOverdueHeartbeatThoughTheTaskSaysNothing() {
		SnowflakeGenerator ids = node().host(this.clock.new Driver() {
			@Override
			public Schedule schedule(LongSupplier work) {
				return super.schedule(() -> 1_000);
			}
		}).start();
		run(15);
		assertThat(ids.status().warnings()).isEmpty();
		run(1);
		assertThat(ids.status().warnings()).singleElement().asString().contains("overdue", "16 s ago");
	}

	@Test
	void renewalOutlivesAnErrorOnItsOwnThreadAndStartsNoThreadForACall() {
		AtomicInteger errors = new AtomicInteger();
		Set<Thread> callers = ConcurrentHashMap.newKeySet();
		AtomicInteger writes = new AtomicInteger();
		InstantSource failing = () -> {
			if (Thread.currentThread().getName().startsWith("firn-") && errors.compareAndSet(1, 0)) {
				throw new OutOfMemoryError();
			}
			return Instant.now();
		};
		try (SnowflakeGenerator ids = node().clock(failing).runway(Duration.ofMillis(100)).start()) {
			errors.set(1);
			await().until(() -> errors.get() == 0);
			this.ledger.beforeWrite = () -> {
				callers.add(Thread.currentThread());
				writes.incrementAndGet();
			};
			await().atMost(Duration.ofMinutes(1)).until(() -> writes.get() >= 15 && ids.status().canIssue());
			assertThat(callers).hasSizeLessThan(6);
		}
	}

	@Test
	void slowRenewalKeepsItsPlaceAndOneThatHangsIsSentAgain() {
		Deque<Runnable> queue = new ArrayDeque<>();
		AtomicReference<Supplier<Runnable>> served = new AtomicReference<>(queue::removeFirst);
		AtomicInteger roundsToWait = new AtomicInteger(1);
		SnowflakeGenerator ids = node().number(1).runway(Duration.ofMinutes(2)).host(this.clock.new Driver() {
			private long waited;

			@Override
			public long monotonicMillis() {
				return super.monotonicMillis() + this.waited;
			}

			@Override
			public void execute(Runnable work) {
				queue.add(work);
			}

			@Override
			public <T> T await(Future<T> result, long timeoutMillis) throws ExecutionException, TimeoutException {
				if (queue.size() < roundsToWait.get()) {
					this.waited += timeoutMillis;
					throw new TimeoutException();
				}
				served.get().get().run();
				T answer = super.await(result, 0);
				while (!queue.isEmpty()) {
					queue.remove().run();
				}
				return answer;
			}
		}).start();
		roundsToWait.set(4);
		run(10);
		assertThat(ids.status().grantedUntil()).as("from the call that waited longest").isEqualTo(T0.plusSeconds(130));
		assertThat(this.log).anyMatch((line) -> line.contains("did not answer within 5 s"));
		served.set(queue::removeLast);
		run(1);
		assertThat(ids.status().grantedUntil()).as("from the call sent last").isEqualTo(T0.plusSeconds(131));
		assertThat(ids.incidents().latest()).isEmpty();
	}

	@Test
	void recordWithVersionZeroIsNamedAtOnce() {
		this.ledger.store.compareAndSet(FaultyLedger.DEFAULT, 0, new NodeRecord(1, 0, 0, "repaired", null, 0, true));
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(node().number(1)::start)
			.withMessageContaining("node number 1 in namespace 'default' has version 0");
	}

	@Test
	void startThatIsAlwaysOutracedEndsInTwoMinutesAndBacksOff() {
		this.ledger.beforeWrite = () -> this.ledger.put(5, "quicker", 0, 0);
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(node().zone(new Zone("one", 5, 5))::start)
			.withMessageContainingAll("within 2 min", "node number 5");
		assertThat(this.clock.instant()).isBetween(T0.plusSeconds(119), T0.plusSeconds(120));
		assertThat(this.ledger.calls).hasValueLessThan(1_000);
	}

	@Test
	void startThatWaitsOnAStoppedLedgerClockEndsInTwoMinutes() {
		this.ledger.clock = InstantSource.fixed(T0);
		this.ledger.put(5, "earlier", 0, 0);
		this.ledger.release(5, T0.toEpochMilli() + 500);
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(node().zone(new Zone("one", 5, 5))::start)
			.withMessageContainingAll("within 2 min", "clock");
	}

	@Test
	void ledgerWithTooManyRecordsIsRefused() {
		IntStream.rangeClosed(0, 100_000)
			.forEach((number) -> this.ledger.store.compareAndSet(FaultyLedger.DEFAULT, NodeRecord.ABSENT,
					new NodeRecord(number, 1, 0, "stopped", null, 0, true)));
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(node()::start)
			.withMessageContaining("more than 100000 node records");
	}

}
