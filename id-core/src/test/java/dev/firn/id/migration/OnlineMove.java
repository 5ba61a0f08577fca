package dev.firn.id.migration;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

import static org.assertj.core.api.Assertions.assertThat;

/** Follows the recipe for new keys as an operator would, under two writers. */
final class OnlineMove {

	private final Shop shop;

	private final Recipe recipe;

	private final String key;

	private List<Writer> writers = List.of();

	OnlineMove(Shop shop, Recipe recipe, String key) {
		this.shop = shop;
		this.recipe = recipe;
		this.key = key;
	}

	void run(int rows, Path classes) throws Exception {
		createTables(rows);
		Operator operator = new Operator(this.shop, this.recipe, classes);
		boolean uuids = this.key.equals("uuid");
		this.writers = List.of(new Writer(this.shop, 0, rows, uuids), new Writer(this.shop, 1, rows, uuids));
		long nanos;
		try {
			this.writers.forEach(Writer::awaitAWrite);
			long began = System.nanoTime();
			step(operator, 1);
			if (uuids) {
				step(operator, 2);
			}
			step(operator, Operator.JOB);
			step(operator, 4);
			step(operator, 5);
			step(operator, 6);
			for (Writer writer : this.writers) {
				writer.upgraded = true;
				this.writers.forEach(Writer::awaitAWrite);
			}
			long checking = System.nanoTime();
			assertThat(count("order_lines l LEFT JOIN orders o ON o.id = l.order_id AND o.firn_id = l.order_firn_id "
					+ "AND o.ref = l.ref WHERE o.ref IS NULL"))
				.as("lines that the old release, rolled back to, would misread")
				.isZero();
			began += System.nanoTime() - checking;
			step(operator, Operator.DROP);
			nanos = System.nanoTime() - began;
		}
		finally {
			this.writers.forEach(Writer::stop);
		}
		long written = this.writers.stream().mapToLong((writer) -> writer.transactions.get()).sum();
		check(rows, written);
		System.out.printf(Locale.ROOT,
				"%,d orders with %s keys and as many lines: %.1f s; "
						+ "slowest of the writers' %,d transactions %d ms%n",
				rows, this.key, nanos / 1e9, written,
				this.writers.stream().mapToLong((writer) -> writer.slowestNanos.get()).max().orElseThrow() / 1_000_000);
	}

	/**
	 * Five years of orders in no order of key or place, and a fifth of them at one time.
	 */
	private void createTables(int rows) {
		boolean uuids = this.key.equals("uuid");
		this.shop
			.psql("""
					CREATE TABLE orders (id %s, ref bigint NOT NULL, changes int NOT NULL DEFAULT 0,
					    created_at timestamptz NOT NULL DEFAULT now());
					CREATE TABLE order_lines (id bigserial, order_id %s NOT NULL, ref bigint NOT NULL);
					SELECT setseed(0);
					INSERT INTO orders (id, ref, created_at)
					SELECT %s, n, CASE WHEN n %% 5 = 0 THEN '2022-02-02' ELSE now() - random() * interval '5 years' END
					FROM generate_series(1, %d) n;
					INSERT INTO order_lines (order_id, ref) SELECT id, ref FROM orders ORDER BY ref;
					ALTER TABLE orders ADD PRIMARY KEY (id), ADD UNIQUE (ref);
					ALTER TABLE order_lines ADD PRIMARY KEY (id), ADD FOREIGN KEY (order_id) REFERENCES orders ON DELETE CASCADE;
					CREATE INDEX ON order_lines (order_id);
					ANALYZE"""
				.formatted(this.key, uuids ? "uuid" : "integer",
						uuids ? "gen_random_uuid()" : "nextval('orders_id_seq')", rows));
	}

	private void step(Operator operator, int block) throws Exception {
		operator.run(block);
		this.writers.forEach(Writer::awaitAWrite);
	}

	private void check(int rows, long written) {
		assertThat(count("orders")).isEqualTo(rows + written);
		assertThat(this.shop.psql("SELECT sum(changes) FROM orders")).isEqualTo(Long.toString(written));
		assertThat(count("order_lines l JOIN orders o ON o.firn_id = l.order_firn_id AND o.ref = l.ref"))
			.as("lines that lead to their own order")
			.isEqualTo(rows + 2 * written);
		assertThat(count("orders JOIN orders_old_keys USING (firn_id) WHERE ref <= " + rows)).isEqualTo(rows);
		assertThat(count("(SELECT created_at < lag(created_at) OVER (ORDER BY firn_id) AS early FROM orders "
				+ "WHERE ref <= " + rows + ") o WHERE early"))
			.as("old orders out of time order")
			.isZero();
		// The orders of one time spill into a millisecond for each 4,096, from a spread
		// start.
		assertThat(
				count("orders WHERE ref <= %d AND (firn_id >> 22) + %d - floor(extract(epoch FROM created_at) * 1000) "
					.formatted(rows, Shop.LAYOUT.epoch().toEpochMilli()) + "NOT BETWEEN 0 AND "
						+ (rows / 5 / 4096 + 1)))
			.as("old orders whose id has another time")
			.isZero();
		assertThat(this.shop
			.psql("SELECT pg_get_constraintdef(oid) FROM pg_constraint "
					+ "WHERE conrelid::regclass::text LIKE 'order%' AND contype IN ('p', 'f')")
			.lines()).containsExactlyInAnyOrder("PRIMARY KEY (firn_id)", "PRIMARY KEY (id)",
					"FOREIGN KEY (order_firn_id) REFERENCES orders(firn_id) ON DELETE CASCADE");
		assertThat(this.shop.psql("INSERT INTO orders (ref) VALUES (0) RETURNING firn_id > 0")).isEqualTo("t");
	}

	private long count(String from) {
		return Long.parseLong(this.shop.psql("SELECT count(*) FROM " + from));
	}

}
