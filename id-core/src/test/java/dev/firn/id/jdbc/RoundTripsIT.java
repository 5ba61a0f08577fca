package dev.firn.id.jdbc;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;

import com.zaxxer.hikari.HikariDataSource;
import dev.firn.id.ManualClock;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.incident.Incident;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.servers.CountingProxy;
import dev.firn.id.servers.LocalServer;
import dev.firn.id.servers.MariaDbServer;
import dev.firn.id.servers.MySqlFamilyServer;
import dev.firn.id.servers.MySqlServer;
import dev.firn.id.servers.PostgresServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

/** What a claim and a heartbeat cost on the wire, and that the saving hides nothing. */
class RoundTripsIT {

	private static final Duration HEARTBEAT = Duration.ofSeconds(10);

	private static PostgresServer postgres;

	private final Deque<AutoCloseable> open = new ArrayDeque<>();

	private final ManualClock clock = new ManualClock(Instant.now());

	private final HikariDataSource pool = keep(new HikariDataSource());

	private CountingProxy proxy;

	@BeforeAll
	static void startServer() {
		PostgresServer.assumeInstalled();
		postgres = PostgresServer.start();
	}

	@AfterAll
	static void stopServer() {
		if (postgres != null) {
			postgres.close();
		}
	}

	@AfterEach
	void closeAll() throws Exception {
		for (AutoCloseable next : this.open) {
			next.close();
		}
	}

	@Test
	void aClaimWithANewLedgerObjectTakesSix() throws IOException {
		connectToPostgres();
		assertThat(this.proxy.tripsOf(() -> node(this.clock))).hasSizeBetween(1, 6);
	}

	@Test
	void aHeartbeatTakesThreeOnPostgres() throws IOException {
		connectToPostgres();
		assertHeartbeatsTake(3);
	}

	@Test
	void aHeartbeatTakesTwoOnMySql() throws IOException {
		connectTo(MySqlServer.startOrSkip(), "?sslMode=DISABLED&allowPublicKeyRetrieval=true");
		assertHeartbeatsTake(2);
	}

	@Test
	void aHeartbeatTakesTwoOnMariaDb() throws IOException {
		MariaDbServer.assumeInstalled();
		connectTo(MariaDbServer.start(), "");
		assertHeartbeatsTake(2);
	}

	@Test
	void aLogOfStatementsFailsNoHeartbeatAtALowIsolation() throws IOException {
		MariaDbServer.assumeInstalled();
		connectTo(MariaDbServer.start("log-bin=binlog", "binlog-format=STATEMENT",
				"transaction-isolation=READ-COMMITTED"), "");
		SnowflakeGenerator ids = node(this.clock);
		assertQuietHeartbeats(ids, 5);
		assertThat(ids.status().counts().renewalFailures()).isZero();
	}

	@Test
	void aGrantThatIsGoneFromTheSealsTableFailsNoRenewal() throws IOException {
		connectToPostgres();
		postgres.psql("postgres", "CREATE USER app; GRANT ALL ON firn_node, firn_namespace TO app");
		try (HikariDataSource own = new HikariDataSource()) {
			own.setJdbcUrl(postgres.url());
			own.setUsername("app");
			try (SnowflakeGenerator ids = SnowflakeGenerator.builder()
				.ledger(new JdbcLedger(own))
				.clock(this.clock)
				.start()) {
				postgres.psql("postgres", "REVOKE ALL ON firn_namespace FROM app");
				long before = recordOf(ids).ceiling();
				this.clock.advance(HEARTBEAT);
				assertThat(recordOf(ids).ceiling()).isGreaterThan(before);
				assertThat(ids.status().counts().renewalFailures()).isZero();
			}
		}
	}

	@Test
	void aLockOnTheSealsTableFailsOneRenewalAndNotTheNext() throws IOException, SQLException {
		connectToPostgres();
		JdbcLedger impatient = new JdbcLedger(new Database(this.pool, new Schema("schema", "firn_", true), 1));
		SnowflakeGenerator ids = keep(SnowflakeGenerator.builder().ledger(impatient).clock(this.clock).start());
		long before = recordOf(ids).ceiling();
		try (Connection other = DriverManager.getConnection(postgres.url(), "firn", "firn");
				Statement statement = other.createStatement()) {
			other.setAutoCommit(false);
			statement.execute("LOCK firn_namespace");
			this.clock.advance(HEARTBEAT);
			this.clock.advance(Duration.ofSeconds(1));
			assertThat(recordOf(ids).ceiling()).isGreaterThan(before);
			assertThat(ids.status().counts().renewalFailures()).isOne();
		}
	}

	/** Also with incidents on record, which one heartbeat is enough to learn of. */
	private void assertHeartbeatsTake(int trips) {
		SnowflakeGenerator ids = node(this.clock);
		assertQuietHeartbeats(ids, trips);
		ManualClock othersClock = new ManualClock(Instant.now());
		SnowflakeGenerator other = node(othersClock);
		try (Connection connection = this.pool.getConnection(); Statement statement = connection.createStatement()) {
			statement.execute("DELETE FROM firn_node WHERE node_number = " + other.status().number());
		}
		catch (SQLException ex) {
			throw new IllegalStateException(ex);
		}
		othersClock.advance(HEARTBEAT);
		this.clock.advance(HEARTBEAT);
		assertThat(ids.incidents().latest()).extracting(Incident::kind).containsExactly(Incident.Kind.LEDGER_WENT_BACK);
		assertQuietHeartbeats(ids, trips);
	}

	private void assertQuietHeartbeats(SnowflakeGenerator ids, int trips) {
		for (int beat = 0; beat < 3; beat++) {
			long before = recordOf(ids).ceiling();
			assertThat(this.proxy.tripsOf(() -> this.clock.advance(HEARTBEAT))).hasSizeBetween(1, trips);
			assertThat(recordOf(ids).ceiling()).isGreaterThan(before);
		}
	}

	private void connectToPostgres() throws IOException {
		postgres.emptyDatabase();
		connect(postgres, postgres.url());
	}

	private void connectTo(MySqlFamilyServer server, String options) throws IOException {
		this.open.addLast(server);
		connect(server, server.url() + options);
	}

	/** Leaves the tables made, and the pool's one connection open. */
	private void connect(LocalServer server, String url) throws IOException {
		this.proxy = new CountingProxy(server);
		this.open.addLast(this.proxy);
		this.pool.setJdbcUrl(this.proxy.reroute(url));
		this.pool.setUsername("firn");
		this.pool.setPassword("firn");
		this.pool.setMaximumPoolSize(1);
		this.pool.setConnectionTestQuery(CountingProxy.UNCOUNTED);
		SnowflakeGenerator.builder().ledger(new JdbcLedger(this.pool)).start().close();
	}

	private SnowflakeGenerator node(ManualClock time) {
		return keep(SnowflakeGenerator.builder()
			.ledger(new JdbcLedger(this.pool))
			.clock(time)
			.maxSkew(Duration.ofHours(1))
			.start());
	}

	private NodeRecord recordOf(SnowflakeGenerator ids) {
		return new JdbcLedger(this.pool).record(new Namespace("default"), ids.status().number()).orElseThrow();
	}

	private <T extends AutoCloseable> T keep(T resource) {
		this.open.addFirst(resource);
		return resource;
	}

}
