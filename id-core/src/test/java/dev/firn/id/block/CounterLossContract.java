package dev.firn.id.block;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

import javax.sql.DataSource;

import com.zaxxer.hikari.HikariDataSource;
import dev.firn.id.IdUnavailableException;
import dev.firn.id.block.CounterFleet.Node;
import dev.firn.id.incident.Incident;
import dev.firn.id.internal.receipts.Visit;
import dev.firn.id.jdbc.JdbcBlockStore;
import dev.firn.id.jdbc.Proxies;
import dev.firn.id.jdbc.TicketServers;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** What counters promise when their database loses writes, and when it does not. */
abstract class CounterLossContract {

	private static final int SIZE = 10;

	/** These losses leave the seal alone, as a copy of the files does. */
	private static final String UNSEALED = " WHERE counter_name <> '~seal'";

	private static final String RECEIPTS = " FROM firn_receipt WHERE counter_name = 'orders'";

	private final CounterFleet fleet = new CounterFleet();

	private final List<AutoCloseable> resources = new ArrayList<>();

	private String url;

	private HikariDataSource pool;

	/** Returns the URL of an empty database that the user {@code firn} administers. */
	abstract String createDatabase();

	/** Crashes the database and starts it again. */
	abstract void restartDatabase() throws SQLException;

	/** Creates a user with the password {@code firn} who may create nothing. */
	String createUser(String name) {
		return "CREATE USER " + name + " PASSWORD 'firn'";
	}

	/** Puts an operator's script in this database's words. */
	String spell(String script) {
		return script;
	}

	@BeforeEach
	void connect() {
		this.url = createDatabase();
		this.pool = pool("firn");
	}

	@AfterEach
	void disconnect() throws Exception {
		this.fleet.close();
		for (AutoCloseable resource : this.resources) {
			resource.close();
		}
	}

	@ParameterizedTest
	@ValueSource(ints = { SIZE, 1 })
	void anIdleNodeReportsARestoreThoughAPeerHasOvertakenTheRow(int size) throws SQLException {
		Node idle = start(size).take(5);
		long dumped = row();
		dump();
		idle.take(3 * size);
		long lost = row();
		restore();
		start(size).take(4 * size);
		assertThat(row()).isGreaterThan(lost);
		assertThat(this.fleet.incidents()).isEmpty();
		this.fleet.assertDuplicatesReportedBy(idle.heartbeat());
		assertThat(idle.incidents().get(0).fromId()).isEqualTo(dumped + 1);
		this.fleet.assertMended();
	}

	@Test
	void aFetchAndACloseFindALossToo() throws SQLException {
		Node busy = start(SIZE).take(1);
		Node leaving = start(SIZE).take(1);
		dump();
		busy.take(3 * SIZE);
		leaving.take(3 * SIZE);
		restore();
		start(SIZE).take(7 * SIZE);
		leaving.counters.close();
		this.fleet.assertDuplicatesReportedBy(leaving);
		this.fleet.assertDuplicatesReportedBy(busy.take(SIZE));
	}

	@ParameterizedTest
	@ValueSource(strings = { "DELETE FROM firn_block; INSERT INTO firn_block SELECT * FROM dumped_block",
			"DELETE FROM firn_block", "DROP TABLE firn_block" })
	void receiptsShowEvenANewcomerThatTheRowAloneWentBack(String loss) throws SQLException {
		Node holder = start(SIZE).take(1);
		dump();
		holder.take(3 * SIZE);
		sql(loss);
		assertThat(start(SIZE).take(3 * SIZE).incidents()).hasSize(1);
		this.fleet.assertMended();
		assertThat(this.fleet.duplicates()).isEmpty();
	}

	/** A node cannot tell this from a restore of both, after which a peer caught up. */
	@ParameterizedTest
	@ValueSource(strings = { "DELETE FROM firn_receipt" + UNSEALED
			+ "; INSERT INTO firn_receipt SELECT * FROM dumped_receipt" + UNSEALED, "DROP TABLE firn_receipt" })
	void lostReceiptsAloneAreReportedAndRepeatNothing(String loss) throws SQLException {
		Node holder = start(SIZE).take(1);
		dump();
		holder.take(3 * SIZE);
		sql(loss);
		start(SIZE).take(SIZE);
		assertThat(holder.heartbeat().incidents()).hasSize(1);
		this.fleet.assertMended();
		assertThat(this.fleet.duplicates()).isEmpty();
	}

	@Test
	void theOnlyTicketServerIsNoticedToBeWiped() throws SQLException {
		Node holder = this.fleet.start(tickets(Map.of(1, this.pool)), SIZE).take(2 * SIZE);
		sql("DROP TABLE firn_block; DROP TABLE firn_receipt; DROP TABLE firn_ticket");
		this.fleet.start(tickets(Map.of(1, this.pool)), SIZE).take(4 * SIZE);
		this.fleet.assertDuplicatesReportedBy(holder.heartbeat());
		this.fleet.assertMended();
	}

	@Test
	void oneOfTwoTicketServersIsNoticedToBeEmptied() throws SQLException {
		this.url = "jdbc:h2:mem:other";
		Map<Integer, DataSource> servers = Map.of(0, this.pool, 1, pool("firn"));
		this.fleet.start(tickets(servers), SIZE).take(3 * SIZE);
		sql("DELETE FROM firn_block");
		assertThat(this.fleet.start(tickets(servers), SIZE).take(3 * SIZE).incidents()).hasSize(1);
		this.fleet.assertMended();
		assertThat(this.fleet.duplicates()).isEmpty();
	}

	@Test
	void truncatingEveryTableFailsNoCallerThatHoldsTheOnlyConnection() throws SQLException {
		Node node = start(SIZE).take(1);
		for (int round = 1; round <= 2; round++) {
			sql("TRUNCATE TABLE firn_block; TRUNCATE TABLE firn_receipt");
			// One turn for the heartbeat and one for its visit. The caller then gets the
			// connection before any further fetch can.
			node.host.advance(CounterFleet.HEARTBEAT);
			node.host.advance(Duration.ZERO);
			Connection held = this.pool.getConnection();
			try (held) {
				assertThat(node.next()).isGreaterThan(node.incidents().get(round - 1).toId());
			}
			node.take(2 * SIZE);
		}
		assertThat(node.incidents()).hasSize(2);
	}

	@Test
	void withNoLeapEveryNodeRefusesUntilAStartIsRaised() throws SQLException {
		Node holder = withNoLeap(1).take(1);
		dump();
		holder.take(3 * SIZE);
		restore();
		assertThat(holder.heartbeat().incidents()).hasSize(1);
		for (Node node : List.of(holder, withNoLeap(1))) {
			assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(node::next)
				.withMessageContaining("leap is 0");
		}
		assertThat(withNoLeap(1_000).next()).isEqualTo(1_000);
		assertThat(holder.heartbeat().next()).isGreaterThan(1_000);
		this.fleet.assertMended();
	}

	@Test
	void theReleasesSchemaServesWithAWarningUntilReceiptsAppear() throws SQLException {
		new JdbcBlockStore(this.pool).take("orders", 0, 1);
		sql("DROP TABLE firn_receipt");
		assertServesWithoutReceipts(new JdbcBlockStore(this.pool, "firn_", false), this::createReceipts);
	}

	public void assertServesAUserWithoutReceipts(boolean exist) throws SQLException {
		String user = "plain_" + exist;
		new JdbcBlockStore(this.pool).take("orders", 0, 1);
		sql(createUser(user) + "; GRANT SELECT, INSERT, UPDATE ON firn_block TO " + user
				+ (exist ? "" : "; DROP TABLE firn_receipt"));
		assertServesWithoutReceipts(new JdbcBlockStore(pool(user)), () -> {
			createReceipts();
			sql("GRANT SELECT, INSERT, UPDATE, DELETE ON firn_receipt TO " + user);
		});
	}

	private void assertServesWithoutReceipts(BlockStore store, Remedy remedy) throws SQLException {
		Node node = this.fleet.start(store, SIZE).take(2 * SIZE);
		assertThat(node.counters.warnings()).filteredOn((warning) -> warning.startsWith("Without"))
			.singleElement()
			.asString()
			.contains("firn_receipt", "dev/firn/id/jdbc/blocks-", "DELETE");
		sql("UPDATE firn_block SET last_taken = 1");
		assertThat(node.heartbeat().incidents()).hasSize(1);
		remedy.apply();
		node.host.advance(Duration.ofMinutes(1));
		node.host.settle();
		assertThat(node.counters.warnings()).noneMatch((warning) -> warning.startsWith("Without"));
		assertThat(ask("SELECT MAX(last_taken)" + RECEIPTS)).isEqualTo(row());
		assertThat(node.take(2 * SIZE).incidents()).hasSize(1);
	}

	@Test
	void pruningRaisesNoAlarmAndKeepsALiftForANodeThatSleptThroughIt() throws SQLException {
		Node sleeper = start(SIZE).take(1);
		Node lifter = start(SIZE).take(1);
		sql("DELETE FROM firn_block");
		long lift = lifter.heartbeat().incidents().get(0).toId();
		Node newcomer = start(SIZE);
		newcomer.host.advance(Duration.ofHours(25));
		newcomer.take(1);
		assertThat(ask("SELECT COUNT(*)" + RECEIPTS + " AND node_id >= " + Visit.FIRST_NODE)).isOne();
		assertThat(ask("SELECT lifted_to" + RECEIPTS + " AND node_id = 0")).isEqualTo(lift);
		assertThat(sleeper.heartbeat().next()).isGreaterThan(lift);
		this.fleet.assertMended();
		assertThat(this.fleet.incidents()).hasSize(1);
	}

	@Test
	void oneHeartbeatCoversAllCountersAndNoticesTheLossOfAnIdleOne() throws SQLException {
		List<String> statements = new ArrayList<>();
		Node node = this.fleet.start(new JdbcBlockStore(Proxies.announcing(this.pool, statements::add)), SIZE).take(1);
		node.heartbeat();
		statements.clear();
		node.heartbeat();
		List<String> forOne = List.copyOf(statements);
		IntStream.range(0, 30).forEach((i) -> node.counters.next("idle-" + i));
		node.heartbeat();
		statements.clear();
		node.heartbeat();
		assertThat(statements).isEqualTo(forOne)
			.filteredOn((sql) -> sql.contains("~node") || sql.contains("SET last_taken"))
			.hasSize(2);
		sql("UPDATE firn_block SET last_taken = 1 WHERE counter_name = 'idle-7'; "
				+ "UPDATE firn_receipt SET last_taken = 1 WHERE counter_name = 'idle-7'");
		assertThat(node.heartbeat().incidents()).map(Incident::counter).containsExactly("idle-7");
		sql("DELETE FROM firn_block WHERE counter_name = 'idle-8'");
		node.counters.close();
		assertThat(node.incidents()).map(Incident::counter).containsExactly("idle-7", "idle-8");
	}

	@Test
	void anIncidentOutlivesItsReporterAndAPruning() throws SQLException {
		Node reporter = start(SIZE).take(1);
		Node peer = this.fleet.start(new JdbcBlockStore(this.pool), SIZE);
		peer.counters.next("other");
		sql("DELETE FROM firn_block WHERE counter_name = 'orders'");
		reporter.counters.close();
		assertThat(reporter.incidents()).hasSize(1);
		Node successor = start(SIZE);
		successor.host.advance(Duration.ofDays(2));
		for (Node node : List.of(peer.heartbeat(), successor.take(1), start(SIZE).take(1))) {
			assertThat(node.counters.incidents().latest()).isEqualTo(reporter.incidents());
			assertThat(node.incidents()).isEmpty();
		}
	}

	@Test
	void aNewRowBeginsAboveItsWitnessAndAnOldOneAsksNone() {
		Node first = start(SIZE);
		first.counters.consult((counter, occasion) -> 4_711);
		assertThat(first.next()).isEqualTo(4_712);
		Node second = start(SIZE);
		second.counters.consult((counter, occasion) -> {
			throw new AssertionError("asked at an ordinary start");
		});
		assertThat(second.take(1).incidents()).isEmpty();
	}

	@Test
	void restartsAndLostRepliesReportNothing() throws SQLException {
		AtomicBoolean loseReply = new AtomicBoolean();
		Node node = this.fleet.start(new JdbcBlockStore(losingAReply(loseReply)), SIZE).take(SIZE);
		Node peer = start(SIZE).take(SIZE);
		long before = row();
		loseReply.set(true);
		node.take(1);
		assertThat(loseReply).isFalse();
		assertThat(row()).as("the fetch whose reply was lost").isGreaterThan(before);
		node.heartbeat().take(2 * SIZE);
		peer.counters.close();
		peer.counters.restart();
		peer.take(SIZE);
		restartDatabase();
		this.pool.getHikariPoolMXBean().softEvictConnections();
		start(SIZE).take(1);
		this.fleet.assertMended();
		assertThat(this.fleet.incidents()).isEmpty();
		assertThat(this.fleet.duplicates()).isEmpty();
	}

	/** Once the flag is set, the next commit takes effect and then fails. */
	private DataSource losingAReply(AtomicBoolean flag) {
		return after(DataSource.class, this.pool, "getConnection",
				(connection) -> after(Connection.class, (Connection) connection, "commit", (nothing) -> {
					if (flag.getAndSet(false)) {
						throw new SQLException("The connection was reset", "08006");
					}
					return nothing;
				}));
	}

	private static <T> T after(Class<T> type, T target, String name, Sequel sequel) {
		return type.cast(Proxy.newProxyInstance(CounterLossContract.class.getClassLoader(), new Class<?>[] { type },
				(proxy, method, arguments) -> {
					try {
						Object result = method.invoke(target, arguments);
						return method.getName().equals(name) ? sequel.apply(result) : result;
					}
					catch (InvocationTargetException ex) {
						throw ex.getCause();
					}
				}));
	}

	private Node start(int size) {
		return this.fleet.start(new JdbcBlockStore(this.pool), size);
	}

	private Node withNoLeap(long start) {
		return this.fleet.start(new JdbcBlockStore(this.pool), new CounterSettings(SIZE, start), 0L);
	}

	private TicketServers tickets(Map<Integer, DataSource> servers) {
		TicketServers tickets = new TicketServers(2, servers);
		this.resources.add(tickets);
		return tickets;
	}

	private void createReceipts() {
		new BlockCounters(new JdbcBlockStore(this.pool), (name) -> new CounterSettings(1, 1), Duration.ofMinutes(1),
				null, new SteppedHost())
			.next("other");
	}

	private void dump() throws SQLException {
		sql("CREATE TABLE dumped_block AS SELECT * FROM firn_block; "
				+ "CREATE TABLE dumped_receipt AS SELECT * FROM firn_receipt");
	}

	private void restore() throws SQLException {
		for (String table : List.of("block", "receipt")) {
			sql("DELETE FROM firn_%1$s%2$s; INSERT INTO firn_%1$s SELECT * FROM dumped_%1$s%2$s".formatted(table,
					UNSEALED));
		}
	}

	private long row() throws SQLException {
		return ask("SELECT last_taken FROM firn_block WHERE counter_name = 'orders'");
	}

	private long ask(String query) throws SQLException {
		try (Connection connection = this.pool.getConnection();
				Statement statement = connection.createStatement();
				ResultSet row = statement.executeQuery(query)) {
			assertThat(row.next()).isTrue();
			return row.getLong(1);
		}
	}

	private void sql(String script) throws SQLException {
		try (Connection connection = this.pool.getConnection(); Statement statement = connection.createStatement()) {
			for (String sql : spell(script).split(";", -1)) {
				statement.execute(sql);
			}
		}
	}

	private HikariDataSource pool(String user) {
		HikariDataSource created = new HikariDataSource();
		created.setJdbcUrl(this.url);
		created.setUsername(user);
		created.setPassword("firn");
		created.setMaximumPoolSize(1);
		this.resources.add(created);
		return created;
	}

	private interface Remedy {

		void apply() throws SQLException;

	}

	private interface Sequel {

		Object apply(Object result) throws SQLException;

	}

}
