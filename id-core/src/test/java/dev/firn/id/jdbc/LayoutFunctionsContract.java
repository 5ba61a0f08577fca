package dev.firn.id.jdbc;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import com.zaxxer.hikari.HikariDataSource;
import dev.firn.id.DecodedId;
import dev.firn.id.IdLayout;
import dev.firn.id.StartRefusedException;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** What the functions promise on every database. Each test has an empty one. */
abstract class LayoutFunctionsContract {

	private final List<HikariDataSource> pools = new ArrayList<>();

	private String url;

	HikariDataSource pool;

	/** Creates an empty database that the user {@code firn} administers. */
	abstract String createDatabase();

	abstract String script(IdLayout layout);

	/** Statements that move a session to a time zone. */
	abstract List<String> zones();

	/** Writes a time, to the microsecond, as the functions take and return it. */
	abstract String literal(Instant instant);

	/** The heading of the manual's query, and what its plan says of a range scan. */
	abstract List<String> rangeScan();

	/** The start of a statement that moves a session to a schema. */
	abstract String use();

	@BeforeEach
	void connect() {
		this.url = createDatabase();
		this.pool = pool("firn", 1);
	}

	@AfterEach
	void disconnect() {
		this.pools.forEach(HikariDataSource::close);
	}

	static List<IdLayout> layouts() throws IllegalAccessException {
		List<IdLayout> layouts = new ArrayList<>();
		for (Field preset : IdLayout.class.getFields()) {
			layouts.add((IdLayout) preset.get(null));
		}
		layouts.add(IdLayout.of(Instant.parse("1969-07-20T20:17:40.001Z"), 45, 0, 0));
		layouts.add(IdLayout.of(Instant.parse("1999-12-31T23:59:59.999Z"), 3, 30, 30));
		return layouts;
	}

	@ParameterizedTest
	@MethodSource("layouts")
	void theyAgreeWithTheLayoutInAnyTimeZone(IdLayout layout) throws SQLException {
		install(layout);
		Random random = new Random(17);
		for (String zone : zones()) {
			run(zone);
			List<String> expected = new ArrayList<>();
			List<String> samples = new ArrayList<>();
			LongStream.concat(LongStream.of(0, 1, layout.maxId()), random.longs(200, 0, layout.maxId()))
				.forEach((id) -> {
					DecodedId parts = layout.decode(id);
					Instant within = parts.time()
						.plusNanos(1_000L * List.of(0, 999, random.nextInt(1_000)).get(random.nextInt(3)));
					samples.add("SELECT %d AS id, %s AS stamped, %s AS later".formatted(id, literal(parts.time()),
							literal(within)));
					expected.add(id + " same " + parts.node() + " " + layout.minIdAt(within));
				});
			assertThat(run("SELECT id, CASE WHEN firn_time(id) = stamped THEN 'same' END, firn_node_number(id), "
					+ "firn_min_id(later) FROM (" + String.join(" UNION ALL ", samples) + ") samples"))
				.as(zone)
				.containsExactlyInAnyOrderElementsOf(expected);
		}
		assertThat(run(
				"SELECT firn_min_id(%s), firn_min_id(%s), firn_min_id(NULL), firn_time(NULL), firn_time(-1), firn_node_number(-1)"
					.formatted(literal(layout.epoch().minusNanos(1_000)),
							literal(Instant.parse("1900-01-01T00:00:00Z")))))
			.containsExactly("0 0 null null null null");
		assertThatExceptionOfType(SQLException.class)
			.isThrownBy(() -> run("SELECT firn_min_id(" + literal(layout.lastsUntil().plusMillis(1)) + ")"))
			.withMessageContaining("out of range");
		if (layout.maxId() < Long.MAX_VALUE) {
			assertThat(run("SELECT firn_time(%1$d), firn_node_number(%1$d)".formatted(layout.maxId() + 1)))
				.containsExactly("null null");
		}
	}

	@Test
	void theManualsQueryIsARangeScanOfThePrimaryKey() throws Exception {
		install(IdLayout.DEFAULT);
		Instant now = Instant.now();
		// Two rows of the last day, and the others from before it.
		run("CREATE TABLE orders (id bigint PRIMARY KEY, item text)");
		run("INSERT INTO orders (id) VALUES " + LongStream.range(0, 3_000)
			.mapToObj((i) -> now.minus((i < 2) ? Duration.ofHours(23 * i) : Duration.ofHours(25).plusMinutes(i)))
			.map((time) -> "(" + IdLayout.DEFAULT.minIdAt(time) + ")")
			.collect(Collectors.joining(", ")));
		String query = manual(rangeScan().get(0));
		for (String zone : zones()) {
			run(zone);
			assertThat(run(query)).hasSize(2);
		}
		assertThat(plan(query)).containsPattern(rangeScan().get(1));
	}

	@Test
	void nodesInstallThemAtOnce() throws SQLException {
		HikariDataSource shared = pool("firn", 6);
		Executor threads = (work) -> new Thread(work).start();
		for (int round = 0; round < 3; round++) {
			Stream
				.generate(() -> CompletableFuture
					.runAsync(() -> LayoutFunctions.install(shared, IdLayout.DEFAULT, "firn_"), threads))
				.limit(6)
				.toList()
				.forEach(CompletableFuture::join);
			assertReadsTheDefaultLayout();
			run("DROP FUNCTION firn_min_id");
			run("DROP FUNCTION firn_node_number");
		}
	}

	@Test
	void thoseOfAnotherLayoutAreRefusedAndKept() throws SQLException {
		install(IdLayout.DEFAULT);
		run("DROP FUNCTION firn_time");
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(() -> install(IdLayout.TWITTER))
			.withMessageContainingAll("epoch=2025-01-01T00:00:00Z", "epoch=2010-11-04T01:42:54.657Z", "index");
		install(IdLayout.DEFAULT);
		assertReadsTheDefaultLayout();
	}

	@Test
	void flywayInstallsThemForALaterMigrationAndFailsOnAnotherLayout(@TempDir Path migrations) throws Exception {
		Files.writeString(migrations.resolve("V1__functions.sql"), script(IdLayout.DEFAULT));
		Files.writeString(migrations.resolve("V2__use.sql"),
				"CREATE TABLE seen AS SELECT firn_node_number(8388636672) n;");
		Files.writeString(migrations.resolve("V3__again.sql"), script(IdLayout.DEFAULT));
		Files.writeString(migrations.resolve("V4__another.sql"), script(IdLayout.TWITTER));
		Flyway flyway = Flyway.configure()
			.dataSource(this.url, "firn", "firn")
			.locations("filesystem:" + migrations)
			.load();
		assertThatExceptionOfType(FlywayException.class).isThrownBy(flyway::migrate)
			.withMessageContainingAll("V4__another.sql", "epoch=2010-11-04T01:42:54.657Z");
		assertThat(run("SELECT n FROM seen")).containsExactly("7");
		install(IdLayout.DEFAULT);
		assertReadsTheDefaultLayout();
	}

	@Test
	void aConnectionInATenantsSchemaStaysThereAndTheFunctionsDoNot() throws SQLException {
		run("CREATE SCHEMA tenant");
		run(use() + "tenant");
		install(IdLayout.DEFAULT);
		run("CREATE TABLE here (n integer)");
		assertThat(run("SELECT COUNT(*) FROM tenant.here")).containsExactly("0");
		assertThatExceptionOfType(SQLException.class).isThrownBy(() -> run("SELECT tenant.firn_time(1)"));
		this.pool = pool("firn", 1);
		assertReadsTheDefaultLayout();
	}

	final void assertReadsTheDefaultLayout() throws SQLException {
		assertThat(run("SELECT firn_node_number(8388636672), firn_min_id(firn_time(8388636672)), firn_min_id("
				+ literal(Instant.parse("2025-01-01T00:00:02Z")) + ")"))
			.containsExactly("7 8388608000 8388608000");
	}

	final void install(IdLayout layout) {
		LayoutFunctions.install(this.pool, layout, "firn_");
	}

	String plan(String query) throws SQLException {
		return String.join("\n", run("EXPLAIN " + query));
	}

	/** Returns the code block that follows a heading of the manual. */
	static String manual(String heading) throws IOException {
		String manual = Files.readString(Path.of("../docs/sql.md"));
		assertThat(manual).contains("# " + heading + "\n");
		return manual.substring(manual.indexOf("# " + heading + "\n")).split("```\\w*\n", 3)[1];
	}

	/** Returns each row, with a space between its columns. */
	final List<String> run(String sql) throws SQLException {
		List<String> rows = new ArrayList<>();
		try (Connection connection = this.pool.getConnection(); Statement statement = connection.createStatement()) {
			if (statement.execute(sql)) {
				ResultSet row = statement.getResultSet();
				while (row.next()) {
					List<String> columns = new ArrayList<>();
					for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
						columns.add(row.getString(i));
					}
					rows.add(String.join(" ", columns));
				}
			}
		}
		return rows;
	}

	final HikariDataSource pool(String user, int size) {
		HikariDataSource created = new HikariDataSource();
		created.setJdbcUrl(this.url);
		created.setUsername(user);
		created.setPassword("firn");
		created.setMaximumPoolSize(size);
		this.pools.add(created);
		return created;
	}

}
