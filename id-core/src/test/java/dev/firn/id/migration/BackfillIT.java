package dev.firn.id.migration;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import javax.sql.DataSource;

import dev.firn.id.Backfill;
import dev.firn.id.CounterStart;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.Zone;
import dev.firn.id.servers.PostgresServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

/** Backfills in real threads and processes, on PostgreSQL. */
class BackfillIT {

	private static final Instant FIRST_DAY = Instant.parse("2021-01-01T00:00:00Z");

	private static final int ROWS_A_DAY = 10_000;

	private static final int ROWS = 40_000;

	@AutoClose
	private static PostgresServer server;

	@AutoClose
	private final Shop shop = new Shop(server);

	@TempDir
	Path directory;

	@BeforeAll
	static void startServer() {
		PostgresServer.assumeInstalled();
		server = PostgresServer.start();
	}

	@Test
	void killedJobResumesFromItsLastRowInOrderAndRepeatsNoIdThatItMade() throws Exception {
		this.shop.psql("CREATE TABLE filled (n int PRIMARY KEY, id bigint NOT NULL)");
		Path killedAt = this.directory.resolve("last id");
		Process killed = start(Job.class, killedAt, "15500");
		try {
			await().atMost(Duration.ofMinutes(2)).until(() -> Files.readString(killedAt).endsWith("\n"));
		}
		finally {
			assertThat(killed.destroyForcibly().waitFor()).as("128 + SIGKILL").isEqualTo(137);
		}
		assertThat(this.shop.psql("SELECT count(*) FROM filled")).isEqualTo("15000");
		assertThat(start(Job.class, this.directory.resolve("log"), "-1").waitFor()).isZero();

		long[] ids = this.shop.psql("SELECT id FROM filled ORDER BY n").lines().mapToLong(Long::parseLong).toArray();
		assertThat(ids).hasSize(ROWS).isSorted().doesNotHaveDuplicates();
		for (int row = 0; row < ROWS; row++) {
			assertThat(Shop.LAYOUT.decode(ids[row]).time()).isBetween(dateOf(row), dateOf(row).plusMillis(4));
		}
		int deadNumber = Shop.LAYOUT.decode(Long.parseLong(Files.readString(killedAt).strip())).node();
		assertThat(Arrays.stream(ids).filter((id) -> Shop.LAYOUT.decode(id).node() == deadNumber)).hasSize(15_000);
	}

	@Test
	void twentyMillionIdsFitInAHeapOfSixteenMegabytes() throws Exception {
		Path output = this.directory.resolve("last id");
		assertThat(start(ManyIds.class, output, "20000000").waitFor()).isZero();
		assertThat(Shop.LAYOUT.decode(Long.parseLong(Files.readString(output).strip())).time())
			.isEqualTo(FIRST_DAY.plusSeconds(20_000_000));
	}

	@Test
	void backfillsOfTheSameTimesRunBesideEachOtherAndBesideANodeThatLivedThem() {
		try (SnowflakeGenerator ids = Shop.node(this.shop.database)
			.zone(new Zone("few", 0, 15))
			.counterStart(CounterStart.ZERO)
			.runway(Duration.ofSeconds(1))
			.start()) {
			List<Instant> times = Stream.generate(() -> Shop.LAYOUT.decode(ids.nextId()).time()).limit(50_000).toList();
			List<CompletableFuture<long[]>> jobs = Stream.generate(() -> CompletableFuture.supplyAsync(() -> {
				try (Backfill past = ids.backfill()) {
					return Stream.concat(Stream.of(FIRST_DAY), times.stream()).mapToLong(past::idAt).toArray();
				}
			}, (work) -> new Thread(work).start())).limit(6).toList();
			long[] all = LongStream
				.concat(Arrays.stream(ids.nextIds(50_000)),
						jobs.stream().flatMapToLong((job) -> Arrays.stream(job.join())))
				.toArray();
			assertThat(Arrays.stream(all).distinct().count()).isEqualTo(50_000 + 6 * 50_001);
			assertThat(Arrays.stream(all).map((id) -> Shop.LAYOUT.decode(id).node()).distinct()).hasSize(7);
			assertThat(ids.incidents().latest()).isEmpty();
		}
	}

	private Process start(Class<?> main, Path output, String argument) throws IOException {
		return new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin/java").toString(), "-Xmx16m",
				"-XX:+UseSerialGC", "-cp", System.getProperty("java.class.path"), main.getName(), this.shop.url,
				argument)
			.redirectOutput(output.toFile())
			.redirectError(ProcessBuilder.Redirect.DISCARD)
			.start();
	}

	private static Instant dateOf(int row) {
		return FIRST_DAY.plus(Duration.ofDays(row / ROWS_A_DAY));
	}

	/** Resumes as docs/migration.md says. At the given row it waits to be killed. */
	static final class Job {

		public static void main(String[] args) throws SQLException, IOException {
			DataSource database = Shop.database(args[0]);
			try (SnowflakeGenerator ids = Shop.node(database).start();
					Backfill past = ids.backfill();
					Connection db = database.getConnection();
					Statement query = db.createStatement();
					ResultSet last = query.executeQuery("SELECT count(*), max(id) FROM filled");
					PreparedStatement insert = db.prepareStatement("INSERT INTO filled VALUES (?, ?)")) {
				last.next();
				Instant resumeAt = ids.layout().decode(last.getLong(2)).time().plusMillis(1);
				db.setAutoCommit(false);
				for (int row = last.getInt(1); row < ROWS; row++) {
					long id = past.idAt(dateOf(row).isAfter(resumeAt) ? dateOf(row) : resumeAt);
					if (row == Integer.parseInt(args[1])) {
						System.out.println(id);
						System.exit(System.in.read());
					}
					insert.setInt(1, row);
					insert.setLong(2, id);
					insert.addBatch();
					if (row % 1_000 == 999) {
						insert.executeBatch();
						db.commit();
					}
				}
			}
		}

	}

	static final class ManyIds {

		public static void main(String[] args) {
			try (SnowflakeGenerator ids = Shop.node(Shop.database(args[0])).start(); Backfill past = ids.backfill()) {
				System.out.println(LongStream.rangeClosed(1, Long.parseLong(args[1]))
					.map((row) -> past.idAt(FIRST_DAY.plusSeconds(row)))
					.max()
					.orElseThrow());
			}
		}

	}

}
