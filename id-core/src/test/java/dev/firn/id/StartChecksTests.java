package dev.firn.id;

import java.time.Instant;

import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

class StartChecksTests extends Rig {

	private static final IdLayout EARLIER = IdLayout.of(Instant.parse("2024-01-01T00:00:00Z"), 41, 8, 14);

	@Test
	void layoutRecordOfVersionOneIsStillRecognised() {
		this.ledger.recordLayout(FaultyLedger.DEFAULT, "v1 bits=41/10/12 epoch=2025-01-01T00:00:00Z");
		assertThat(node().start().status().canIssue()).isTrue();
	}

	@Test
	void anotherLayoutIsRefusedWithBothLayoutsAndTheWaysOut() {
		node().start();
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(node().layout(EARLIER)::start)
			.satisfies((refusal) -> {
				assertThat(refusal.problem()).contains("41/10/12 epoch=2025-01-01", "41/8/14 epoch=2024-01-01");
				assertThat(refusal.remedy()).contains("erase default", "namespace()", "minimumId()");
			});
		assertThat(this.ledger.records(FaultyLedger.DEFAULT)).hasSize(1);
	}

	@Test
	void newNamespaceWithMinimumIdIsAWayOut() {
		long largest = node().start().nextId();
		assertThat(node().layout(EARLIER).namespace("second").minimumId(largest).start().nextId())
			.isGreaterThan(largest);
	}

	@Test
	void idsBelowTheMinimumAreRefusedAndTheSuggestedEpochClearsIt() {
		long minimum = IdLayout.TWITTER.maxIdAt(T0);
		StartRefusedException refusal = catchThrowableOfType(StartRefusedException.class,
				node().minimumId(minimum)::start);
		assertThat(refusal.problem()).startsWith("minimumId(): " + minimum);
		assertThat(refusal.remedy()).contains("epoch to 2010-11-04T00:00:00Z");
		assertThat(this.ledger.layout(FaultyLedger.DEFAULT)).as("a refused start records nothing").isEmpty();
		IdLayout suggested = IdLayout.of(Instant.parse("2010-11-04T00:00:00Z"), 41, 10, 12);
		assertThat(node().layout(suggested).minimumId(minimum).start().nextId()).isGreaterThan(minimum);
	}

	@Test
	void minimumHoldsToTheMillisecondAndAcrossAStepBack() {
		long minimum = IdLayout.DEFAULT.minIdAt(T0);
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(node().minimumId(minimum)::start);
		this.ledger.put(0, "earlier", T0.toEpochMilli() - 60_000, 0);
		SnowflakeGenerator ids = node().number(0).minimumId(minimum - 1).start();
		step(-500);
		assertThat(ids.nextId()).isEqualTo(minimum);
	}

	@Test
	void minimumWiderThanTheLayoutSaysSo() {
		assertThatExceptionOfType(StartRefusedException.class)
			.isThrownBy(node().layout(IdLayout.JAVASCRIPT).minimumId(1L << 53)::start)
			.withMessageContaining("choose a wider layout");
	}

	@Test
	void layoutRecordedAMomentEarlierByAnotherNodeWins() {
		this.ledger.beforeWrite = () -> this.ledger.store.recordLayout(FaultyLedger.DEFAULT, "another");
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(node()::start)
			.withMessageContaining("recorded:   another");
		assertThat(this.ledger.records(FaultyLedger.DEFAULT)).isEmpty();
	}

	@Test
	void serviceWithAnEpochOfItsOwnIsToldWhatANewNamespaceWouldCost() {
		node().start();
		assertThatExceptionOfType(StartRefusedException.class)
			.isThrownBy(node().layout(IdLayout.of(T0.minusSeconds(60), 41, 10, 12))::start)
			.withMessageContainingAll("need one namespace",
					"A new namespace for this service alone ends the guarantee");
	}

}
