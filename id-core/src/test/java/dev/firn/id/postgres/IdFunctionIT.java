package dev.firn.id.postgres;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;

import dev.firn.id.DecodedId;
import dev.firn.id.GeneratorBuilder;
import dev.firn.id.IdLayout;
import dev.firn.id.Reservation;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.StartRefusedException;
import dev.firn.id.jdbc.JdbcLedger;
import dev.firn.id.servers.PostgresServer;
import dev.firn.id.servers.Programs;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.ds.PGSimpleDataSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.awaitility.Awaitility.await;

class IdFunctionIT {

	private static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");

	private static final Reservation SEVEN = new Reservation(7, NOW.minusSeconds(60));

	/** Four ids a millisecond, so that the counter is often full. */
	private static final IdLayout TINY = IdLayout.of(IdLayout.DEFAULT.epoch(), 41, 3, 2);

	private static PostgresServer server;

	private final String database = server.createDatabase();

	@BeforeAll
	static void startServer() {
		PostgresServer.assumeInstalled();
		// Nothing but a commit flushes the log, so a crash loses all else.
		server = PostgresServer.start("wal_writer_delay=10s", "autovacuum=off");
	}

	@AfterAll
	static void stopServer() {
		if (server != null) {
			server.close();
		}
	}

	@Test
	void columnDefaultCarriesTheTimeAndTheReservedNumberInEachPreset() throws SQLException {
		for (IdLayout layout : List.of(IdLayout.DEFAULT, IdLayout.TWITTER, IdLayout.INSTAGRAM, IdLayout.JAVASCRIPT)) {
			sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
			installWithClockAt(layout, NOW);
			sql("CREATE TABLE orders (id bigint PRIMARY KEY DEFAULT firn_next_id())");
			assertThat(layout.decode(query("INSERT INTO orders DEFAULT VALUES RETURNING id").get(0)))
				.isEqualTo(new DecodedId(NOW, 7, 0));
		}
	}

	@Test
	void placeholderOfTheManualFailsACallAndIsThenReplaced() throws IOException, SQLException {
		String manual = Files.readString(Path.of("../docs/schemes.md"));
		int start = manual.indexOf("CREATE FUNCTION firn_next_id()");
		sql(manual.substring(start, manual.indexOf("```", start)));
		sql("CREATE TABLE orders (id bigint DEFAULT firn_next_id())");
		String insert = "INSERT INTO orders DEFAULT VALUES RETURNING id";
		assertThatExceptionOfType(SQLException.class).isThrownBy(() -> query(insert))
			.withMessageContainingAll("only a placeholder", "after start-up");
		sql(IdFunction.script(IdLayout.DEFAULT, SEVEN));
		assertThat(IdLayout.DEFAULT.decode(query(insert).get(0)).node()).isEqualTo(7);
	}

	@Test
	void bulkLoadWaitsOutFullMillisecondsAndNeverRunsAheadOfTheClock() throws SQLException {
		sql(IdFunction.script(TINY, SEVEN));
		List<Long> ids = query("SELECT firn_next_id() FROM generate_series(1, 400)");
		assertThat(ids).isSorted().doesNotHaveDuplicates().allMatch((id) -> TINY.decode(id).node() == 7);
		assertThat(TINY.decode(ids.get(399)).time()).isBeforeOrEqualTo(Instant.now());
	}

	@Test
	void fullMillisecondOnAStoppedClockEndsInAnError() throws SQLException {
		installWithClockAt(TINY, NOW);
		sql("CREATE FUNCTION public.pg_sleep(float8) RETURNS void LANGUAGE sql AS ''");
		assertThat(query("SELECT firn_next_id() FROM generate_series(1, 4)")).doesNotHaveDuplicates();
		assertRefused("as long as a caller may wait");
	}

	@Test
	void smallStepBackGoesOnAndALargeOneIsRefusedUntilTheClockCatchesUp() throws SQLException {
		installWithClockAt(IdLayout.DEFAULT, NOW);
		long first = next();
		setClock(NOW.minusMillis(1_000));
		assertThat(next()).isEqualTo(first + 1);
		setClock(NOW.minusMillis(1_001));
		assertRefused("the clock is 1001 ms behind");
		setClock(NOW);
		assertThat(next()).isEqualTo(first + 2);
	}

	@Test
	void stampsNothingAtTheFloorOrPastTheLastTimeBit() throws SQLException {
		installWithClockAt(TINY, SEVEN.floor());
		sql("CREATE FUNCTION public.pg_sleep(float8) RETURNS void LANGUAGE sql AS ''");
		assertRefused("as long as a caller may wait");
		setClock(TINY.lastsUntil().plusMillis(1));
		assertRefused("time bits ran out");
		setClock(SEVEN.floor().plusMillis(1));
		assertThat(TINY.decode(next()).time()).isEqualTo(SEVEN.floor().plusMillis(1));
	}

	@Test
	void openTransactionHoldsNobodyUpAndItsRollbackGivesNothingBack() throws SQLException {
		installWithClockAt(IdLayout.DEFAULT, NOW);
		long first;
		try (Connection open = connect()) {
			open.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
			open.setAutoCommit(false);
			first = query(open, "SELECT firn_next_id()").get(0);
			assertThat(query("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'")).containsExactly(0L);
			assertThat(next()).isEqualTo(first + 1);
			assertThat(query(open, "SELECT firn_next_id()")).containsExactly(first + 2);
			open.rollback();
		}
		assertThat(next()).isEqualTo(first + 3);
	}

	@Test
	void idOfATransactionThatWroteNothingElseSurvivesACrashInTheSameMillisecond() throws SQLException {
		installWithClockAt(IdLayout.DEFAULT, NOW);
		next();
		long last;
		try (Connection open = connect()) {
			// With nextval, this one would write the log for both, and never flush it.
			open.setAutoCommit(false);
			query(open, "SELECT firn_next_id()");
			last = next();
			server.stop();
		}
		server.startAgain();
		assertThat(next()).isGreaterThan(last);
	}

	@Test
	void installingAgainKeepsTheStateAndAnotherNumberOrLayoutIsRefused() throws SQLException {
		try (Connection connection = connect()) {
			assertThat(IdFunction.installedNumber(connection, TINY)).isEmpty();
			installWithClockAt(TINY, NOW);
			long first = next();
			installWithClockAt(TINY, NOW);
			assertThat(next()).isEqualTo(first + 1);
			assertThatIllegalStateException().isThrownBy(() -> sql(IdFunction.script(TINY, new Reservation(3, NOW))))
				.withMessageContaining("ERROR:  firn_next_id() is installed as");
			assertThat(IdFunction.installedNumber(connection, TINY)).hasValue(7);
			assertThatExceptionOfType(StartRefusedException.class)
				.isThrownBy(() -> IdFunction.installedNumber(connection, IdLayout.DEFAULT));
			sql("COMMENT ON SEQUENCE firn_next_id_state IS 'firn v2'");
			assertThatExceptionOfType(StartRefusedException.class)
				.isThrownBy(() -> IdFunction.installedNumber(connection, TINY));
		}
	}

	@Test
	void worksFromAnySearchPathForAUserWithRightsOnTheSequence() {
		sql("CREATE SCHEMA \"My Ids\"; SET search_path = \"My Ids\";" + IdFunction.script(TINY, SEVEN));
		sql("CREATE ROLE loader; GRANT USAGE ON SCHEMA \"My Ids\" TO loader;"
				+ "GRANT SELECT, UPDATE ON SEQUENCE \"My Ids\".firn_next_id_state TO loader");
		assertThat(TINY.decode(Long.parseLong(sql("SET ROLE loader; SELECT \"My Ids\".firn_next_id()"))).node())
			.isEqualTo(7);
	}

	@Test
	void numberThatDoesNotFitTheLayoutIsRefused() {
		assertThatIllegalArgumentException().isThrownBy(() -> IdFunction.script(TINY, new Reservation(8, NOW)));
	}

	@Test
	void repeatsNothingUnderPgbenchBesideAGeneratorThroughAStepBackAndACrash(@TempDir Path directory)
			throws IOException, SQLException {
		// Two numbers in all, so a generator that could take the reserved one soon would.
		IdLayout layout = IdLayout.of(TINY.epoch(), 41, 1, 2);
		PGSimpleDataSource dataSource = new PGSimpleDataSource();
		dataSource.setUrl(server.url(this.database));
		dataSource.setUser(server.user());
		GeneratorBuilder builder = SnowflakeGenerator.builder().layout(layout).ledger(new JdbcLedger(dataSource));
		sql(IdFunction.script(layout, builder.reserve()));
		sql("CREATE TABLE orders (id bigint NOT NULL DEFAULT firn_next_id())");
		shadowClock("pg_catalog.clock_timestamp()");
		Path script = Files.writeString(directory.resolve("insert.sql"),
				"INSERT INTO orders SELECT FROM generate_series(1, 3)");
		List<Long> all = new ArrayList<>();
		try (SnowflakeGenerator generator = builder.start()) {
			assertThatExceptionOfType(StartRefusedException.class).isThrownBy(builder::start);
			for (int round = 1; round <= 2; round++) {
				CompletableFuture<?> load = CompletableFuture.runAsync(() -> pgbench(script));
				awaitRows(generator, all);
				shadowClock("pg_catalog.clock_timestamp() - interval '300 ms'");
				awaitRows(generator, all);
				assertThat(load).isNotDone();
				server.stop();
				assertThat(load).failsWithin(Duration.ofMinutes(1));
				server.startAgain();
				// Back into the milliseconds that were used just before the crash.
				long newest = query("SELECT max(id) FROM orders").get(0);
				long lead = Duration.between(layout.decode(newest).time(), Instant.now()).toMillis();
				shadowClock("pg_catalog.clock_timestamp() - interval '" + (lead + 100) + " ms'");
				sql("INSERT INTO orders SELECT FROM generate_series(1, 100)");
				shadowClock("pg_catalog.clock_timestamp()");
			}
		}
		all.addAll(query("SELECT id FROM orders"));
		assertThat(all.size() - all.stream().distinct().count()).as("repeats").isZero();
	}

	private void pgbench(Path script) {
		Programs.run(List.of(PostgresServer.program("pgbench").toString(), "-n", "-c", "8", "-j", "2", "-T", "170",
				"-h", "127.0.0.1", "-p", Integer.toString(server.port()), "-U", server.user(), "-f", script.toString(),
				this.database));
	}

	private void awaitRows(SnowflakeGenerator generator, List<Long> generated) throws SQLException {
		long before = query("SELECT count(*) FROM orders").get(0);
		await().atMost(Duration.ofMinutes(1)).pollInSameThread().pollInterval(Duration.ofMillis(10)).until(() -> {
			Arrays.stream(generator.nextIds(100)).forEach(generated::add);
			return query("SELECT count(*) FROM orders").get(0) > before + 1_500;
		});
	}

	private void installWithClockAt(IdLayout layout, Instant time) {
		sql(IdFunction.script(layout, SEVEN));
		setClock(time);
	}

	private void setClock(Instant time) {
		shadowClock("'" + time + "'::timestamptz");
	}

	/** Gives the unchanged function another clock, by putting ours first on its path. */
	private void shadowClock(String expression) {
		sql("CREATE OR REPLACE FUNCTION public.clock_timestamp() RETURNS timestamptz LANGUAGE sql AS $$SELECT "
				+ expression + "$$; ALTER FUNCTION firn_next_id() SET search_path = public, pg_catalog");
	}

	private void assertRefused(String cause) {
		assertThatExceptionOfType(SQLException.class).isThrownBy(this::next).withMessageContaining(cause);
	}

	private long next() throws SQLException {
		return query("SELECT firn_next_id()").get(0);
	}

	private String sql(String sql) {
		return server.psql(this.database, sql);
	}

	private List<Long> query(String sql) throws SQLException {
		try (Connection connection = connect()) {
			return query(connection, sql);
		}
	}

	private static List<Long> query(Connection connection, String sql) throws SQLException {
		try (Statement statement = connection.createStatement(); ResultSet rows = statement.executeQuery(sql)) {
			List<Long> values = new ArrayList<>();
			while (rows.next()) {
				values.add(rows.getLong(1));
			}
			return values;
		}
	}

	private Connection connect() throws SQLException {
		return DriverManager.getConnection(server.url(this.database), server.user(), server.password());
	}

}
