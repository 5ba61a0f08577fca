package dev.firn.id.jdbc;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

import javax.sql.DataSource;

import com.zaxxer.hikari.HikariDataSource;
import dev.firn.id.GeneratorBuilder;
import dev.firn.id.IdLayout;
import dev.firn.id.IdUnavailableException;
import dev.firn.id.ManualClock;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.StartRefusedException;
import dev.firn.id.Zone;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.incident.Incident;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.ManualFleet;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.ledger.StoredLedgerContract;
import dev.firn.id.servers.LocalServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

/** What the JDBC ledger promises on every database. Each test has an empty one. */
abstract class JdbcLedgerContract extends StoredLedgerContract {

	private final List<HikariDataSource> pools = new ArrayList<>();

	private final String platform;

	String url;

	DataSource pool;

	JdbcLedgerContract(Product product) {
		this(product.dialect().platform());
	}

	JdbcLedgerContract(String platform) {
		this.platform = platform;
	}

	/** Creates an empty database that the user {@code firn} administers. */
	abstract String createDatabase();

	/** Creates a user with the password {@code firn} who may create nothing. */
	abstract void createUser(String name) throws SQLException;

	/** A statement that moves a session's time zone far from UTC. */
	abstract String farTimeZone();

	@BeforeEach
	void connect() {
		this.url = createDatabase();
		this.pool = pool((config) -> config.setMaximumPoolSize(10));
	}

	@AfterEach
	void disconnect() {
		this.pools.forEach(HikariDataSource::close);
	}

	final DataSource pool(Consumer<HikariDataSource> customizer) {
		HikariDataSource created = new HikariDataSource();
		created.setJdbcUrl(this.url);
		created.setUsername("firn");
		created.setPassword("firn");
		created.setMinimumIdle(0);
		customizer.accept(created);
		this.pools.add(created);
		return created;
	}

	final Connection connection() throws SQLException {
		return DriverManager.getConnection(this.url, "firn", "firn");
	}

	static Ledger impatient(DataSource dataSource) {
		return new JdbcLedger(new Database(dataSource, new Schema("schema", "firn_", true), 1));
	}

	static String ask(Connection connection, String sql) throws SQLException {
		try (Statement statement = connection.createStatement(); ResultSet row = statement.executeQuery(sql)) {
			assertThat(row.next()).isTrue();
			return row.getString(1);
		}
	}

	@Override
	protected Ledger ledger() {
		return new JdbcLedger(this.pool);
	}

	@Override
	protected boolean hasClock() {
		return true;
	}

	@Override
	protected void runAsOperator(String script) throws SQLException {
		try (Connection connection = this.pool.getConnection(); Statement statement = connection.createStatement()) {
			for (String sql : spell(script).strip().split(";", -1)) {
				if (!sql.isEmpty()) {
					statement.execute(sql);
				}
			}
		}
	}

	/** Puts an operator's script in this database's words. */
	String spell(String script) {
		return script;
	}

	@Override
	protected void storeVersion1() throws SQLException {
		runAsOperator(
				"""
						CREATE TABLE firn_namespace (namespace VARCHAR(64) PRIMARY KEY, format_version INTEGER, layout VARCHAR(100));
						CREATE TABLE firn_node (namespace VARCHAR(64), node_number INTEGER, format_version INTEGER,
						  record_version BIGINT, ceiling_ms BIGINT, holder VARCHAR(100), zone_name VARCHAR(64),
						  heartbeat_ms BIGINT, released BOOLEAN, PRIMARY KEY (namespace, node_number));
						INSERT INTO firn_namespace VALUES ('%1$s', 1, '%2$s');
						INSERT INTO firn_node VALUES
						  ('%1$s', 7, 1, -4962768465676381896, 1735690500000, 'orders-2/41', 'eu-west-1a', 1735689600000, FALSE);
						"""
					.formatted(this.namespace, LAYOUT_V1));
	}

	@Override
	protected Dump dump() throws SQLException {
		runAsOperator("CREATE TABLE dumped AS SELECT * FROM firn_node");
		return () -> runAsOperator("DELETE FROM firn_node; INSERT INTO firn_node SELECT * FROM dumped");
	}

	@Override
	protected void empty() throws SQLException {
		runAsOperator("DROP TABLE firn_node; DROP TABLE firn_namespace");
	}

	@Override
	protected void relabelAsVersion2() throws SQLException {
		runAsOperator("UPDATE firn_node SET format_version = 2");
	}

	@Override
	protected void freeByHand() throws IOException, SQLException {
		runAsOperator(recipe(this.platform.equals("mysql") ? "In MySQL or MariaDB" : "In PostgreSQL or H2"));
	}

	final String ddlFile() {
		return "dev/firn/id/jdbc/schema-" + this.platform + ".sql";
	}

	final void runShippedDdl() throws IOException, SQLException {
		try (InputStream ddl = JdbcLedger.class.getClassLoader().getResourceAsStream(ddlFile())) {
			runAsOperator(new String(ddl.readAllBytes(), StandardCharsets.UTF_8));
		}
	}

	/** Runs a generator through a claim, a renewal and a release. */
	final void assertServes(Ledger ledger) {
		ManualClock clock = new ManualClock(Instant.now());
		int number;
		try (SnowflakeGenerator ids = generator().ledger(ledger).clock(clock).start()) {
			number = IdLayout.DEFAULT.decode(ids.nextId()).node();
			long ceiling = ledger.record(this.namespace, number).orElseThrow().ceiling();
			clock.advance(Duration.ofSeconds(11));
			assertThat(ledger.record(this.namespace, number).orElseThrow().ceiling()).isGreaterThan(ceiling);
		}
		await().atMost(Duration.ofMinutes(1))
			.pollDelay(Duration.ZERO)
			.until(() -> ledger.record(this.namespace, number).orElseThrow().released());
	}

	/** As a restore leaves them when it cannot add the primary keys, which come last. */
	private void createTablesWithoutKeys() throws IOException, SQLException {
		try (InputStream ddl = JdbcLedger.class.getClassLoader().getResourceAsStream(ddlFile())) {
			runAsOperator(
					new String(ddl.readAllBytes(), StandardCharsets.UTF_8).replaceAll(",\\s+PRIMARY KEY \\(.*\\)", ""));
		}
	}

	@Test
	void aDoubledRecordRefusesNewcomersUntilItIsMendedAndItsHolderGoesOn() throws Exception {
		createTablesWithoutKeys();
		ManualClock clock = new ManualClock(Instant.now());
		try (SnowflakeGenerator holder = generator().number(7).clock(clock).maxSkew(Duration.ofHours(1)).start()) {
			runAsOperator("CREATE TABLE live AS SELECT * FROM firn_node; UPDATE firn_node SET record_version = 1, "
					+ "ceiling_ms = 5000, holder = 'old', released = TRUE; INSERT INTO firn_node SELECT * FROM live");
			GeneratorBuilder newcomer = generator().zone(new Zone("narrow", 7, 8));
			// Pinned, it would take over whichever row came first.
			for (GeneratorBuilder refused : List.of(generator().number(7), newcomer)) {
				assertThatExceptionOfType(StartRefusedException.class).isThrownBy(refused::start)
					.withMessageContainingAll("more than one row for node number 7",
							"PRIMARY KEY (namespace, node_number)");
			}
			assertGoesOn(holder, clock);
			assertThat(holder.status().warnings()).anyMatch((warning) -> warning.contains("more than one row"));
			runAsOperator("DELETE FROM firn_node WHERE holder = 'old'");
			try (SnowflakeGenerator admitted = newcomer.start()) {
				assertThat(admitted.status().number()).isEqualTo(8);
			}
		}
	}

	@Test
	void aHolderGoesOnWhenItsLatestRecordIsDoubled() throws Exception {
		createTablesWithoutKeys();
		ManualClock clock = new ManualClock(Instant.now());
		try (SnowflakeGenerator holder = generator().number(7).clock(clock).maxSkew(Duration.ofHours(1)).start()) {
			runAsOperator("INSERT INTO firn_node SELECT * FROM firn_node");
			assertGoesOn(holder, clock);
		}
	}

	@Test
	void aHoldersRestoredRowDoesNotHideANewcomerFromIt() throws Exception {
		createTablesWithoutKeys();
		try (ManualFleet fleet = new ManualFleet(ledger(), this.namespace)) {
			SnowflakeGenerator holder = fleet.start(7, 7);
			runAsOperator("CREATE TABLE dumped AS SELECT * FROM firn_node");
			fleet.work(11);
			runAsOperator("DELETE FROM firn_node");
			fleet.start(7, 7);
			// The stale row comes first, wherever rows keep their order.
			runAsOperator("INSERT INTO dumped SELECT * FROM firn_node; DELETE FROM firn_node; "
					+ "INSERT INTO firn_node SELECT * FROM dumped");
			assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(() -> fleet.work(10));
			assertThat(holder.incidents().latest()).extracting(Incident::kind)
				.containsExactly(Incident.Kind.NUMBER_SHARED);
		}
	}

	/** Runs past the grant that it has, and to its next look at all the records. */
	private static void assertGoesOn(SnowflakeGenerator holder, ManualClock clock) {
		clock.advance(Duration.ofSeconds(20));
		clock.advance(Duration.ofSeconds(290));
		assertThat(IdLayout.DEFAULT.decode(holder.nextId()).node()).isEqualTo(7);
		assertThat(holder.status().counts().renewalFailures()).isZero();
		assertThat(holder.incidents().latest()).isEmpty();
	}

	@Test
	void withoutItsKeyANamespaceStillHasOneLayoutOrIsRefused() throws Exception {
		createTablesWithoutKeys();
		ledger().recordLayout(this.namespace, LAYOUT_V1);
		assertThat(ledger().recordLayout(this.namespace, "other")).isEqualTo(LAYOUT_V1);
		runAsOperator("INSERT INTO firn_namespace SELECT * FROM firn_namespace");
		assertThat(ledger().layout(this.namespace)).contains(LAYOUT_V1);
		runAsOperator("INSERT INTO firn_namespace VALUES ('" + this.namespace + "', 1, 'other')");
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(() -> generator().start())
			.withMessageContainingAll("more than one layout", "PRIMARY KEY (namespace)");
	}

	@Test
	void aLayoutRowOfAnUnknownFormatIsRefused() throws SQLException {
		storeVersion1();
		runAsOperator("UPDATE firn_namespace SET format_version = 2");
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger().layout(this.namespace))
			.withMessageContaining("firn_namespace has format 2");
	}

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void aConnectionIsLeftAsItWasFound(boolean autoCommit) throws SQLException {
		try (Connection connection = connection()) {
			connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
			if (hasNetworkTimeout()) {
				connection.setNetworkTimeout(Runnable::run, 123_000);
			}
			connection.setAutoCommit(autoCommit);
			List<Object> before = stateOf(connection);
			Ledger ledger = new JdbcLedger(Proxies.lending(connection));
			assertThat(ledger.compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1))).isTrue();
			assertThat(ledger.compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 2))).isFalse();
			assertThat(ledger.compareAndSet(this.namespace, 1, record(7, 3))).isTrue();
			assertThatExceptionOfType(LedgerException.class)
				.isThrownBy(() -> new JdbcLedger(Proxies.lending(connection), "none_", false).records(this.namespace));
			assertThat(ledger().records(this.namespace)).containsExactly(record(7, 3));
			assertThat(stateOf(connection)).isEqualTo(before);
		}
	}

	private List<Object> stateOf(Connection connection) throws SQLException {
		try (Statement statement = connection.createStatement()) {
			return List.of(connection.getAutoCommit(), connection.getTransactionIsolation(),
					hasNetworkTimeout() ? connection.getNetworkTimeout() : 0, statement.getQueryTimeout());
		}
	}

	boolean hasNetworkTimeout() {
		return true;
	}

	@ParameterizedTest
	@ValueSource(strings = { "READ_UNCOMMITTED", "READ_COMMITTED", "REPEATABLE_READ", "SERIALIZABLE" })
	void oneWriterWinsUnderAnyDefaultIsolation(String level) throws Exception {
		Ledger ledger = new JdbcLedger(pool((config) -> config.setTransactionIsolation("TRANSACTION_" + level)));
		assertOneWriterWinsEachRace(ledger);
	}

	@Test
	void anUncommittedRowIsNeverRead() throws Exception {
		storeVersion1();
		Ledger ledger = new JdbcLedger(
				pool((config) -> config.setTransactionIsolation("TRANSACTION_READ_UNCOMMITTED")));
		try (Connection other = connection(); Statement statement = other.createStatement()) {
			other.setAutoCommit(false);
			statement.execute("UPDATE firn_namespace SET layout = 'uncommitted'");
			assertThat(ledger.layout(this.namespace)).contains(LAYOUT_V1);
			other.rollback();
		}
	}

	@Test
	void manyNodesCreateTheTablesAtOnce() throws Exception {
		for (int round = 0; round < 3; round++) {
			assertThat(atOnce(10, (i) -> ledger().compareAndSet(this.namespace, NodeRecord.ABSENT, record(i, 1))))
				.containsOnly(true);
			assertThat(ledger().records(this.namespace)).hasSize(10);
			runAsOperator("DROP TABLE firn_node; DROP TABLE firn_namespace");
		}
	}

	@Test
	void aPoolOfOneWithAutoCommitOffIsEnough() {
		assertServes(new JdbcLedger(pool((config) -> {
			config.setMaximumPoolSize(1);
			config.setAutoCommit(false);
		})));
		assertThat(ledger().records(this.namespace)).hasSize(1);
	}

	@Test
	void tablesDroppedUnderARunningNodeComeBack() throws SQLException {
		ManualClock clock = new ManualClock(Instant.now());
		try (SnowflakeGenerator ids = generator().clock(clock).start()) {
			long before = ids.nextId();
			runAsOperator("DROP TABLE firn_node; DROP TABLE firn_namespace");
			clock.advance(Duration.ofSeconds(11));
			assertThat(ids.nextId()).isGreaterThan(before);
			assertThat(ledger().records(this.namespace)).hasSize(1);
			assertThat(ledger().layout(this.namespace)).contains(LAYOUT_V1);
		}
	}

	public void assertTheShippedDdlRunsTwice() throws Exception {
		Ledger ledger = new JdbcLedger(this.pool, "firn_", false);
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(() -> generator().ledger(ledger).start())
			.withMessageContaining(ddlFile());
		runShippedDdl();
		assertServes(ledger);
		runShippedDdl();
		assertThat(ledger.records(this.namespace)).hasSize(1);
	}

	public void assertRunsAsAUserWhoMayNotCreateTables() throws Exception {
		String user = "u" + Long.toHexString(System.nanoTime());
		createUser(user);
		Ledger ledger = new JdbcLedger(pool((config) -> config.setUsername(user)));
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(() -> generator().ledger(ledger).start())
			.withMessageContainingAll(ddlFile(), "SELECT, INSERT and UPDATE");
		runShippedDdl();
		runAsOperator(recipe("Privileges for the ledger").replace("TO app", "TO " + user));
		assertServes(ledger);
	}

	public void assertTheManualsGrantsServeCounters() throws Exception {
		String user = "u" + Long.toHexString(System.nanoTime());
		createUser(user);
		try (BlockCounters owner = new BlockCounters(new JdbcBlockStore(this.pool))) {
			owner.next("orders");
		}
		runAsOperator("UPDATE firn_receipt SET heartbeat_ms = 1 WHERE counter_name <> '~seal';"
				+ recipe("Privileges for counters").replace("TO app", "TO " + user));
		try (BlockCounters counters = new BlockCounters(new JdbcBlockStore(pool((config) -> config.setUsername(user))));
				Connection connection = connection()) {
			assertThat(counters.next("orders")).isGreaterThan(1);
			assertThat(counters.next("users")).isOne();
			assertThat(counters.warnings()).noneMatch((warning) -> warning.contains("firn_receipt"));
			assertThat(ask(connection,
					"SELECT COUNT(*) FROM firn_receipt WHERE counter_name = 'orders' AND heartbeat_ms = 1"))
				.isEqualTo("0");
		}
	}

	@Test
	void aRowWithVersionZeroRefusesNewcomersWithItsRepair() throws SQLException {
		storeVersion1();
		runAsOperator("UPDATE firn_node SET record_version = 0");
		String message = assertThatExceptionOfType(LedgerException.class)
			.isThrownBy(() -> ledger().records(this.namespace))
			.withMessageContainingAll("firn_node", "node number 7", "'" + this.namespace + "'")
			.actual()
			.getMessage();
		runAsOperator(message.substring(message.indexOf("UPDATE")));
		assertServes(ledger());
	}

	@Test
	void aRowWithVersionZeroLeavesItsHolderOnItsRunwayAndPeersRenewing() throws SQLException {
		try (ManualFleet fleet = new ManualFleet(ledger(), this.namespace)) {
			SnowflakeGenerator holder = fleet.start(7, 7);
			SnowflakeGenerator peer = fleet.start(8, 8);
			long before = ledger().record(this.namespace, 8).orElseThrow().ceiling();
			runAsOperator("UPDATE firn_node SET record_version = 0 WHERE node_number = 7");
			fleet.work(11);
			assertThat(holder.status().counts().renewalFailures()).isPositive();
			assertThat(peer.status().counts().renewalFailures()).isZero();
			assertThat(ledger().record(this.namespace, 8).orElseThrow().ceiling()).isGreaterThan(before);
		}
	}

	@Test
	void anErrorInTheMiddleOfATransactionCommitsNothing() throws SQLException {
		storeVersion1();
		Database database = new Database(this.pool, new Schema("schema", "firn_", true));
		assertThatExceptionOfType(OutOfMemoryError.class).isThrownBy(() -> database.write((transaction) -> {
			transaction.update("DELETE FROM {node}");
			throw new OutOfMemoryError();
		}));
		assertThat(ledger().records(this.namespace)).hasSize(1);
	}

	final void assertServesWithoutKnowingDurability(String lacking) {
		Ledger ledger = new JdbcLedger(Proxies.misspelling(this.pool, lacking));
		assertServes(ledger);
		assertThat(ledger.warnings()).anyMatch((warning) -> warning.contains("cannot tell whether"));
	}

	@Test
	void aPrefixMayHoldASchema() throws SQLException {
		String schema = "s" + Long.toHexString(System.nanoTime());
		Ledger ledger = new JdbcLedger(this.pool, schema + ".id_", true);
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger.records(this.namespace))
			.withMessageContainingAll(ddlFile(), "'" + schema + ".id_' in place of 'firn_'");
		runAsOperator("CREATE SCHEMA " + schema);
		assertServes(ledger);
		try (Connection connection = connection()) {
			assertThat(ask(connection, "SELECT COUNT(*) FROM " + schema + ".id_node")).isEqualTo("1");
		}
		runAsOperator(ledger.resetStatement(this.namespace));
		assertThat(ledger.layout(this.namespace)).isEmpty();
	}

	@Test
	void timeDoesNotDependOnTheSessionsZone() {
		this.pool = pool((config) -> config.setConnectionInitSql(farTimeZone()));
		assertTimeIsInUnixMilliseconds();
	}

	public void assertALockedRowTimesOut() throws SQLException {
		ledger().compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1));
		try (Connection other = connection(); Statement statement = other.createStatement()) {
			other.setAutoCommit(false);
			statement.execute("UPDATE firn_node SET holder = 'other'");
			assertGivesUp(() -> impatient(this.pool).compareAndSet(this.namespace, 1, record(7, 2)));
			other.rollback();
		}
	}

	@Test
	void aNodeThatStallsBeforeItsCommitDoesNotKeepItsRowLocked() throws SQLException {
		ledger().compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1));
		AtomicBoolean takenOver = new AtomicBoolean();
		try (Connection connection = connection()) {
			Connection stalling = Proxies.replacing(Connection.class, connection, "commit", () -> {
				long version = ledger().record(this.namespace, 7).orElseThrow().version();
				takenOver.set(ledger().compareAndSet(this.namespace, version, record(7, 3)));
				throw new SQLException("gone");
			});
			Ledger ledger = impatient(Proxies.lending(stalling));
			if (renewsWithoutACommit()) {
				assertThat(ledger.compareAndSet(this.namespace, 1, record(7, 2))).isTrue();
				assertThat(ledger().compareAndSet(this.namespace, 2, record(7, 3))).isTrue();
				return;
			}
			assertThatExceptionOfType(LedgerException.class)
				.isThrownBy(() -> ledger.compareAndSet(this.namespace, 1, record(7, 2)));
		}
		assertThat(takenOver).isTrue();
	}

	boolean renewsWithoutACommit() {
		return false;
	}

	/** The limit only tells a time-out from a hang. */
	static void assertGivesUp(Runnable call) {
		Assertions.assertTimeoutPreemptively(Duration.ofSeconds(45),
				() -> assertThatExceptionOfType(LedgerException.class).isThrownBy(call::run));
	}

	/** Checks a server that is first frozen, and then crashes right after a write. */
	final void assertOutlives(LocalServer server) throws SQLException {
		try (Connection connection = connection()) {
			ledger().compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1));
			server.freeze();
			try {
				assertGivesUp(() -> impatient(Proxies.lending(connection)).records(this.namespace));
			}
			finally {
				server.thaw();
			}
		}
		assertThat(ledger().compareAndSet(this.namespace, 1, record(7, 2))).isTrue();
		server.stop();
		server.startAgain();
		assertThat(new JdbcLedger(pool((config) -> config.setMaximumPoolSize(1))).records(this.namespace))
			.containsExactly(record(7, 2));
	}

}
