package dev.firn.id.autoconfigure.console;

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
import dev.firn.id.autoconfigure.console.Diagnosis.Subject;
import dev.firn.id.block.CounterStatus;
import dev.firn.id.internal.text.Text;
import dev.firn.id.internal.text.Warnings;
import dev.firn.id.internal.text.Warnings.Topic;
import dev.firn.id.internal.text.Warnings.Warning;
import dev.firn.id.ledger.MemoryLedger;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

class FindingTests {

	private static final Finding LATE = new Finding("late", false, "Late", "It is late.", "Hurry.");

	@Test
	void aGeneratorsOwnWarningsAreRecognised() {
		ManualClock clock = new ManualClock(IdLayout.DEFAULT.lastsUntil().minus(Duration.ofDays(30)));
		try (SnowflakeGenerator ids = SnowflakeGenerator.builder().ledger(new MemoryLedger()).clock(clock).start()) {
			ids.nextId();
			clock.set(clock.instant().minusSeconds(30));
			GeneratorStatus status = ids.status();
			assertThat(Diagnosis.of(List.of(subject("", status)), List.of(), List.of()))
				.extracting(Finding::title, Finding::stopsIds)
				.containsExactly(tuple("The clock is behind", true), tuple("The layout ends within a year", false),
						tuple("Grants do not outlive this process", false));
		}
	}

	@Test
	void callersAreSaidToBeRefusedExactlyWhenTheyAre() {
		for (ClockState clock : ClockState.values()) {
			for (NodeState node : NodeState.values()) {
				GeneratorStatus status = status(clock, node, new Warning(Topic.CLOCK, "Of the clock."));
				assertThat(Diagnosis.of(List.of(subject("", status)), List.of(), List.of())
					.stream()
					.anyMatch(Finding::stopsIds)).as("%s, %s", clock, node).isEqualTo(!status.canIssue());
			}
		}
	}

	@Test
	void eachFindingNamesItsGeneratorOrCounterAndEachWarningIsSaidOnce() {
		String skew = Text.skew(600_000);
		assertThat(Diagnosis.of(
				List.of(subject("events", status(ClockState.OK, NodeState.GRANTED, new Warning(Topic.SKEW, skew))),
						subject("old", status(ClockState.OK, NodeState.GRANTED, new Warning(Topic.LAYOUT, "Soon."))),
						subject("same",
								status(ClockState.OK, NodeState.GRANTED, new Warning(Topic.SKEW, Text.skew(700_000))))),
				List.of(new CounterStatus("fine", 5, null), new CounterStatus("low", 5, "Slow."),
						new CounterStatus("dry", 0, "Gone.")),
				List.of("Slow.", "Gone.", "Something new.")))
			.extracting(Finding::title, Finding::detail, Finding::stopsIds)
			.containsExactly(tuple("The clock differs from the ledger's", skew, false),
					tuple("Generator old: The layout ends within a year", "Soon.", false),
					tuple("Counter low cannot fetch numbers", "Slow.", false),
					tuple("Counter dry has run out", "Gone.", true),
					tuple("A setting or a store needs attention", "Something new.", false));
	}

	@Test
	void aFindingAgesFromItsFirstSightUntilItEnds() {
		AtomicLong nanos = new AtomicLong();
		List<Finding> findings = new ArrayList<>(List.of(LATE));
		Watch watch = new Watch(() -> findings, nanos::get);
		watch.look();
		nanos.addAndGet(TimeUnit.MINUTES.toNanos(3));
		assertThat(watch.look().get(0)).containsEntry("ageMillis", 180_000L);
		findings.clear();
		assertThat(watch.look()).isEmpty();
		findings.add(LATE);
		assertThat(watch.look().get(0)).containsEntry("ageMillis", 0L);
	}

	@Test
	void theWatchLooksWithNoPageOpenAndAgainAfterARestart() throws InterruptedException {
		Semaphore looks = new Semaphore(0);
		Watch watch = new Watch(() -> {
			looks.release();
			return List.of(LATE);
		}, System::nanoTime);
		for (int start = 0; start < 2; start++) {
			watch.start();
			assertThat(looks.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
			watch.stop();
			looks.drainPermits();
		}
	}

	private static Subject subject(String name, GeneratorStatus status) {
		return new Subject(name, status, (warning) -> warning);
	}

	private static GeneratorStatus status(ClockState clock, NodeState node, Warning warning) {
		return new GeneratorStatus(clock, 0, 0, node, 7, "orders-1", Instant.EPOCH, Duration.ZERO, 1,
				new Warnings(List.of(warning)), new GeneratorStatus.Counts(0, 0, 0, 0, 0));
	}

}
