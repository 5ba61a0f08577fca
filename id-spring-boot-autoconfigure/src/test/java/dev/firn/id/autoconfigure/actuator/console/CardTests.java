package dev.firn.id.autoconfigure.actuator.console;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

import dev.firn.id.GeneratorStatus;
import dev.firn.id.GeneratorStatus.ClockState;
import dev.firn.id.GeneratorStatus.NodeState;
import dev.firn.id.IdLayout;
import dev.firn.id.ManualClock;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.block.CounterStatus;
import dev.firn.id.internal.text.Text;
import dev.firn.id.internal.text.Warnings;
import dev.firn.id.internal.text.Warnings.Topic;
import dev.firn.id.internal.text.Warnings.Warning;
import dev.firn.id.ledger.MemoryLedger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

class CardTests {

	private static final Card LATE = new Card("late", false, "Late", "", "It is late.", "Hurry.");

	private static final Warning REFUSED = new Warning(Topic.RENEWAL, "Connection refused.");

	@Test
	void aGeneratorsOwnWarningsAreRecognised() {
		ManualClock clock = new ManualClock(IdLayout.DEFAULT.lastsUntil().minus(Duration.ofDays(30)));
		try (SnowflakeGenerator ids = SnowflakeGenerator.builder().ledger(new MemoryLedger()).clock(clock).start()) {
			ids.nextId();
			clock.set(clock.instant().minusSeconds(30));
			GeneratorStatus status = ids.status();
			assertThat(Diagnosis.of(List.of(subject("", status)), Counters.NONE, null, List.of()))
				.extracting(Card::title, Card::stopsIds)
				.containsExactly(tuple("The clock is behind", true), tuple("The layout ends within a year", false),
						tuple("Grants do not outlive this process", false));
		}
	}

	@Test
	void callersAreSaidToBeRefusedExactlyWhenTheyAre() {
		for (ClockState clock : ClockState.values()) {
			for (NodeState node : NodeState.values()) {
				GeneratorStatus status = status(clock, node, new Warning(Topic.CLOCK, "Of the clock."));
				assertThat(Diagnosis.of(List.of(subject("", status)), Counters.NONE, null, List.of())
					.stream()
					.anyMatch(Card::stopsIds)).as("%s, %s", clock, node).isEqualTo(!status.canIssue());
			}
		}
	}

	@Test
	void eachWarningIsSaidOnceAndNamesItsGenerator() {
		String skew = Text.skew(600_000);
		assertThat(Diagnosis.of(
				List.of(subject("events", status(ClockState.OK, NodeState.GRANTED, new Warning(Topic.SKEW, skew))),
						subject("old", status(ClockState.OK, NodeState.GRANTED, new Warning(Topic.LAYOUT, "Soon."))),
						subject("same",
								status(ClockState.OK, NodeState.GRANTED, new Warning(Topic.SKEW, Text.skew(700_000))))),
				new Counters(List.of(), List.of("Not durable."), true), null, List.of("Not durable.")))
			.extracting(Card::title, Card::error)
			.containsExactly(tuple("The clock differs from the ledger's", skew),
					tuple("The layout of generator old ends within a year", "Soon."),
					tuple("A setting or a store needs attention", "Not durable."));
	}

	@Test
	void anOutageIsOneFindingWithOneKeyWhicheverSignComesFirst() {
		Subject expired = subject("web", status(ClockState.OK, NodeState.EXPIRED, REFUSED));
		Counters cutOff = new Counters(
				List.of(new CounterStatus("low", 5, null), new CounterStatus("dry", 0, "Is the pool too small?")),
				new Warnings(List.of(new Warning(Topic.HEARTBEAT, "No check."))), true);
		assertThat(List.of(Diagnosis.of(List.of(), cutOff, null, List.of()),
				Diagnosis.of(List.of(), Counters.NONE, "Unreadable.", List.of()),
				Diagnosis.of(List.of(expired), Counters.NONE, null, List.of())))
			.allSatisfy((findings) -> assertThat(findings).extracting(Card::key).containsExactly("ledger"));
		assertThat(Diagnosis.of(List.of(failingWith(Duration.ofHours(1)), expired), cutOff, "Unreadable.", List.of()))
			.extracting(Card::stopsIds, Card::error, Card::effects)
			.containsExactly(tuple(true, "Connection refused.", "The runway of generator web has ended. "
					+ "Counter dry has run out. Counter low has only the numbers in memory."));
	}

	@Test
	void anotherStoreAHaltAndALostNumberAreCausesOfTheirOwn() {
		Counters elsewhere = new Counters(
				List.of(new CounterStatus("low", 5, "Slow."), new CounterStatus("back", 0, "Set its start.", true)),
				List.of(), false);
		Subject lost = subject("", status(ClockState.OK, NodeState.LOST, new Warning(Topic.RENEWAL, "It is held.")));
		assertThat(Diagnosis.of(List.of(lost), elsewhere, "Unreadable.", List.of()))
			.extracting(Card::title, Card::error)
			.containsExactly(tuple("The node number is lost", "It is held."),
					tuple("Calls to the ledger fail", "Unreadable."),
					tuple("Calls to the counters' database fail", "Slow."),
					tuple("Counter back has halted", "Set its start."));
	}

	@ParameterizedTest
	@CsvSource({ "PT2H34M59.9S, 2 h 34 min", "PT1M59.9S, 1 min 59 s", "PT0.9S, 0 s" })
	void aDeadlineIsTheEarliestAndRoundsDown(Duration left, String words) {
		assertThat(Diagnosis.of(List.of(failingWith(Duration.ofHours(9)), failingWith(left)), Counters.NONE, null,
				List.of()))
			.singleElement()
			.satisfies((finding) -> assertThat(finding.remedy()).contains("within " + words + ", or ids stop."));
	}

	@Test
	void aFindingKeepsItsTimeUntilItEndsWhateverItsWords() {
		AtomicLong nanos = new AtomicLong();
		List<Card> findings = new ArrayList<>(List.of(LATE));
		Watch watch = new Watch(() -> findings, () -> Instant.EPOCH.plusNanos(nanos.get()), nanos::get);
		watch.look();
		nanos.addAndGet(TimeUnit.MINUTES.toNanos(3));
		findings.set(0, new Card(LATE.key(), true, "Later", "", "It is later.", "Run."));
		assertThat(watch.look().get(0)).containsEntry("ageMillis", 180_000L)
			.containsEntry("since", "1970-01-01T00:00:00Z");
		findings.clear();
		assertThat(watch.look()).isEmpty();
		findings.add(LATE);
		assertThat(watch.look().get(0)).containsEntry("ageMillis", 0L).containsEntry("since", "1970-01-01T00:03:00Z");
	}

	@Test
	void theWatchLooksWithNoPageOpenAndAgainAfterARestart() throws InterruptedException {
		Semaphore looks = new Semaphore(0);
		Watch watch = new Watch(() -> {
			looks.release();
			return List.of(LATE);
		}, Instant::now, System::nanoTime);
		for (int start = 0; start < 2; start++) {
			watch.start();
			assertThat(looks.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
			watch.stop();
			looks.drainPermits();
		}
	}

	private static Subject subject(String name, GeneratorStatus status) {
		return new Subject(name, status);
	}

	private static Subject failingWith(Duration runwayLeft) {
		return subject("", status(ClockState.OK, NodeState.GRANTED, REFUSED, runwayLeft));
	}

	private static GeneratorStatus status(ClockState clock, NodeState node, Warning warning) {
		return status(clock, node, warning, Duration.ZERO);
	}

	private static GeneratorStatus status(ClockState clock, NodeState node, Warning warning, Duration runwayLeft) {
		return new GeneratorStatus(clock, 0, 0, node, 7, "orders-1", Instant.EPOCH, runwayLeft, 1,
				new Warnings(List.of(warning)), new GeneratorStatus.Counts(0, 0, 0, 0, 0));
	}

}
