package dev.firn.id;

import java.time.Duration;
import java.time.InstantSource;
import java.util.List;

import dev.firn.id.Fleet.Member;
import dev.firn.id.Fleet.State;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

class FleetTests extends Rig {

	@Test
	void showsEachNumbersState() {
		nodeAt(T0.minusSeconds(3600)).number(5).start();
		nodeAt(T0.minusSeconds(60)).number(4).start();
		nodeAt(T0).number(3).start().close();
		nodeAt(T0).number(2).unlimitedRunway().start();
		nodeAt(T0.minusSeconds(30)).number(1).runway(Duration.ofHours(1)).start();
		List<Member> members = node().number(0).holder("me").zone(new Zone("east", 0, 0)).start().fleet().members();
		assertThat(members).extracting(Member::state)
			.containsExactly(State.ALIVE, State.SILENT, State.UNLIMITED, State.QUARANTINED, State.QUARANTINED,
					State.FREE);
		assertThat(members.get(0)).isEqualTo(new Member(0, "me", "east", T0, T0.plusSeconds(30), State.ALIVE));
		assertThat(members.get(2).ceiling()).isNull();
	}

	@Test
	void snapshotTellsADeathFromACleanStop() {
		nodeAt(T0.minusSeconds(60)).number(2).start();
		nodeAt(T0.minusSeconds(60)).number(1).start().close();
		Fleet.Snapshot snapshot = node().number(0).start().fleet().snapshot();
		assertThat(snapshot.members()).extracting(Member::state)
			.containsExactly(State.ALIVE, State.QUARANTINED, State.QUARANTINED);
		assertThat(snapshot.released()).containsExactly(1);
		assertThat(snapshot.time()).isEqualTo(T0);
	}

	@Test
	void deadNodesNumberIsFreedToTheLedgersTimePlusTheSkew() {
		nodeAt(T0).number(1).runway(Duration.ofDays(1)).start();
		Fleet fleet = node().number(0).start().fleet();
		run(29);
		assertThatIllegalStateException().isThrownBy(() -> fleet.free(1, true)).withMessageContaining("is alive");
		this.ledger.clock = InstantSource.fixed(T0.plusSeconds(30));
		Member freed = fleet.free(1, false);
		assertThat(freed.ceiling()).isEqualTo(T0.plusSeconds(330));
		assertThat(fleet.members()).contains(freed);
		assertThat(fleet.free(1, false)).isEqualTo(freed);
	}

	@Test
	void freeingNeverRaisesACeiling() {
		nodeAt(T0.minusSeconds(100)).number(1).start();
		assertThat(node().number(0).start().fleet().free(1, false).ceiling()).isEqualTo(T0.minusSeconds(70));
	}

	@Test
	void holderWithoutHeartbeatsNeedsForceAndANodeCannotFreeItself() {
		nodeAt(T0).number(1).unlimitedRunway().start();
		Fleet fleet = node().number(0).unlimitedRunway().start().fleet();
		assertThatIllegalStateException().isThrownBy(() -> fleet.free(1, false)).withMessageContaining("use force");
		assertThat(fleet.free(1, true).state()).isEqualTo(State.QUARANTINED);
		assertThatIllegalStateException().isThrownBy(() -> fleet.free(0, true)).withMessageContaining("is alive");
		assertThatIllegalArgumentException().isThrownBy(() -> fleet.free(2, true));
	}

	@Test
	void heartbeatThatArrivesDuringTheFreeingWins() {
		nodeAt(T0.minusSeconds(100)).number(1).start();
		Fleet fleet = node().number(0).start().fleet();
		this.ledger.beforeWrite = () -> this.ledger.put(1, "back", T0.toEpochMilli() + 30_000, T0.toEpochMilli());
		assertThatIllegalStateException().isThrownBy(() -> fleet.free(1, false)).withMessageContaining("just changed");
	}

}
