package dev.firn.id;

import java.util.List;

import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class SimulationTests {

	@Test
	void noHistoryRepeatsAnIdSilentlyOrLeavesANodeStuck() {
		Totals totals = Simulation.run(0, Integer.getInteger("histories", 1_000));
		// Histories in which little happens would prove nothing.
		long histories = totals.of(Count.HISTORIES);
		for (Count count : List.of(Count.IDS, Count.COUNTER_NUMBERS)) {
			assertThat(totals.of(count)).as("%s", count).isGreaterThan(20 * histories);
		}
		for (Count count : List.of(Count.TAKEOVERS, Count.CRASHES, Count.DOUBTFUL_WRITES, Count.LOSSES,
				Count.COUNTER_LOSSES)) {
			assertThat(totals.of(count)).as("%s", count).isGreaterThan(histories);
		}
		for (Count count : List.of(Count.BACKFILLED_IDS, Count.SPILLS)) {
			assertThat(totals.of(count)).as("%s", count).isGreaterThan(histories);
		}
		for (Count count : List.of(Count.BACKFILLS_DISPLACED, Count.COUNTER_COPIES,
				Count.COUNTER_LOSSES_WITH_NO_SURVIVOR)) {
			assertThat(totals.of(count)).as("%s", count).isGreaterThan(histories / 10);
		}
		// Mutation testing runs too few histories to be sure of these.
		if (histories < 1_000) {
			return;
		}
		for (Count count : List.of(Count.RECOVERIES, Count.LEDGER_COPIES, Count.LEDGER_SWITCHOVERS,
				Count.DUPLICATE_IDS_REPORTED, Count.DUPLICATE_NUMBERS_REPORTED)) {
			assertThat(totals.of(count)).as("%s", count).isGreaterThan(histories / 300);
		}
	}

	@Test
	void aSeedReplaysExactly() {
		assertThat(Simulation.run(7, 20).toString()).isEqualTo(Simulation.run(7, 20).toString())
			.isNotEqualTo(Simulation.run(8, 20).toString());
	}

}
