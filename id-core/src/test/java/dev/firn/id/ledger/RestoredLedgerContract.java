package dev.firn.id.ledger;

import java.util.List;
import java.util.Queue;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.incident.Incident;
import dev.firn.id.incident.Incident.Kind;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

/** What running nodes promise when one of Firn's own stores loses confirmed writes. */
public abstract class RestoredLedgerContract extends LedgerContract {

	private static final int HEARTBEAT = 10;

	private final FleetLoad load = new FleetLoad(getClass().getSimpleName());

	@Override
	Ledger counted(Ledger ledger) {
		return this.load.counting(ledger);
	}

	@Override
	void whileRunning(Queue<SnowflakeGenerator> fleet) throws InterruptedException {
		this.load.reportIfAsked(fleet);
	}

	/** Copies what the store holds of {@link #namespace}, without the ledger. */
	protected abstract Dump dump() throws Exception;

	/** Leaves the store as if {@link #namespace} had never been used. */
	protected abstract void empty() throws Exception;

	@Test
	void aRestoreFromBeforeARollingDeployMovesNoNode() throws Exception {
		try (ManualFleet fleet = nineOnTenNumbers()) {
			List<NodeRecord> dumped = ledger().records(this.namespace);
			Dump dump = dump();
			// Two stay, and so will find their own older records.
			for (SnowflakeGenerator old : fleet.running().subList(0, 7)) {
				fleet.stop(old);
				fleet.work(1);
				fleet.start(0, 9);
			}
			fleet.work(HEARTBEAT);
			assertThat(ledger().records(this.namespace)).doesNotContainAnyElementsOf(dumped);
			assertThat(fleet.running()).flatMap((node) -> node.incidents().latest()).isEmpty();
			dump.restore();
			assertThat(ledger().records(this.namespace)).containsExactlyInAnyOrderElementsOf(dumped);
			assertMendedInPlace(fleet);
		}
	}

	@Test
	void anEmptiedStoreMovesNoNode() throws Exception {
		try (ManualFleet fleet = nineOnTenNumbers()) {
			empty();
			assertMendedInPlace(fleet);
			assertThat(ledger().layout(this.namespace)).isPresent();
		}
	}

	@Test
	void aHolderReportsEveryIdThatItSharedWithANewcomer() throws Exception {
		try (ManualFleet fleet = new ManualFleet(ledger(), this.namespace)) {
			fleet.stop(fleet.start(0, 0));
			Dump dump = dump();
			fleet.work(1);
			SnowflakeGenerator holder = fleet.start(0, 9);
			int number = holder.status().number();
			fleet.work(HEARTBEAT + 2);
			dump.restore();
			SnowflakeGenerator newcomer = fleet.start(number, number);
			fleet.work(HEARTBEAT - 2);
			List<Long> duplicates = fleet.duplicates();
			assertThat(duplicates).isNotEmpty();
			assertThat(holder.incidents().latest()).extracting(Incident::kind, Incident::number)
				.containsExactly(tuple(Kind.NUMBER_SHARED, number));
			Incident shared = holder.incidents().latest().get(0);
			assertThat(duplicates).allSatisfy((id) -> assertThat(id).isBetween(shared.fromId(), shared.toId()));
			fleet.work(HEARTBEAT);
			assertThat(fleet.duplicates()).isEqualTo(duplicates);
			assertThat(newcomer.status().number()).isEqualTo(number);
			assertThat(newcomer.incidents().latest()).as("read from the store").containsExactly(shared);
		}
	}

	private ManualFleet nineOnTenNumbers() {
		ManualFleet fleet = new ManualFleet(ledger(), this.namespace);
		for (int i = 0; i < 9; i++) {
			fleet.start(0, 9);
		}
		fleet.work(1);
		return fleet;
	}

	private void assertMendedInPlace(ManualFleet fleet) {
		List<Integer> numbers = fleet.numbers();
		fleet.work(HEARTBEAT);
		assertEachReportedOnce(fleet);
		assertThat(ledger().records(this.namespace)).filteredOn((record) -> !record.released())
			.extracting(NodeRecord::number)
			.containsAll(numbers);
		fleet.work(HEARTBEAT + 1);
		assertEachReportedOnce(fleet);
		assertThat(fleet.numbers()).isEqualTo(numbers);
		assertThat(fleet.duplicates()).isEmpty();
	}

	private static void assertEachReportedOnce(ManualFleet fleet) {
		for (SnowflakeGenerator node : fleet.running()) {
			assertThat(node.incidents().count(Kind.LEDGER_WENT_BACK)).isOne();
			assertThat(node.incidents().latest()).allMatch((incident) -> incident.kind() == Kind.LEDGER_WENT_BACK)
				.extracting(Incident::number)
				.doesNotHaveDuplicates()
				.contains(node.status().number());
		}
	}

	/** A copy of the store. */
	protected interface Dump {

		void restore() throws Exception;

	}

}
