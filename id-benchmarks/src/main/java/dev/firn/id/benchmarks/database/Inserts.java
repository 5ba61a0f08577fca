package dev.firn.id.benchmarks.database;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

import dev.firn.id.benchmarks.table.Table;
import dev.firn.id.servers.PostgresServer;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import org.openjdk.jmh.util.ListStatistics;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * Inserts entities through a Spring Boot application with batching on. The kinds of key
 * take turns in a shuffled order, so that a slow spell of the machine costs them all
 * alike.
 */
@EnableAutoConfiguration
public final class Inserts {

	private static final int ROWS_IN_A_TRANSACTION = 1_000;

	private Inserts() {
	}

	public static void main(String[] args) {
		boolean brief = List.of(args).contains("--brief");
		List<Key> keys = List.of(new Key("`@SnowflakeId`", Rows.BySnowflake::new),
				new Key("`@SnowflakeId` on a typed id", Rows.ByTypedId::new), new Key("IDENTITY", Rows.ByIdentity::new),
				new Key("SEQUENCE, pooled by 50 (the default)", Rows.BySequence::new),
				new Key("SEQUENCE, pooled by 1,000", Rows.ByLongSequence::new));
		try (PostgresServer postgres = PostgresServer.start();
				ConfigurableApplicationContext application = start(postgres)) {
			EntityManagerFactory database = application.getBean(EntityManagerFactory.class);
			int warmUps = brief ? 1 : 100;
			int rounds = warmUps + (brief ? 3 : 200);
			List<Key> order = new ArrayList<>(keys);
			for (int round = 0; round < rounds; round++) {
				Collections.shuffle(order);
				for (Key key : order) {
					long nanos = insert(database, key);
					if (round >= warmUps) {
						key.seconds().addValue(nanos / 1e9);
					}
				}
				System.err.print((round % 10 == 0) ? "." : "");
			}
			keys.forEach((key) -> requireRows(database, key, (long) rounds * ROWS_IN_A_TRANSACTION));
		}
		Table table = new Table("Key", "Thousand rows/s", "Firn ÷ this");
		Rate firn = Rate.of(ROWS_IN_A_TRANSACTION, keys.get(0).seconds());
		for (Key key : keys) {
			Rate rate = Rate.of(ROWS_IN_A_TRANSACTION, key.seconds());
			table.row(key.label(), rate.inThousands(),
					key.equals(keys.get(0)) ? "" : Table.ratio(firn.mean(), firn.error(), rate.mean(), rate.error()));
		}
		System.out.println("\n\n" + table);
	}

	private static ConfigurableApplicationContext start(PostgresServer postgres) {
		return new SpringApplicationBuilder(Inserts.class).properties(Map.of("spring.datasource.url",
				postgres.url() + "?reWriteBatchedInserts=true", "spring.datasource.username", postgres.user(),
				"spring.jpa.hibernate.ddl-auto", "create-only", "spring.jpa.properties.hibernate.jdbc.batch_size", 100,
				"spring.main.banner-mode", "off", "logging.level.root", "warn"))
			.run();
	}

	private static long insert(EntityManagerFactory database, Key key) {
		long began = System.nanoTime();
		try (EntityManager entities = database.createEntityManager()) {
			entities.getTransaction().begin();
			for (int i = 0; i < ROWS_IN_A_TRANSACTION; i++) {
				entities.persist(key.row().get());
			}
			entities.getTransaction().commit();
		}
		return System.nanoTime() - began;
	}

	private static void requireRows(EntityManagerFactory database, Key key, long expected) {
		try (EntityManager entities = database.createEntityManager()) {
			String entity = key.row().get().getClass().getSimpleName();
			long rows = entities.createQuery("select count(*) from " + entity, Long.class).getSingleResult();
			if (rows != expected) {
				throw new IllegalStateException(entity + " has " + rows + " rows instead of " + expected + ".");
			}
		}
	}

	private record Key(String label, Supplier<Rows.Row> row, ListStatistics seconds) {

		Key(String label, Supplier<Rows.Row> row) {
			this(label, row, new ListStatistics());
		}

	}

}
