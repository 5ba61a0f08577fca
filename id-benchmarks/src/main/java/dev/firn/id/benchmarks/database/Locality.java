package dev.firn.id.benchmarks.database;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.benchmarks.peers.Scratch;
import dev.firn.id.benchmarks.table.Table;
import dev.firn.id.ledger.FileLedger;
import dev.firn.id.uuid.UuidV7Generator;
import org.openjdk.jmh.util.ListStatistics;

/**
 * Grows a table for each kind of key until its index no longer fits PostgreSQL's buffers.
 * The keys take turns in a shuffled order, so that a slow spell of the machine costs them
 * all alike.
 */
public final class Locality {

	private static final int STAGES = 20;

	private static final int TRANSACTIONS_IN_A_STAGE = 50;

	private Locality() {
	}

	public static void main(String[] args) throws IOException, SQLException {
		int rows = List.of(args).contains("--brief") ? 100_000 : 10_000_000;
		try (Scratch directory = Scratch.create();
				SnowflakeGenerator ids = SnowflakeGenerator.builder().ledger(new FileLedger(directory.path())).start();
				GrowingTable firn = new GrowingTable("bigint", ids::nextId);
				GrowingTable ordered = new GrowingTable("uuid", new UuidV7Generator()::next);
				GrowingTable random = new GrowingTable("uuid", UUID::randomUUID)) {
			int batch = rows / STAGES / TRANSACTIONS_IN_A_STAGE;
			List<Key> keys = List.of(new Key("Firn", firn, batch), new Key("UUIDv7", ordered, batch),
					new Key("UUIDv4", random, batch));
			grow(keys);
			System.out.println("\n\n" + table(keys));
			Chart chart = new Chart(rows);
			keys.forEach((key) -> chart.add(key.label(),
					IntStream.range(0, STAGES).mapToObj((stage) -> key.rate(stage, stage + 1)).toList()));
			System.out.println("Chart: " + Files.writeString(Path.of("locality.svg"), chart.svg()).toAbsolutePath());
		}
	}

	private static void grow(List<Key> keys) throws SQLException {
		List<Key> order = new ArrayList<>(keys);
		for (int round = 0; round < STAGES * TRANSACTIONS_IN_A_STAGE; round++) {
			Collections.shuffle(order);
			for (Key key : order) {
				key.seconds().add(key.table().insert(key.rowsInATransaction()));
			}
			System.err.print((round % TRANSACTIONS_IN_A_STAGE == 0) ? "." : "");
		}
	}

	private static Table table(List<Key> keys) {
		Table table = new Table("Key", "Thousand rows/s", "First tenth", "Last tenth", "Index, MB", "Index bytes a row",
				"WAL bytes a row");
		for (Key key : keys) {
			double wal = key.table().walBytes();
			double rows = key.table().rows();
			double index = key.table().indexBytes();
			table.row(key.label(), key.rate(0, STAGES).inThousands(), key.rate(0, STAGES / 10).inThousands(),
					key.rate(STAGES - STAGES / 10, STAGES).inThousands(), Table.number(index / 1e6, 0),
					Table.number(index / rows, 1), Table.number(wal / rows, 0));
		}
		return table;
	}

	private record Key(String label, GrowingTable table, int rowsInATransaction, List<Double> seconds) {

		Key(String label, GrowingTable table, int rowsInATransaction) {
			this(label, table, rowsInATransaction, new ArrayList<>());
		}

		Rate rate(int fromStage, int toStage) {
			ListStatistics times = new ListStatistics();
			this.seconds.subList(fromStage * TRANSACTIONS_IN_A_STAGE, toStage * TRANSACTIONS_IN_A_STAGE)
				.forEach(times::addValue);
			return Rate.of(this.rowsInATransaction, times);
		}

	}

}
