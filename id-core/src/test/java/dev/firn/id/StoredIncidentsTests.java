package dev.firn.id;

import java.time.Instant;
import java.util.List;

import dev.firn.id.incident.Incident;
import dev.firn.id.incident.Incident.Kind;
import dev.firn.id.internal.IncidentLog;
import dev.firn.id.ledger.MemoryLedger;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

/** An incident outlives the node that found it. */
class StoredIncidentsTests extends Rig {

	private static final Namespace INCIDENTS = new Namespace("default.incidents-37a8eec1ce19687d");

	private static final Instant MARCH = Instant.parse("2025-03-01T00:00:00Z");

	@Test
	void everyNodeShowsItFromItsStartOrWithinAHeartbeatAndOnlyTheFinderCountsIt() {
		SnowflakeGenerator finder = node().number(7).start();
		this.ledger.store = new MemoryLedger();
		SnowflakeGenerator peer = node().number(8).start();
		run(20);
		finder.close();
		SnowflakeGenerator later = node().start();
		Incident incident = new Incident(Kind.LEDGER_WENT_BACK, T0.plusSeconds(10), 7, null, null, null);
		for (SnowflakeGenerator ids : List.of(peer, later)) {
			assertThat(ids.incidents().latest()).containsExactly(incident);
			assertThat(ids.incidents().count(Kind.LEDGER_WENT_BACK)).isZero();
		}
		assertThat(this.log).hasSize(1);
		assertThat(later.fleet().members()).hasSize(3);
	}

	@Test
	void oneFoundAtShutdownIsStoredWithItsRange() {
		SnowflakeGenerator finder = sharedNumberFoundAtClose();
		assertThat(node().start().incidents().latest()).isEqualTo(finder.incidents().latest())
			.singleElement()
			.matches((incident) -> incident.kind() == Kind.NUMBER_SHARED && incident.toId() != null);
	}

	@Test
	void runningNodesPutBackWhatASecondLossErases() {
		Incident shared = sharedNumberFoundAtClose().incidents().latest().get(0);
		node().start();
		this.ledger.store = new MemoryLedger();
		run(10);
		assertThat(node().start().incidents().latest()).contains(shared);
	}

	@Test
	void neitherCountersNorAFleetsLossesPushASharedNumberOut() {
		Incident shared = sharedNumberFoundAtClose().incidents().latest().get(0);
		IncidentLog log = (IncidentLog) node().start().incidents();
		for (int i = 0; i < 30; i++) {
			run(1);
			log.remember(List.of(new Incident(Kind.STORE_COPIED, this.clock.instant(), null, "c" + i, 1L, 2L),
					new Incident(Kind.LEDGER_WENT_BACK, this.clock.instant(), i, null, null, null)));
		}
		run(1);
		assertThat(node().start().incidents().latest()).hasSize(12)
			.contains(shared)
			.extracting(Incident::counter)
			.contains("c22", "c29")
			.doesNotContain("c21");
	}

	@Test
	void backfillIsStillRefusedAfterARestart() {
		SnowflakeGenerator ids = node().start();
		MemoryLedger dump = this.ledger.dump();
		try (Backfill past = ids.backfill()) {
			past.idAt(MARCH);
		}
		run(10);
		this.ledger.store = dump;
		ids.close();
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(node().start()::backfill)
			.withMessageContaining("backfill(number)");
	}

	@Test
	void backfillReadsTheIncidentsAfreshAndNeverGuesses() {
		Backfill past = node().start().backfill();
		this.ledger.incidentsAreDown = true;
		assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(() -> past.idAt(MARCH));
		this.ledger.incidentsAreDown = false;
		store(1, "incident-2 of a later release", null);
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(() -> past.idAt(MARCH));
	}

	@Test
	void storedFormatIsReadAndACountersIncidentStopsNoBackfill() {
		store(12, "incident-1 COUNTER_WENT_BACK - 4001 10006000", "orders");
		store(13, "incident-1 A_LATER_KIND - - -", "orders");
		SnowflakeGenerator ids = node().start();
		assertThat(ids.incidents().latest())
			.containsExactly(new Incident(Kind.COUNTER_WENT_BACK, MARCH, null, "orders", 4_001L, 10_006_000L));
		assertThat(ids.backfill().idAt(MARCH)).isPositive();
	}

	@Test
	void longestIncidentFitsEveryLedger() {
		Incident longest = new Incident(Kind.COUNTER_WENT_BACK, T0, Integer.MAX_VALUE, "c".repeat(64), Long.MIN_VALUE,
				Long.MIN_VALUE);
		NodeRecord record = StoredIncident.toRecord(longest, 0, 1);
		assertThat(record.holder()).hasSizeLessThanOrEqualTo(100);
		assertThat(StoredIncident.in(record)).contains(longest);
	}

	@Test
	void failureToStoreHarmsNoStartOrRenewalAndIsLoggedOnceAndMadeGood() {
		this.ledger.incidentsAreDown = true;
		SnowflakeGenerator ids = node().start();
		this.ledger.store = new MemoryLedger();
		run(60);
		assertThat(ids.status().warnings()).isEmpty();
		assertThat(ids.status().counts().renewalFailures()).isZero();
		assertThat(this.log).filteredOn((line) -> line.contains("could not be written")).hasSize(1);
		this.ledger.incidentsAreDown = false;
		run(10);
		assertThat(node().start().incidents().latest()).hasSize(1);
	}

	@Test
	void namespacesKeepTheirIncidentsApartAndNoUserCanTakeTheirPlace() {
		String name = "n".repeat(63);
		assertThat(StoredIncident.namespaceFor(new Namespace(name + "a")))
			.isNotEqualTo(StoredIncident.namespaceFor(new Namespace(name + "b")));
		assertThatIllegalArgumentException().isThrownBy(() -> node().namespace(INCIDENTS.name()))
			.withMessageContaining("incidents");
	}

	private SnowflakeGenerator sharedNumberFoundAtClose() {
		SnowflakeGenerator ids = node().number(7).start();
		ids.nextId();
		this.ledger.store = new MemoryLedger();
		nodeAt(T0).number(7).start();
		ids.close();
		return ids;
	}

	private void store(int slot, String text, String counter) {
		this.ledger.store.compareAndSet(INCIDENTS, NodeRecord.ABSENT,
				new NodeRecord(slot, 1, 0, text, counter, MARCH.toEpochMilli(), true));
	}

}
