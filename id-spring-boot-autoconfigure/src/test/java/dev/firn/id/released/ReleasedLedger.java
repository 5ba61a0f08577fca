package dev.firn.id.released;

import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;

import dev.firn.id.DecodedId;
import dev.firn.id.Fleet;
import dev.firn.id.ManualClock;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.StartRefusedException;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.tuple;

/** Checks a ledger that a release left, whichever store it is in. */
final class ReleasedLedger {

	private static final long START = History.START.toEpochMilli();

	private static final Namespace NAMESPACE = new Namespace(History.NAMESPACE);

	private static final List<NodeRecord> RECORDS = List.of(
			new NodeRecord(7, 0, START + 700, "orders-1/41", "eu-west-1a", START + 800, true),
			new NodeRecord(8, 0, START + 20_000, "caisse n°2 = 雪+100%/42", null, START, false),
			new NodeRecord(9, 0, NodeRecord.UNLIMITED, "firn_next_id()", null, START, false));

	private ReleasedLedger() {
	}

	/** Closes the store afterwards. */
	static void assertOpensWhole(Release release, Store store) throws Exception {
		try (store) {
			String dump = release.dumpOf(store);
			store.load(dump);
			store.withLedger((ledger) -> {
				assertEveryFieldReadsBack(ledger, release, dump);
				assertFleetIsShown(ledger);
				assertNodeGoesOnAbove(ledger, RECORDS.get(0));
				assertNodeGoesOnAbove(ledger, RECORDS.get(1));
				assertThatExceptionOfType(StartRefusedException.class)
					.isThrownBy(History.node(ledger, 9, new ManualClock(History.START))::start)
					.withMessageContaining("firn_next_id()");
			});
		}
	}

	private static void assertEveryFieldReadsBack(Ledger ledger, Release release, String dump) {
		assertThat(ledger.layout(NAMESPACE)).contains("v1 bits=41/10/12 epoch=2025-01-01T00:00:00Z");
		List<NodeRecord> records = ledger.records(NAMESPACE);
		assertThat(records).usingRecursiveFieldByFieldElementComparatorIgnoringFields("version", "holder")
			.containsExactlyInAnyOrderElementsOf(RECORDS);
		for (NodeRecord record : records) {
			// Versions are random, so only the dump knows them. Each is on its record's
			// line, just before the ceiling.
			assertThat(dump).containsPattern("[ =,]" + record.version() + "(, ?| ceiling=)" + record.ceiling() + "\\b");
			assertThat(ledger.record(NAMESPACE, record.number())).contains(record);
			boolean marked = release != Release.FIRST && record.ceiling() != NodeRecord.UNLIMITED;
			assertThat(record.holder()).matches(Pattern.quote(RECORDS.get(record.number() - 7).holder())
					+ (marked ? " ~1:\\w+:" + Long.toString(START - 1, 36) + (record.released() ? ":0" : ":1") : ""));
		}
	}

	private static void assertFleetIsShown(Ledger ledger) {
		try (SnowflakeGenerator newcomer = History.node(ledger, 1, new ManualClock(History.START))
			.holder("newcomer")
			.start()) {
			assertThat(newcomer.fleet().members())
				.extracting(Fleet.Member::number, Fleet.Member::holder, Fleet.Member::state)
				.containsExactly(tuple(1, "newcomer", Fleet.State.ALIVE),
						tuple(7, RECORDS.get(0).holder(), Fleet.State.QUARANTINED),
						tuple(8, RECORDS.get(1).holder(), Fleet.State.ALIVE),
						tuple(9, RECORDS.get(2).holder(), Fleet.State.UNLIMITED));
			assertThat(newcomer.incidents().latest()).isEmpty();
		}
	}

	/** Its clock starts below the ceiling, so only the record can keep it above. */
	private static void assertNodeGoesOnAbove(Ledger ledger, NodeRecord record) {
		try (SnowflakeGenerator ids = History.node(ledger, record.number(), new ManualClock(History.START)).start()) {
			DecodedId first = ids.layout().decode(ids.nextId());
			assertThat(first.node()).isEqualTo(record.number());
			assertThat(first.time()).isAfter(Instant.ofEpochMilli(record.ceiling()));
		}
		assertThat(ledger.record(NAMESPACE, record.number()).orElseThrow().ceiling()).isGreaterThan(record.ceiling());
	}

}
