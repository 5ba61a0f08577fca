package dev.firn.id.benchmarks.database;

import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongUnaryOperator;

import dev.firn.id.Backfill;
import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.benchmarks.table.Table;
import dev.firn.id.jdbc.JdbcLedger;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.servers.PostgresServer;
import org.openjdk.jmh.util.ListStatistics;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * Times a backfill of five years against {@code nextId()} for as many ids, and counts its
 * ledger writes. Its time includes the claim, the renewals and the release, each on a new
 * connection.
 */
public final class BackfillRate {

	private static final Duration SPAN = Duration.ofDays(5 * 365 + 1);

	private static final int ROUNDS = 5;

	private final AtomicInteger writes = new AtomicInteger();

	private final Instant first = Instant.now().minus(SPAN).truncatedTo(ChronoUnit.DAYS);

	private BackfillRate() {
	}

	public static void main(String[] args) {
		int most = List.of(args).contains("--brief") ? 100_000 : 10_000_000;
		try (PostgresServer postgres = PostgresServer.start()) {
			PGSimpleDataSource database = new PGSimpleDataSource();
			database.setUrl(postgres.url());
			database.setUser(postgres.user());
			System.out.println("\n" + new BackfillRate().measure(new JdbcLedger(database), most));
		}
	}

	private Table measure(Ledger ledger, int most) {
		Table table = new Table("Ids", "Backfill, ms", "`nextId()`, ms", "Ratio", "Ledger writes");
		try (SnowflakeGenerator ids = SnowflakeGenerator.builder()
			.layout(IdLayout.of(this.first.minusSeconds(1), 41, 10, 12))
			.ledger(counting(ledger))
			.start()) {
			// Warms both up.
			row(new Table(), ids, most / 10);
			for (int rows = most / 100; rows <= most; rows *= 10) {
				row(table, ids, rows);
			}
		}
		return table;
	}

	private void row(Table table, SnowflakeGenerator ids, int rows) {
		ListStatistics past = new ListStatistics();
		ListStatistics present = new ListStatistics();
		int mostWrites = 0;
		long step = SPAN.toMillis() / rows;
		for (int round = 0; round < ROUNDS; round++) {
			past.addValue(millisOf(() -> {
				try (Backfill backfill = ids.backfill()) {
					make(rows, (row) -> backfill.idAt(this.first.plusMillis(row * step)));
				}
			}));
			mostWrites = Math.max(mostWrites, this.writes.getAndSet(0));
			present.addValue(millisOf(() -> make(rows, (row) -> ids.nextId())));
		}
		double pastError = past.getMeanErrorAt(Table.CONFIDENCE);
		double presentError = present.getMeanErrorAt(Table.CONFIDENCE);
		table.row(rows, Table.number(past.getMean(), pastError, 0), Table.number(present.getMean(), presentError, 0),
				Table.ratio(past.getMean(), pastError, present.getMean(), presentError), mostWrites);
	}

	private static void make(int rows, LongUnaryOperator idOfRow) {
		long last = 0;
		for (int row = 0; row < rows; row++) {
			long id = idOfRow.applyAsLong(row);
			if (id <= last) {
				throw new IllegalStateException(id + " followed " + last);
			}
			last = id;
		}
	}

	private static double millisOf(Runnable work) {
		long began = System.nanoTime();
		work.run();
		return (System.nanoTime() - began) / 1e6;
	}

	/** Leaves out the heartbeats of the node itself. */
	private Ledger counting(Ledger ledger) {
		return (Ledger) Proxy.newProxyInstance(Ledger.class.getClassLoader(), new Class<?>[] { Ledger.class },
				(proxy, method, arguments) -> {
					if (method.getName().equals("compareAndSet")
							&& ((NodeRecord) arguments[2]).holder().startsWith("backfill ")) {
						this.writes.incrementAndGet();
					}
					return method.invoke(ledger, arguments);
				});
	}

}
