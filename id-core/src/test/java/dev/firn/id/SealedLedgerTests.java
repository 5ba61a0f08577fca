package dev.firn.id;

import java.time.Instant;
import java.util.Objects;

import dev.firn.id.incident.Incident;
import dev.firn.id.incident.Incident.Kind;
import dev.firn.id.internal.seal.Seal;
import dev.firn.id.internal.seal.SealReading;
import dev.firn.id.internal.seal.SealStore;
import dev.firn.id.internal.seal.Signs;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.MemoryLedger;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** What the seal means to a node, beyond the histories of {@link NoSurvivor}. */
class SealedLedgerTests extends Rig {

	private static final Instant MARCH = Instant.parse("2025-03-01T00:00:00Z");

	private static final Signs PROMOTED = new Signs(1, 1, 1, 1, 1, 2);

	private final SealedLedger sealed = new SealedLedger();

	@Override
	GeneratorBuilder node() {
		return super.node().ledger(this.sealed);
	}

	@Test
	void copyUnderRunningNodesIsReportedOnceForEachNamespace() {
		SnowflakeGenerator first = node().start();
		SnowflakeGenerator second = node().start();
		node().namespace("other").start();
		this.sealed.signs = new Signs(2, 1, 1, 1, 1, 1);
		run(30);
		Incident copy = new Incident(Kind.STORE_COPIED, T0.plusSeconds(10), null, null, null, null);
		assertThat(first.incidents().latest()).containsExactly(copy).isEqualTo(second.incidents().latest());
		assertThat(this.log).hasSize(2).allMatch((line) -> line.startsWith("WARNING STORE_COPIED"));
	}

	@Test
	void backfillWaitsForTheVerdictOnAPromotion() {
		SnowflakeGenerator ids = node().unlimitedRunway().start();
		this.sealed.signs = PROMOTED;
		Backfill past = ids.backfill();
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(() -> past.idAt(MARCH));
		assertThat(this.clock.instant()).isEqualTo(T0.plusSeconds(30));
		assertThat(this.log).filteredOn((line) -> line.contains("has been promoted")).hasSize(1);
	}

	@Test
	void backfillGoesOnAtOnceAfterASwitchover() {
		SnowflakeGenerator ids = node().start();
		this.sealed.signs = PROMOTED;
		assertThat(ids.backfill().idAt(MARCH)).isPositive();
		assertThat(this.clock.instant()).isEqualTo(T0);
	}

	@Test
	void nodeThatHasMendedItsRecordDoesNotVouchForIt() {
		SnowflakeGenerator ids = node().start();
		this.sealed.store = new MemoryLedger();
		this.sealed.signs = PROMOTED;
		run(10);
		assertThat(ids.incidents().latest()).extracting(Incident::kind)
			.containsExactly(Kind.LEDGER_WENT_BACK, Kind.STORE_COPIED);
	}

	@Test
	void unreadableSealStopsAStartButNoRenewal() {
		SnowflakeGenerator ids = node().start();
		this.sealed.signs = null;
		run(60);
		assertThat(ids.status().runwayLeft()).hasMinutes(15);
		assertThat(ids.status().warnings()).isEmpty();
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(node()::start)
			.withMessageContaining("No seal");
	}

	private static final class SealedLedger extends FaultyLedger implements SealStore {

		Signs signs = new Signs(1, 1, 1, 1, 1, 1);

		private Seal seal;

		@Override
		public SealReading readSeal() {
			if (this.signs == null) {
				throw new LedgerException("No seal.");
			}
			return new SealReading(this.signs, this.seal, false);
		}

		@Override
		public void replaceSeal(Seal expected, Seal next) {
			if (Objects.equals(this.seal, expected)) {
				this.seal = next;
			}
		}

		@Override
		public long lastHeard() {
			return T0.toEpochMilli();
		}

	}

}
