package dev.firn.id.jdbc;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

import javax.sql.DataSource;

import com.zaxxer.hikari.HikariDataSource;
import dev.firn.id.IdUnavailableException;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.block.BlockStore;
import dev.firn.id.block.CounterSettings;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.servers.Child;

/** A JVM of its own that prints a counter's numbers until it is killed. */
final class CounterProcess {

	static final int LEDGER = 0;

	private static final String REFUSED = "refused";

	private final Path output;

	private final Child child;

	/**
	 * One URL makes a single store, and two make ticket servers. With {@link #LEDGER} for
	 * a size, the numbers are the versions that it wins of one record in a ledger.
	 */
	CounterProcess(Path directory, int size, List<String> urls) {
		List<String> command = Child.java("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData",
				"-Dderby.stream.error.file=target/derby-process.log", "-cp", System.getProperty("java.class.path"),
				CounterProcess.class.getName(), Integer.toString(size));
		command.addAll(urls);
		try {
			this.output = Files.createTempFile(directory, "numbers", ".txt");
			this.child = new Child(new ProcessBuilder(command).redirectOutput(this.output.toFile())
				.redirectError(ProcessBuilder.Redirect.DISCARD), Map.of(), this.output);
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	List<Long> numbers() {
		return lines().filter((line) -> !line.equals(REFUSED)).map(Long::valueOf).toList();
	}

	long refusals() {
		return lines().filter(REFUSED::equals).count();
	}

	private Stream<String> lines() {
		try {
			String text = Files.readString(this.output);
			return text.substring(0, text.lastIndexOf('\n') + 1).lines();
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	/** As {@code kill -9} does. */
	void kill() {
		this.child.kill();
	}

	public static void main(String[] args) throws IOException {
		int size = Integer.parseInt(args[0]);
		LongSupplier numbers = (size == LEDGER) ? versions(new JdbcLedger(pool(args[1]))) : counter(size, args);
		for (int i = 0; i < 2; i++) {
			new Thread(() -> print(numbers)).start();
		}
		// The input ends when the test's JVM does.
		System.in.readAllBytes();
		System.exit(0);
	}

	private static LongSupplier counter(int size, String[] args) {
		BlockStore store = (args.length == 2) ? new JdbcBlockStore(pool(args[1]))
				: new TicketServers(3, Map.of(0, pool(args[1]), 1, pool(args[2])));
		BlockCounters counters = new BlockCounters(store, (name) -> new CounterSettings(size, 1),
				Duration.ofSeconds(60));
		return () -> counters.next("orders");
	}

	private static LongSupplier versions(Ledger ledger) {
		Namespace namespace = new Namespace("default");
		return () -> {
			while (true) {
				long seen = ledger.record(namespace, 7).map(NodeRecord::version).orElse(NodeRecord.ABSENT);
				if (ledger.compareAndSet(namespace, seen, new NodeRecord(7, seen + 1, 1, "a", null, 1, false))) {
					return seen + 1;
				}
			}
		};
	}

	private static void print(LongSupplier numbers) {
		while (true) {
			try {
				System.out.println(numbers.getAsLong());
			}
			catch (IdUnavailableException | LedgerException ex) {
				System.out.println(REFUSED);
			}
			LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
		}
	}

	private static DataSource pool(String url) {
		HikariDataSource pool = new HikariDataSource();
		pool.setJdbcUrl(url);
		pool.setMaximumPoolSize(1);
		pool.setConnectionTimeout(250);
		return pool;
	}

}
