package dev.firn.id.benchmarks.database;

import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

import javax.sql.DataSource;

import com.zaxxer.hikari.HikariDataSource;
import dev.firn.id.benchmarks.table.Table;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.jdbc.JdbcBlockStore;
import dev.firn.id.servers.PostgresServer;

/**
 * What a node with many counters, each used once, costs at rest. Every statement and
 * commit is held up for 15 ms, as by a database in another zone. A refused call ends the
 * run.
 */
public final class IdleCounters {

	private static final long DISTANCE = 15;

	private static final Set<String> TRIPS = Set.of("execute", "executeQuery", "executeUpdate", "commit", "rollback");

	private static final int CALLERS = 16;

	private static final Duration WATCH = Duration.ofSeconds(30);

	private final AtomicLong trips = new AtomicLong();

	private volatile long delay;

	private IdleCounters() {
	}

	/** Takes {@code --far} to make the counters at that distance too, which is slow. */
	public static void main(String[] args) throws Exception {
		Table table = new Table("counters", "bytes each", "round trips a heartbeat", "slowest first call, ms",
				"a loss is noticed, ms", "close(), ms");
		try (PostgresServer server = PostgresServer.start("fsync=off")) {
			for (int count : List.of(1, 1_000, 10_000)) {
				new IdleCounters().measure(server, count, List.of(args).contains("--far"), table);
			}
		}
		System.out.println(table);
	}

	private void measure(PostgresServer server, int count, boolean far, Table table) throws Exception {
		String database = server.createDatabase();
		try (HikariDataSource pool = new HikariDataSource()) {
			pool.setJdbcUrl(server.url(database));
			pool.setUsername(server.user());
			BlockCounters counters = new BlockCounters(new JdbcBlockStore(distant(DataSource.class, pool)));
			counters.next("counter-0");
			long heap = heap();
			this.delay = far ? DISTANCE : 0;
			useOnce(counters, count);
			this.delay = DISTANCE;
			while (counters.status().stream().anyMatch((counter) -> counter.remaining() < 1_000)) {
				Thread.sleep(100);
			}
			long bytes = (heap() - heap) / count;
			long before = this.trips.get();
			Thread.sleep(WATCH.toMillis());
			long each = Math.round((this.trips.get() - before) * 10.0 / WATCH.toSeconds());
			long slowest = slowestFirstCall(counters);
			server.psql(database, "UPDATE firn_block SET last_taken = 1 WHERE counter_name = 'counter-0'");
			long noticed = millis(() -> {
				while (counters.incidents().latest().isEmpty()) {
					Thread.sleep(10);
				}
				return true;
			});
			long closed = millis(() -> {
				counters.close();
				return true;
			});
			table.row(count, (count > 1) ? bytes : "", each, slowest, noticed, closed);
		}
	}

	private static void useOnce(BlockCounters counters, int count) throws Exception {
		ExecutorService callers = Executors.newFixedThreadPool(CALLERS);
		try {
			List<Callable<Long>> calls = IntStream.range(1, count)
				.<Callable<Long>>mapToObj((i) -> () -> counters.next("counter-" + i))
				.toList();
			for (Future<Long> call : callers.invokeAll(calls)) {
				call.get();
			}
		}
		finally {
			callers.shutdown();
		}
	}

	/** Calls new counters one after another, for longer than a heartbeat's interval. */
	private static long slowestFirstCall(BlockCounters counters) throws Exception {
		List<Long> times = new ArrayList<>();
		for (long end = System.nanoTime() + Duration.ofSeconds(12).toNanos(); System.nanoTime() - end < 0;) {
			times.add(millis(() -> counters.next("late-" + times.size())));
		}
		return times.stream().mapToLong(Long::longValue).max().orElseThrow();
	}

	private static long millis(Callable<?> work) throws Exception {
		long began = System.nanoTime();
		work.call();
		return Duration.ofNanos(System.nanoTime() - began).toMillis();
	}

	private static long heap() {
		ManagementFactory.getMemoryMXBean().gc();
		return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
	}

	private <T> T distant(Class<T> type, Object target) {
		return type.cast(Proxy.newProxyInstance(IdleCounters.class.getClassLoader(), new Class<?>[] { type },
				(proxy, method, arguments) -> {
					if (TRIPS.contains(method.getName())) {
						this.trips.incrementAndGet();
						Thread.sleep(this.delay);
					}
					try {
						Object result = method.invoke(target, arguments);
						Class<?> returned = method.getReturnType();
						return (returned == Connection.class || returned == PreparedStatement.class)
								? distant(returned, result) : result;
					}
					catch (InvocationTargetException ex) {
						throw Objects.requireNonNull(ex.getCause());
					}
				}));
	}

}
