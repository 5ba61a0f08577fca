package dev.firn.id.benchmarks.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;

import com.zaxxer.hikari.HikariDataSource;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.benchmarks.table.Spread;
import dev.firn.id.benchmarks.table.Table;
import dev.firn.id.jdbc.JdbcLedger;
import dev.firn.id.servers.MariaDbServer;
import dev.firn.id.servers.MySqlServer;
import dev.firn.id.servers.PostgresServer;

/**
 * The CPU time that an idle fleet costs its database, beside as many plain updates of one
 * row each. Both come evenly spread, through one pool of ten. A renewal that fails ends
 * the run.
 */
public final class IdleFleet {

	private static final int NODES = 1_024;

	private static final Duration HEARTBEAT = Duration.ofSeconds(10);

	private final Table table = new Table("1,024 idle nodes", "Plain updates, % of a core", "Firn", "Firn ÷ plain",
			"Firn's round trips with nothing to read ÷ plain");

	private final int rounds;

	private IdleFleet(int rounds) {
		this.rounds = rounds;
	}

	public static void main(String[] args) throws Exception {
		IdleFleet run = new IdleFleet(List.of(args).contains("--brief") ? 1 : 3);
		try (PostgresServer server = PostgresServer.start()) {
			run.measure("PostgreSQL", server.url(), true);
		}
		try (MariaDbServer server = MariaDbServer.start()) {
			run.measure("MariaDB", server.url(), false);
		}
		if (MySqlServer.isInstalled()) {
			try (MySqlServer server = MySqlServer.start()) {
				run.measure("MySQL", server.url(), false);
			}
		}
		System.out.println(run.table);
	}

	private void measure(String name, String url, boolean inTransaction) throws Exception {
		Spread floors = new Spread();
		Spread plain = new Spread();
		Spread firn = new Spread();
		Spread ratios = new Spread();
		try (HikariDataSource pool = new HikariDataSource()) {
			pool.setJdbcUrl(url);
			pool.setUsername("firn");
			pool.setPassword("firn");
			List<SnowflakeGenerator> fleet = new ArrayList<>();
			// A node's heartbeats keep the phase of its start.
			paced((i) -> fleet.add(SnowflakeGenerator.builder().ledger(new JdbcLedger(pool)).start()));
			Thread.sleep(HEARTBEAT.toMillis());
			List<Double> loads = new ArrayList<>();
			for (int round = 0; round < this.rounds; round++) {
				loads.add(serverLoad(() -> {
					Thread.sleep(HEARTBEAT.toMillis());
					return true;
				}));
			}
			if (fleet.stream().anyMatch((ids) -> ids.status().counts().renewalFailures() > 0)) {
				throw new IllegalStateException("A renewal failed.");
			}
			fleet.forEach(SnowflakeGenerator::close);
			try (Connection connection = pool.getConnection(); Statement statement = connection.createStatement()) {
				statement.execute("CREATE TABLE plain AS SELECT * FROM firn_node");
				statement.execute("ALTER TABLE plain ADD PRIMARY KEY (namespace, node_number)");
			}
			for (double load : loads) {
				double base = serverLoad(() -> paced(pool, IdleFleet::update));
				floors.add(serverLoad(
						() -> paced(pool, (connection, number) -> bareHeartbeat(connection, number, inTransaction)))
						/ base);
				plain.add(base);
				firn.add(load);
				ratios.add(load / base);
			}
		}
		this.table.row(name, plain.format(1), firn.format(1), ratios.format(2), floors.format(2));
	}

	/** The round trips of a heartbeat, with a query that reads nothing. */
	private static void bareHeartbeat(Connection connection, int number, boolean inTransaction) throws SQLException {
		if (inTransaction) {
			connection.setAutoCommit(false);
		}
		try (PreparedStatement query = connection.prepareStatement("SELECT 1")) {
			query.execute();
		}
		update(connection, number);
		if (inTransaction) {
			connection.commit();
		}
	}

	private static void update(Connection connection, int number) throws SQLException {
		try (PreparedStatement update = connection
			.prepareStatement("UPDATE plain SET heartbeat_ms = ? WHERE namespace = 'default' AND node_number = ?")) {
			update.setLong(1, System.currentTimeMillis());
			update.setInt(2, number);
			if (update.executeUpdate() != 1) {
				throw new IllegalStateException("There is no row " + number);
			}
		}
	}

	private static boolean paced(HikariDataSource pool, Statements statements) throws SQLException {
		return paced((number) -> {
			try (Connection connection = pool.getConnection()) {
				statements.run(connection, number);
			}
		});
	}

	/** Does the work once for each node, in the course of one heartbeat. */
	private static boolean paced(Work work) throws SQLException {
		long began = System.nanoTime();
		for (int i = 0; i < NODES; i++) {
			work.run(i);
			LockSupport.parkNanos(began + HEARTBEAT.toNanos() * (i + 1) / NODES - System.nanoTime());
		}
		return true;
	}

	/** Returns the percentage of a core that this JVM's child processes use meanwhile. */
	private static double serverLoad(Callable<?> meanwhile) throws Exception {
		long before = Servers.cpuNanos();
		long began = System.nanoTime();
		meanwhile.call();
		return 100.0 * (Servers.cpuNanos() - before) / (System.nanoTime() - began);
	}

	private interface Statements {

		void run(Connection connection, int node) throws SQLException;

	}

	private interface Work {

		void run(int node) throws SQLException;

	}

}
