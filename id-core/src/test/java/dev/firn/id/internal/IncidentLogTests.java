package dev.firn.id.internal;

import java.time.Instant;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;

import dev.firn.id.incident.Incident;
import dev.firn.id.incident.Incident.Kind;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class IncidentLogTests {

	private final IncidentLog log = new IncidentLog(IncidentLogTests.class);

	@Test
	void storedIncidentsAreShownOnceAndInOrderOfTime() {
		this.log.report(at(2), "Found here.");
		this.log.remember(List.of(at(3), at(2), at(1)));
		this.log.remember(List.of(at(3)));
		assertThat(this.log.latest()).containsExactly(at(1), at(2), at(3));
	}

	@Test
	void onlyTheFinderCountsAnIncidentAndTellsItsListeners() throws InterruptedException {
		this.log.remember(List.of(at(1)));
		BlockingQueue<Incident> told = new LinkedBlockingQueue<>();
		this.log.subscribe(told::add);
		this.log.remember(List.of(at(2)));
		this.log.report(at(3), "Found here.");
		assertThat(told.take()).isEqualTo(at(3));
		assertThat(this.log.count(Kind.LEDGER_WENT_BACK)).isOne();
	}

	@Test
	void oldStoredIncidentsDoNotPushOutNewerOnes() {
		List<Incident> newer = IntStream.range(0, IncidentLog.KEPT).mapToObj((i) -> at(10 + i)).toList();
		this.log.remember(newer);
		this.log.remember(List.of(at(1)));
		assertThat(this.log.latest()).isEqualTo(newer);
	}

	@Test
	void manyOfOneSortDoNotPushOutARareOne() {
		this.log.remember(List.of(at(1)));
		this.log.remember(IntStream.range(0, 100)
			.mapToObj((i) -> new Incident(Kind.STORE_COPIED, Instant.ofEpochSecond(10 + i), null, "c" + i, 1L, 2L))
			.toList());
		assertThat(this.log.latest()).hasSize(IncidentLog.KEPT)
			.startsWith(at(1))
			.last()
			.extracting(Incident::counter)
			.isEqualTo("c99");
	}

	private static Incident at(int second) {
		return new Incident(Kind.LEDGER_WENT_BACK, Instant.ofEpochSecond(second), 7, null, null, null);
	}

}
