package dev.firn.id.benchmarks.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

import javax.sql.DataSource;

import com.zaxxer.hikari.HikariDataSource;
import dev.firn.id.GeneratorBuilder;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.benchmarks.table.Spread;
import dev.firn.id.benchmarks.table.Table;
import dev.firn.id.jdbc.JdbcLedger;
import dev.firn.id.servers.PostgresServer;

/**
 * A whole fleet claims at once, beside as many plain inserts. Both have 64 threads, one
 * pool of ten, and a row of the same shape. Each claim has a new ledger object. To show
 * what reading the records costs, as many then claim in a namespace each. A claim that
 * fails ends the run.
 */
public final class Claims {

	private static final int NODES = 1_024;

	private static final int THREADS = 64;

	/** Until then, the compiler takes one of two cores. */
	private static final int WARM_UP = 8;

	private Claims() {
	}

	public static void main(String[] args) throws Exception {
		int rounds = List.of(args).contains("--brief") ? 2 : 7;
		Spread inserts = new Spread();
		Spread claims = new Spread();
		Spread ratios = new Spread();
		Spread alone = new Spread();
		Spread server = new Spread();
		try (PostgresServer postgres = PostgresServer.start(); HikariDataSource pool = new HikariDataSource()) {
			pool.setJdbcUrl(postgres.url());
			pool.setUsername(postgres.user());
			nodeOn(pool).start().close();
			postgres.psql("postgres", "CREATE TABLE plain (LIKE firn_node INCLUDING ALL)");
			for (int round = -WARM_UP; round < rounds; round++) {
				postgres.psql("postgres", "TRUNCATE plain, firn_node");
				double plain = insertAll(pool);
				double firn = claimAll(pool, true, (round >= 0) ? server : new Spread());
				postgres.psql("postgres", "TRUNCATE firn_node");
				double floor = claimAll(pool, false, new Spread());
				System.err
					.println("round " + round + ": " + Table.number(plain, 2) + " s, " + Table.number(firn, 2) + " s");
				if (round >= 0) {
					inserts.add(plain);
					claims.add(firn);
					alone.add(floor / plain);
					ratios.add(firn / plain);
				}
			}
		}
		Table table = new Table("1,024 at once", "Median (range)");
		table.row("Plain inserts, s", inserts.format(2));
		table.row("Claims, s", claims.format(2));
		table.row("Claims ÷ inserts", ratios.format(1));
		table.row("The server's CPU time for the claims, s", server.format(2));
		table.row("Claims with no record to read ÷ inserts", alone.format(1));
		System.out.println(table);
	}

	private static double insertAll(DataSource pool) throws Exception {
		AtomicInteger numbers = new AtomicInteger();
		return atOnce(new ArrayList<>(), () -> {
			try (Connection connection = pool
				.getConnection(); PreparedStatement insert = connection.prepareStatement("""
						INSERT INTO plain (format_version, record_version, ceiling_ms, holder, heartbeat_ms, released,
						namespace, node_number) VALUES (1, 1, 1, 'holder', 1, false, 'default', ?)""")) {
				insert.setInt(1, numbers.getAndIncrement());
				return insert.executeUpdate();
			}
		});
	}

	private static GeneratorBuilder nodeOn(DataSource pool) {
		return SnowflakeGenerator.builder().ledger(new JdbcLedger(pool));
	}

	private static double claimAll(DataSource pool, boolean together, Spread serverSeconds) throws Exception {
		AtomicInteger next = new AtomicInteger();
		List<SnowflakeGenerator> fleet = new ArrayList<>();
		long before = Servers.cpuNanos();
		double seconds = atOnce(fleet,
				() -> nodeOn(pool).namespace(together ? "default" : "alone-" + next.getAndIncrement()).start());
		serverSeconds.add((Servers.cpuNanos() - before) / 1e9);
		long numbers = fleet.stream().map((ids) -> ids.status().number()).distinct().count();
		fleet.forEach(SnowflakeGenerator::close);
		if (together && numbers != NODES) {
			throw new IllegalStateException("The fleet has " + numbers + " different numbers.");
		}
		return seconds;
	}

	/** Returns the seconds from when all threads stand ready until the last is done. */
	private static <T> double atOnce(List<T> results, Callable<T> work) throws Exception {
		ExecutorService threads = Executors.newFixedThreadPool(THREADS);
		try {
			CountDownLatch ready = new CountDownLatch(THREADS);
			CountDownLatch go = new CountDownLatch(1);
			List<Future<T>> pending = new ArrayList<>();
			for (int i = 0; i < NODES; i++) {
				pending.add(threads.submit(() -> {
					ready.countDown();
					go.await();
					return work.call();
				}));
			}
			ready.await();
			long began = System.nanoTime();
			go.countDown();
			for (Future<T> result : pending) {
				results.add(result.get());
			}
			return (System.nanoTime() - began) / 1e9;
		}
		finally {
			threads.shutdown();
		}
	}

}
