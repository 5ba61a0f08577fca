package dev.firn.id.jdbc;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import javax.sql.DataSource;

import com.zaxxer.hikari.HikariDataSource;
import dev.firn.id.IdUnavailableException;
import dev.firn.id.block.Block;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.block.CounterSettings;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.servers.LocalServer;
import dev.firn.id.servers.MariaDbServer;
import dev.firn.id.servers.PostgresServer;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

/** Blocks, plain counters and ticket servers on real databases. */
class CounterDatabaseIT {

	private static PostgresServer postgres;

	private static MariaDbServer mariaDb;

	private final List<HikariDataSource> pools = new ArrayList<>();

	private final List<CounterProcess> processes = new ArrayList<>();

	@TempDir
	Path directory;

	@BeforeAll
	static void startServers() {
		PostgresServer.assumeInstalled();
		MariaDbServer.assumeInstalled();
		// A store that relied on the server's setting would repeat numbers after a crash.
		postgres = PostgresServer.start("synchronous_commit=off", "wal_writer_delay=10s");
		mariaDb = MariaDbServer.start();
	}

	@AfterAll
	static void stopServers() {
		Stream.of(postgres, mariaDb).flatMap(Stream::ofNullable).forEach(LocalServer::close);
	}

	@AfterEach
	void close() {
		this.processes.forEach(CounterProcess::kill);
		this.pools.forEach(HikariDataSource::close);
	}

	@ParameterizedTest
	@EnumSource(Product.class)
	void eachCounterGoesOnFromItsLastBlockOrFromAHigherStart(Product product) {
		JdbcBlockStore store = new JdbcBlockStore(pool(newDatabase(product)));
		assertThat(store.take("orders", 10, 1)).isEqualTo(new Block(1, 1, 10));
		assertThat(store.take("orders", 0, 1).count()).isZero();
		assertThat(store.take("orders", 3, 1)).isEqualTo(new Block(11, 1, 3));
		assertThat(store.take("users", 5, 700)).isEqualTo(new Block(700, 1, 5));
		assertThat(store.take("orders", 1, 100)).isEqualTo(new Block(100, 1, 1));
		assertThat(store.take("orders", 1, 50)).isEqualTo(new Block(101, 1, 1));
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> store.take("orders", 9, Long.MAX_VALUE - 5))
			.withMessageContaining("do not fit a long");
	}

	@ParameterizedTest
	@EnumSource(Product.class)
	void nodesThatCreateACounterAtOnceShareNoNumber(Product product) {
		String url = newDatabase(product);
		Executor threads = (work) -> new Thread(work).start();
		List<CompletableFuture<List<Long>>> runs = Stream.generate(() -> new JdbcBlockStore(pool(url)))
			.limit(4)
			.map((store) -> CompletableFuture.supplyAsync(
					() -> Stream.generate(() -> store.take("orders", 1, 1).first()).limit(25).toList(), threads))
			.toList();
		assertThat(runs.stream().flatMap((run) -> run.join().stream()).sorted())
			.isEqualTo(LongStream.rangeClosed(1, 100).boxed().toList());
	}

	@Test
	void unknownFormatIsRefused() throws SQLException {
		HikariDataSource pool = pool(newDatabase(Product.H2));
		JdbcBlockStore store = new JdbcBlockStore(pool, "ids_", true);
		store.take("orders", 1, 1);
		try (Connection connection = pool.getConnection(); Statement statement = connection.createStatement()) {
			statement.execute("UPDATE ids_block SET format_version = 2");
		}
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> store.take("orders", 1, 1))
			.withMessageContaining("format 2");
	}

	@Test
	void missingTableThatMayNotBeCreatedNamesTheScript() {
		JdbcBlockStore store = new JdbcBlockStore(pool(newDatabase(Product.H2)), "firn_", false);
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> store.take("orders", 1, 1))
			.withMessageContaining("dev/firn/id/jdbc/blocks-h2.sql");
	}

	@Test
	void callerThatHoldsAnUnknownPoolsOnlyConnectionIsServedAndThenToldWhatIsWrong() throws SQLException {
		HikariDataSource pool = pool(newDatabase(Product.POSTGRESQL));
		DataSource unknown = Proxies.replacing(DataSource.class, pool, "isWrapperFor", () -> false);
		try (BlockCounters counters = new BlockCounters(new JdbcBlockStore(unknown),
				(name) -> new CounterSettings(10, 1), Duration.ofMillis(100))) {
			counters.counter("orders").prepare();
			eventually().until(() -> counters.status().get(0).remaining() == 20);
			try (Connection held = pool.getConnection()) {
				held.setAutoCommit(false);
				assertThat(LongStream.generate(() -> counters.next("orders")).limit(20).max()).hasValue(20);
				assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(() -> counters.next("orders"))
					.withMessageContaining("callers hold every connection");
			}
			eventually().until(() -> counters.status().get(0).remaining() > 0);
			assertThat(counters.next("orders")).isEqualTo(21);
		}
	}

	@ParameterizedTest
	@EnumSource(Product.class)
	void aBusyPoolStarvesNeitherALedgerNorACounter(Product product) throws SQLException {
		HikariDataSource pool = pool(newDatabase(product));
		pool.setConnectionTimeout(5_000);
		JdbcLedger ledger = new JdbcLedger(pool);
		JdbcBlockStore store = new JdbcBlockStore(pool);
		ledger.compareAndSet(new Namespace("default"), 0, new NodeRecord(7, 1, 1, "a", null, 1, false));
		store.take("orders", 1, 1);
		Connection held = pool.getConnection();
		try (held) {
			assertThat(ledger.compareAndSet(new Namespace("default"), 1, new NodeRecord(7, 2, 2, "a", null, 2, false)))
				.isTrue();
			assertThat(store.take("orders", 1, 1).first()).isEqualTo(2);
		}
		assertThat(store.take("orders", 1, 1).first()).isEqualTo(3);
	}

	@Test
	void aLedgerQueuesForABusyPoolUntilItHasClaimed() throws SQLException {
		HikariDataSource pool = pool(newDatabase(Product.H2));
		JdbcLedger ledger = new JdbcLedger(pool);
		ledger.recordLayout(new Namespace("default"), "a");
		Connection held = pool.getConnection();
		CompletableFuture<Boolean> claim = CompletableFuture.supplyAsync(
				() -> ledger.compareAndSet(new Namespace("default"), 0, new NodeRecord(7, 1, 1, "a", null, 1, false)));
		try (held) {
			eventually().until(() -> claim.isDone() || pool.getHikariPoolMXBean().getThreadsAwaitingConnection() == 1);
			assertThat(claim).isNotDone();
		}
		assertThat(claim.join()).isTrue();
	}

	@Test
	void aLedgerStopsQueuingOnceAClaimMayHaveSucceeded() throws SQLException {
		HikariDataSource pool = pool(newDatabase(Product.POSTGRESQL));
		pool.setConnectionTimeout(5_000);
		JdbcLedger ledger = new JdbcLedger(pool);
		Namespace namespace = new Namespace("default");
		ledger.recordLayout(namespace, "a");
		try (Connection connection = pool.getConnection(); Statement statement = connection.createStatement()) {
			statement.execute("""
					CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql
					AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); RETURN NEW; END';
					CREATE TRIGGER hang_up AFTER INSERT ON firn_node EXECUTE FUNCTION hang_up()""");
		}
		assertThatExceptionOfType(LedgerException.class)
			.isThrownBy(() -> ledger.compareAndSet(namespace, 0, new NodeRecord(7, 1, 1, "a", null, 1, false)));
		Connection held = pool.getConnection();
		try (held) {
			assertThat(ledger.layout(namespace)).contains("a");
		}
	}

	@Test
	void aConnectionBesideThePoolHasItsLatestLoginIsClosedAndIsNotInsistedOn() throws SQLException {
		String database = postgres.createDatabase();
		postgres.psql(database, "CREATE ROLE old LOGIN; CREATE ROLE rotated LOGIN; CREATE SCHEMA ids; "
				+ "GRANT ALL ON SCHEMA ids TO old; GRANT old TO rotated");
		HikariDataSource pool = pool(postgres.url(database));
		pool.setUsername("old");
		JdbcBlockStore store = new JdbcBlockStore(pool, "ids.firn_", true);
		store.take("orders", 1, 1);
		postgres.psql(database, "ALTER ROLE old CONNECTION LIMIT 1");
		Connection held = pool.getConnection();
		CompletableFuture<Block> queued = CompletableFuture.supplyAsync(() -> store.take("orders", 1, 1));
		try (held) {
			eventually().until(() -> pool.getHikariPoolMXBean().getThreadsAwaitingConnection() == 1);
			assertThat(store.warnings()).singleElement().asString().contains("too many connections");
			pool.setUsername("rotated");
			assertThat(store.take("orders", 1, 1).first()).isEqualTo(2);
			eventually().until(() -> postgres.psql(database, "SELECT 1 FROM pg_stat_activity WHERE usename = 'rotated'")
				.isEmpty());
		}
		assertThat(queued.join().first()).isEqualTo(3);
		assertThat(store.warnings()).isEmpty();
	}

	@ParameterizedTest
	@ValueSource(strings = { "suspended", "unsettled", "private" })
	void aBusyPoolIsWaitedForWhereANewConnectionWouldNotBeTheSame(String state) throws SQLException {
		HikariDataSource pool = pool(state.equals("private") ? "jdbc:h2:mem:" : newDatabase(Product.H2));
		pool.setAllowPoolSuspension(true);
		new JdbcBlockStore(pool).take("orders", 1, 1);
		JdbcBlockStore store = new JdbcBlockStore(pool, state.equals("unsettled") ? "firn_" : "PUBLIC.firn_", true);
		Connection held = pool.getConnection();
		if (state.equals("suspended")) {
			pool.getHikariPoolMXBean().suspendPool();
		}
		FutureTask<Block> fetch = new FutureTask<>(() -> store.take("orders", 1, 1));
		Thread fetcher = new Thread(fetch);
		try (held) {
			fetcher.start();
			eventually().until(() -> fetch.isDone() || Stream.of(fetcher.getStackTrace())
				.anyMatch((it) -> it.getClassName().equals(pool.getClass().getName())
						&& it.getMethodName().equals("getConnection")));
			assertThat(fetch).isNotDone();
		}
		pool.getHikariPoolMXBean().resumePool();
		assertThat(fetch).succeedsWithin(Duration.ofMinutes(2)).isEqualTo(new Block(2, 1, 1));
	}

	@ParameterizedTest
	@EnumSource(names = { "POSTGRESQL", "MYSQL" })
	void blocksRepeatNothingAcrossProcessesKillsAndADatabaseCrash(Product product) {
		List<String> urls = List.of(newDatabase(product));
		List<CounterProcess> running = startKillAndRestart(urls);
		CounterProcess plain = running.get(0);
		long refusals = plain.refusals();
		server(product).stop();
		try {
			eventually().until(() -> plain.refusals() > refusals);
			// Survivors resume above their own numbers, which would hide a lost commit.
			running.forEach(CounterProcess::kill);
		}
		finally {
			server(product).startAgain();
		}
		awaitNumbers(List.of(start(20, urls)));
		assertNoRepeats();
	}

	@Test
	void ticketServersRepeatNothingAndGoOnAcrossProcessesKillsAndTheCrashOfEither() {
		List<CounterProcess> running = startKillAndRestart(
				List.of(newDatabase(Product.POSTGRESQL), newDatabase(Product.MYSQL)));
		CounterProcess plain = running.get(0);
		for (Product product : List.of(Product.POSTGRESQL, Product.MYSQL)) {
			server(product).stop();
			try {
				awaitNumbers(running);
			}
			finally {
				server(product).startAgain();
			}
			int offset = (product == Product.POSTGRESQL) ? 0 : 1;
			int before = plain.numbers().size();
			eventually().until(() -> plain.numbers().stream().skip(before).anyMatch((it) -> it % 3 == offset));
		}
		assertThat(assertNoRepeats()).noneMatch((number) -> number % 3 == 2);
	}

	@Test
	void ticketServerThatHangsIsLeftBehindAndTakenBack() {
		try (TicketServers servers = new TicketServers(2,
				Map.of(0, pool(newDatabase(Product.POSTGRESQL)), 1, pool(newDatabase(Product.MYSQL))))) {
			servers.take("orders", 1, 1);
			postgres.freeze();
			try {
				assertThat(LongStream.generate(() -> servers.take("orders", 1, 1).first()).limit(4))
					.allMatch((number) -> number % 2 == 1);
				assertThat(servers.warnings()).anyMatch((warning) -> warning.startsWith("Ticket server 0 cannot"));
			}
			finally {
				postgres.thaw();
			}
			eventually().until(() -> servers.take("orders", 1, 1).first() % 2 == 0);
		}
	}

	/**
	 * Returns a plain counter's process, and one with blocks that replaces a killed one.
	 */
	private List<CounterProcess> startKillAndRestart(List<String> urls) {
		CounterProcess plain = start(1, urls);
		CounterProcess doomed = start(7, urls);
		awaitNumbers(List.of(plain, doomed));
		doomed.kill();
		List<CounterProcess> running = List.of(plain, start(5, urls));
		awaitNumbers(running);
		return running;
	}

	private CounterProcess start(int size, List<String> urls) {
		CounterProcess process = new CounterProcess(this.directory, size, urls);
		this.processes.add(process);
		return process;
	}

	private static void awaitNumbers(List<CounterProcess> running) {
		for (CounterProcess process : running) {
			int before = process.numbers().size();
			eventually().until(() -> process.numbers().size() > before + 60);
		}
	}

	private List<Long> assertNoRepeats() {
		this.processes.forEach(CounterProcess::kill);
		List<Long> all = this.processes.stream().flatMap((process) -> process.numbers().stream()).toList();
		assertThat(all.size() - all.stream().distinct().count()).as("repeats").isZero();
		return all;
	}

	private static ConditionFactory eventually() {
		return await().atMost(Duration.ofMinutes(2)).pollInterval(Duration.ofMillis(50));
	}

	private static LocalServer server(Product product) {
		return (product == Product.POSTGRESQL) ? postgres : mariaDb;
	}

	private static String newDatabase(Product product) {
		return switch (product) {
			case POSTGRESQL -> postgres.url(postgres.createDatabase()) + "?user=" + postgres.user();
			case MYSQL ->
				mariaDb.url(mariaDb.createDatabase()) + "?user=" + mariaDb.user() + "&password=" + mariaDb.password();
			case H2 -> "jdbc:h2:mem:" + UUID.randomUUID() + ";LOCK_TIMEOUT=60000";
		};
	}

	private HikariDataSource pool(String url) {
		HikariDataSource pool = new HikariDataSource();
		pool.setJdbcUrl(url);
		pool.setMaximumPoolSize(1);
		this.pools.add(pool);
		return pool;
	}

}
