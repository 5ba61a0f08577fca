package dev.firn.id.benchmarks.database;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;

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
			List<Key> keys = List.of(new Key("Firn", firn), new Key("UUIDv7", ordered), new Key("UUIDv4", random));
			for (int stage = 0; stage < STAGES; stage++) {
				grow(keys, rows / STAGES / TRANSACTIONS_IN_A_STAGE);
				System.err.print(".");
			}
			System.out.println("\n\n" + table(keys));
			Chart chart = new Chart(rows);
			keys.forEach((key) -> chart.add(key.label(), key.rates()));
			System.out.println("Chart: " + Files.writeString(Path.of("locality.svg"), chart.svg()).toAbsolutePath());
		}
	}

	/** Runs one stage, and adds its rate to each key. */
	private static void grow(List<Key> keys, int rowsInATransaction) throws SQLException {
		List<Stage> stages = new ArrayList<>(keys.stream().map((key) -> new Stage(key, new ListStatistics())).toList());
		for (int i = 0; i < TRANSACTIONS_IN_A_STAGE; i++) {
			Collections.shuffle(stages);
			for (Stage stage : stages) {
				stage.seconds().addValue(stage.key().table().insert(rowsInATransaction));
			}
		}
		stages.forEach((stage) -> stage.key().rates().add(Rate.of(rowsInATransaction, stage.seconds())));
	}

	private static Table table(List<Key> keys) {
		Table table = new Table("Key", "Thousand rows/s, first 5%", "Last 5%", "Index, MB", "Index bytes a row",
				"WAL bytes a row");
		for (Key key : keys) {
			double wal = key.table().walBytes();
			double rows = key.table().rows();
			double index = key.table().indexBytes();
			table.row(key.label(), key.rates().get(0).inThousands(), key.rates().get(STAGES - 1).inThousands(),
					Table.number(index / 1e6, 0), Table.number(index / rows, 1), Table.number(wal / rows, 0));
		}
		return table;
	}

	private record Key(String label, GrowingTable table, List<Rate> rates) {

		Key(String label, GrowingTable table) {
			this(label, table, new ArrayList<>());
		}

	}

	private record Stage(Key key, ListStatistics seconds) {
	}

}
