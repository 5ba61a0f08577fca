package dev.firn.id.benchmarks.series;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

import dev.firn.id.benchmarks.table.Spread;
import dev.firn.id.benchmarks.table.Table;
import dev.firn.id.entity.DocumentNumber;
import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.series.DocumentNumbers;
import dev.firn.id.servers.PostgresServer;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Issues invoices through JPA on PostgreSQL, with the annotation and by hand. The ways
 * take turns in a shuffled order, and each ratio is of two turns of one round.
 */
public final class InvoiceRate {

	private static final int THREADS = 16;

	private static final Duration WORK = Duration.ofMillis(10);

	private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);

	private final TransactionTemplate transactions;

	private final EntityManager entities;

	private final JdbcTemplate sql;

	private final DocumentNumbers numbers;

	private InvoiceRate(ConfigurableApplicationContext application) {
		this.transactions = application.getBean(TransactionTemplate.class);
		this.entities = SharedEntityManagerCreator
			.createSharedEntityManager(application.getBean(EntityManagerFactory.class));
		this.sql = application.getBean(JdbcTemplate.class);
		this.numbers = application.getBean(DocumentNumbers.class);
	}

	public static void main(String[] args) throws InterruptedException, ExecutionException {
		boolean brief = List.of(args).contains("--brief");
		try (PostgresServer postgres = PostgresServer.start("shared_preload_libraries=pg_stat_statements");
				ConfigurableApplicationContext application = new SpringApplicationBuilder(Application.class).properties(
						"spring.datasource.url=" + postgres.url(), "spring.datasource.username=" + postgres.user(),
						"spring.datasource.hikari.maximum-pool-size=" + (THREADS + 2),
						"spring.jpa.hibernate.ddl-auto=create-only", "firn.series.invoices.format=INV-{yyyy}-{n:6}",
						"firn.series.invoices.time-zone=UTC", "spring.main.banner-mode=off", "logging.level.root=warn")
					.run()) {
			postgres
				.psql("postgres", "CREATE EXTENSION pg_stat_statements; CREATE INDEX ON annotated (tenant, number); "
						+ "CREATE INDEX ON plain (tenant, number); CREATE TABLE counts (tenant text PRIMARY KEY, last bigint)");
			InvoiceRate benchmark = new InvoiceRate(application);
			try {
				System.out
					.println(benchmark.rates(brief ? 1 : 4, brief ? 2 : 16, Duration.ofMillis(brief ? 400 : 1_000)));
				System.out.println(benchmark.costs(brief ? 2_000 : 100_000));
			}
			finally {
				benchmark.threads.shutdownNow();
			}
		}
	}

	private Table rates(int warmUps, int measured, Duration turn) throws InterruptedException, ExecutionException {
		Way busy = new Way("`@DocumentNumber`", WORK, null, (thread) -> annotated("busy", WORK));
		Way bare = new Way("`@DocumentNumber`", Duration.ZERO, null, (thread) -> annotated("bare", Duration.ZERO));
		List<Way> ways = List.of(busy,
				new Way("A lock taken at the start", WORK, busy, (thread) -> byHand("early", WORK)),
				new Way("`@DocumentNumber`, a tenant for each thread", WORK, busy,
						(thread) -> annotated("tenant-" + thread, WORK)),
				bare, new Way("An upsert just before the commit", Duration.ZERO, bare,
						(thread) -> byHand("late", Duration.ZERO)));
		List<Way> order = new ArrayList<>(ways);
		for (int round = -warmUps; round < measured; round++) {
			Collections.shuffle(order);
			for (Way way : order) {
				way.latest = rate(way, turn);
			}
			if (round >= 0) {
				ways.forEach(Way::record);
			}
		}
		Table table = new Table("16 threads", "Other work", "Invoices/s", "`@DocumentNumber` ÷ this");
		ways.forEach((way) -> table.row(way.label, way.work.toMillis() + " ms", way.rates.format(0),
				(way.firn != null) ? way.ratios.format(2) : ""));
		return table;
	}

	private double rate(Way way, Duration turn) throws InterruptedException, ExecutionException {
		long began = System.nanoTime();
		List<Callable<Integer>> writers = IntStream.range(0, THREADS).<Callable<Integer>>mapToObj((thread) -> () -> {
			int commits = 0;
			for (; System.nanoTime() - began < turn.toNanos(); commits++) {
				this.transactions.executeWithoutResult((status) -> way.transaction.accept(thread));
			}
			return commits;
		}).toList();
		long commits = 0;
		for (Future<Integer> writer : this.threads.invokeAll(writers)) {
			commits += writer.get();
		}
		return commits * 1e9 / (double) (System.nanoTime() - began);
	}

	private void annotated(String tenant, Duration work) {
		Annotated invoice = new Annotated();
		invoice.tenant = tenant;
		this.entities.persist(invoice);
		LockSupport.parkNanos(work.toNanos());
	}

	private void byHand(String tenant, Duration work) {
		Plain invoice = new Plain();
		invoice.tenant = tenant;
		invoice.number = "INV-2027-" + this.sql.queryForObject(
				"INSERT INTO counts VALUES (?, 1) ON CONFLICT (tenant) DO UPDATE SET last = counts.last + 1 RETURNING last",
				Long.class, tenant);
		this.entities.persist(invoice);
		LockSupport.parkNanos(work.toNanos());
	}

	private Table costs(int scopes) throws InterruptedException {
		Table table = new Table("What", "Costs");
		long statements = statements();
		this.transactions.executeWithoutResult(
				(status) -> IntStream.range(0, 1_000).forEach((i) -> annotated("flush", Duration.ZERO)));
		table.row("Statements for the numbers of a flush of 1,000", statements() - statements);
		long heap = heap();
		for (int first = 0; first < scopes; first += 1_000) {
			IntStream some = IntStream.range(first, first + 1_000);
			this.transactions.executeWithoutResult(
					(status) -> some.forEach((i) -> this.numbers.series("invoices").in("s" + i).next()));
		}
		statements = statements();
		Thread.sleep(scopes / 10);
		String many = Table.number(scopes, 0) + " scopes";
		table.row("Statements at rest, with " + many, statements() - statements);
		table.row("Growth of the heap from " + many + ", in kB", (heap() - heap) / 1_000);
		return table;
	}

	/** As the server has counted them. */
	private long statements() {
		return Objects.requireNonNull(this.sql.queryForObject(
				"SELECT sum(calls) FROM pg_stat_statements WHERE query LIKE ?", Long.class, "%firn_series%"));
	}

	private static long heap() {
		ManagementFactory.getMemoryMXBean().gc();
		return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
	}

	@EnableAutoConfiguration
	static class Application {

	}

	private static final class Way {

		private final Spread rates = new Spread();

		private final Spread ratios = new Spread();

		private final String label;

		private final Duration work;

		/** The way that this one is compared with. */
		private final @Nullable Way firn;

		private final IntConsumer transaction;

		private double latest;

		Way(String label, Duration work, @Nullable Way firn, IntConsumer transaction) {
			this.label = label;
			this.work = work;
			this.firn = firn;
			this.transaction = transaction;
		}

		void record() {
			this.rates.add(this.latest);
			if (this.firn != null) {
				this.ratios.add(this.firn.latest / this.latest);
			}
		}

	}

	@Entity(name = "Annotated")
	static class Annotated {

		@Id
		@SnowflakeId
		@Nullable Long id;

		@DocumentNumber(value = "invoices", scope = "tenant")
		@Nullable String number;

		String tenant = "";

	}

	@Entity(name = "Plain")
	static class Plain {

		@Id
		@SnowflakeId
		@Nullable Long id;

		@Nullable String number;

		String tenant = "";

	}

}
