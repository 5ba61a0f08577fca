package dev.firn.id.benchmarks.database;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.FirnAutoConfiguration;
import dev.firn.id.autoconfigure.ledger.r2dbc.R2dbcLedgerAutoConfiguration;
import dev.firn.id.autoconfigure.persistence.data.r2dbc.FirnDataR2dbcAutoConfiguration;
import dev.firn.id.benchmarks.table.Spread;
import dev.firn.id.benchmarks.table.Table;
import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.servers.PostgresServer;
import io.r2dbc.spi.ConnectionFactories;
import io.r2dbc.spi.ConnectionFactory;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.data.r2dbc.R2dbcDataAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.data.annotation.Id;
import org.springframework.data.mapping.callback.ReactiveEntityCallbacks;
import org.springframework.data.r2dbc.core.R2dbcEntityTemplate;
import org.springframework.data.r2dbc.dialect.PostgresDialect;
import org.springframework.r2dbc.connection.R2dbcTransactionManager;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.transaction.reactive.TransactionalOperator;

/**
 * Inserts rows through Spring Data R2DBC, with {@code @SnowflakeId} and with ids set
 * beforehand. The latter go through a template that is no bean, so they pay for no
 * callback, and their ids are drawn before the timing starts. The two take turns, so that
 * a slow spell of the machine costs both alike.
 */
public final class ReactiveInserts {

	private static final int ROWS_IN_A_TURN = 400;

	private final SnowflakeGenerator ids;

	private final R2dbcEntityTemplate withFirn;

	private final R2dbcEntityTemplate plain;

	private final TransactionalOperator transactions;

	private long inserted;

	private ReactiveInserts(ApplicationContext application) {
		this.ids = application.getBean(SnowflakeGenerator.class);
		this.withFirn = application.getBean(R2dbcEntityTemplate.class);
		this.plain = new R2dbcEntityTemplate(this.withFirn.getDatabaseClient(), PostgresDialect.INSTANCE,
				this.withFirn.getConverter());
		// Any application's template looks for callbacks, also where it finds none.
		this.plain.setEntityCallbacks(ReactiveEntityCallbacks.create());
		this.transactions = TransactionalOperator
			.create(new R2dbcTransactionManager(application.getBean(ConnectionFactory.class)));
	}

	public static void main(String[] args) {
		boolean brief = List.of(args).contains("--brief");
		try (PostgresServer postgres = PostgresServer.start();
				ConfigurableApplicationContext application = start(postgres)) {
			postgres.psql("postgres", "CREATE TABLE purchase (id bigint PRIMARY KEY, item text, quantity int)");
			ReactiveInserts benchmark = new ReactiveInserts(application);
			Table table = new Table("Transactions at once", "`@SnowflakeId`, rows/s", "Set beforehand, rows/s",
					"Ratio");
			for (int atOnce : new int[] { 1, 8 }) {
				benchmark.round(atOnce, Duration.ofSeconds(brief ? 4 : 10));
				benchmark.measure(atOnce, brief ? 5 : 11, Duration.ofSeconds(brief ? 1 : 2), table);
			}
			String rows = postgres.psql("postgres", "SELECT count(*) FROM purchase");
			if (Long.parseLong(rows) != benchmark.inserted) {
				throw new IllegalStateException("There are " + rows + " rows instead of " + benchmark.inserted + ".");
			}
			System.out.println("\n\n" + table);
		}
	}

	private static ConfigurableApplicationContext start(PostgresServer postgres) {
		return new SpringApplicationBuilder(Application.class)
			.properties("spring.r2dbc.url="
					+ postgres.url().replace("jdbc:", "r2dbc:pool:").replace("//", "//" + postgres.user() + "@"),
					"spring.main.banner-mode=off", "logging.level.root=warn")
			.run();
	}

	private void measure(int atOnce, int rounds, Duration length, Table table) {
		Spread annotated = new Spread();
		Spread preset = new Spread();
		Spread ratio = new Spread();
		for (int i = 0; i < rounds; i++) {
			Rates rates = round(atOnce, length);
			annotated.add(rates.annotated());
			preset.add(rates.preset());
			ratio.add(rates.annotated() / rates.preset());
			System.err.print(".");
		}
		table.row(atOnce, annotated.format(0), preset.format(0), ratio.format(2));
	}

	/** Each way goes first as often as second. */
	private Rates round(int atOnce, Duration length) {
		long annotated = 0;
		long preset = 0;
		long rows = 0;
		while (annotated + preset < length.toNanos()) {
			annotated += insertAnnotated(atOnce);
			preset += insertPreset(atOnce);
			preset += insertPreset(atOnce);
			annotated += insertAnnotated(atOnce);
			rows += 2 * ROWS_IN_A_TURN;
		}
		return new Rates(rows * 1e9 / annotated, rows * 1e9 / preset);
	}

	private long insertAnnotated(int atOnce) {
		return insert(this.withFirn, Stream.generate(() -> new Purchase(null)).limit(ROWS_IN_A_TURN).toList(), atOnce);
	}

	private long insertPreset(int atOnce) {
		return insert(this.plain, Arrays.stream(this.ids.nextIds(ROWS_IN_A_TURN)).mapToObj(Purchase::new).toList(),
				atOnce);
	}

	/** Each transaction inserts one row after another, as {@code saveAll} does. */
	private long insert(R2dbcEntityTemplate template, List<Purchase> rows, int atOnce) {
		long began = System.nanoTime();
		Long count = Flux.fromIterable(rows)
			.buffer(rows.size() / atOnce)
			.flatMap((part) -> this.transactions.transactional(Flux.fromIterable(part).concatMap(template::insert)))
			.count()
			.block();
		long nanos = System.nanoTime() - began;
		this.inserted += Objects.requireNonNull(count);
		return nanos;
	}

	/**
	 * Its beans stand in for Boot's R2DBC auto-configuration, which this module excludes.
	 */
	@ImportAutoConfiguration({ R2dbcDataAutoConfiguration.class, FirnAutoConfiguration.class,
			R2dbcLedgerAutoConfiguration.class, FirnDataR2dbcAutoConfiguration.class })
	static class Application {

		@Bean
		ConnectionFactory connectionFactory(Environment environment) {
			return ConnectionFactories.get(environment.getRequiredProperty("spring.r2dbc.url"));
		}

		@Bean
		DatabaseClient databaseClient(ConnectionFactory factory) {
			return DatabaseClient.create(factory);
		}

	}

	static class Purchase {

		@Id
		@SnowflakeId
		@Nullable Long id;

		String item = "kettle";

		int quantity = 1;

		Purchase(@Nullable Long id) {
			this.id = id;
		}

	}

	private record Rates(double annotated, double preset) {
	}

}
