package dev.firn.id.migration;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;

import dev.firn.id.servers.PostgresServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * The manual's recipe for new keys, against writers and rows that are awkward but legal.
 */
class AwkwardWritersIT {

	private static final String FOREIGN_KEY = ", FOREIGN KEY (order_id) REFERENCES orders ";

	@TempDir
	static Path classes;

	private static PostgresServer postgres;

	private Shop shop;

	private Operator operator;

	@BeforeAll
	static void startServer() {
		PostgresServer.assumeInstalled();
		postgres = PostgresServer.start("fsync=off");
		postgres.psql("postgres", "CREATE ROLE writer; ALTER ROLE firn SET search_path = public, shop, billing");
	}

	@AfterAll
	static void stopServer() {
		if (postgres != null) {
			postgres.close();
		}
	}

	@BeforeEach
	void openShop() throws Exception {
		this.shop = new Shop(postgres);
		this.operator = new Operator(this.shop,
				new Recipe(Recipe.blocksByHeading().get("PostgreSQL, while the application writes")), classes);
	}

	@AfterEach
	void closeShop() {
		this.shop.close();
	}

	/** A hundred orders with a line each, in two schemas. */
	private void createTables(String key, String reference) {
		this.shop
			.psql("""
					CREATE SCHEMA shop;
					CREATE SCHEMA billing;
					CREATE TABLE shop.orders (id %s PRIMARY KEY, ref int NOT NULL, created_at timestamptz NOT NULL DEFAULT now());
					CREATE TABLE billing.order_lines (id serial, ref int, quantity int, order_id %s);
					INSERT INTO orders (ref, created_at) SELECT n, now() - n * interval '1 day' FROM generate_series(1, 100) n;
					INSERT INTO order_lines (order_id, ref) SELECT id, ref FROM orders ORDER BY ref;
					GRANT USAGE ON SCHEMA shop, billing TO writer;
					GRANT ALL ON ALL TABLES IN SCHEMA shop, billing TO writer;
					GRANT ALL ON ALL SEQUENCES IN SCHEMA shop, billing TO writer"""
				.formatted(key.equals("uuid") ? "uuid DEFAULT gen_random_uuid()" : key, reference));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			uuid   | uuid          | ON UPDATE CASCADE ON DELETE SET NULL
			uuid   | uuid NOT NULL | DEFERRABLE INITIALLY DEFERRED
			serial | int           | DEFERRABLE INITIALLY DEFERRED
			serial | int NOT NULL  | ON UPDATE CASCADE ON DELETE CASCADE
			""")
	void everyLineKeepsItsOrderAndTheKeyItsRules(String key, String column, String rules) throws Exception {
		createTables(key, column + FOREIGN_KEY + rules);
		boolean nullable = !column.endsWith("NOT NULL");
		AwkwardWriter writer = new AwkwardWriter(this.shop, key.equals("uuid"), nullable, rules.contains("DEFERRED"));
		for (int block : new int[] { 1, Operator.JOB, 4, 5, 6 }) {
			if (block == Operator.JOB) {
				this.operator.run(block);
				writer.write("id");
				continue;
			}
			for (String part : this.operator.parts(block)) {
				this.operator.execute(part);
				if (!part.startsWith("CREATE INDEX")) {
					writer.write("id");
				}
			}
		}
		writer.write("firn_id");
		assertEveryLineLeadsToItsOrder("id");
		writer.write("id");
		List<String> oldKeys = List.of();
		for (String part : this.operator.parts(Operator.DROP)) {
			writer.write("firn_id");
			oldKeys = this.shop.psql("SELECT id, firn_id FROM orders").lines().toList();
			this.operator.execute(part);
		}
		assertThat(oldKeys).isSubsetOf(Set.copyOf(this.shop.psql("SELECT * FROM orders_old_keys").lines().toList()));
		writer.write("firn_id");
		assertEveryLineLeadsToItsOrder("firn_id");
		assertThat(hasOldColumns()).isFalse();
		assertThat(this.shop
			.psql("SELECT pg_get_constraintdef(oid) FROM pg_constraint "
					+ "WHERE conrelid = 'order_lines'::regclass UNION ALL SELECT attnotnull::text FROM pg_attribute "
					+ "WHERE attrelid = 'order_lines'::regclass AND attname = 'order_firn_id'")
			.lines()).containsExactly("FOREIGN KEY (order_firn_id) REFERENCES orders(firn_id) " + rules,
					Boolean.toString(!nullable));
	}

	@Test
	void anOrderWhoseTimeNoIdCanCarryIsNamedBeforeANumberIsSpent() throws Exception {
		createTables("serial", "int" + FOREIGN_KEY);
		this.shop.psql("UPDATE orders SET created_at = now() + interval '1 day' WHERE id = 41;"
				+ "UPDATE orders SET created_at = '1999-01-01' WHERE id = 42");
		this.operator.run(1);
		String numbers = this.shop.psql("SELECT count(*) FROM firn_node");
		assertThatIllegalStateException().isThrownBy(() -> this.operator.run(Operator.JOB))
			.withMessageContainingAll("41 at 20", "42 at 1999");
		assertThat(this.shop.psql("SELECT count(*) FROM firn_node")).isEqualTo(numbers);
		this.shop.psql("UPDATE orders SET firn_id = firn_next_id() WHERE id IN (41, 42)");
		this.operator.run(Operator.JOB, 4, 5, 6, Operator.DROP);
		assertEveryLineLeadsToItsOrder("firn_id");
	}

	@Test
	void aLineWithNoOrderIsNamedAndATableWithNoForeignKeyGetsNone() throws Exception {
		createTables("serial", "int");
		this.shop
			.psql("INSERT INTO order_lines (order_id) VALUES (4711); ALTER DATABASE %s SET statement_timeout = '1min'"
				.formatted(this.shop.psql("SELECT current_database()")));
		this.operator.run(1, Operator.JOB, 4);
		for (int block : new int[] { 5, 6, Operator.DROP }) {
			assertThatException().isThrownBy(() -> this.operator.run(block)).withMessageContaining("(4711,)");
		}
		this.shop.psql("UPDATE order_lines SET order_id = NULL WHERE ctid IN (SELECT place FROM order_lines_unpaired)");
		this.operator.run(5, 6, Operator.DROP);
		assertEveryLineLeadsToItsOrder("firn_id");
		this.shop.psql("DELETE FROM orders");
	}

	@Test
	void aTransactionThatBeganBeforeTheBackfillMayCommitAfterIt() throws Exception {
		createTables("serial", "int" + FOREIGN_KEY);
		this.operator.run(1);
		try (Connection db = this.shop.database.getConnection(); Statement sql = db.createStatement()) {
			sql.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; INSERT INTO order_lines (order_id, ref) VALUES (7, 7)");
			this.operator.run(Operator.JOB);
			sql.execute("COMMIT");
		}
		this.operator.run(4, 5, 6, Operator.DROP);
		assertEveryLineLeadsToItsOrder("firn_id");
	}

	@Test
	void nothingIsDroppedWhileAnyCopyIsIncomplete() throws Exception {
		createTables("serial", "int" + FOREIGN_KEY);
		this.operator.run(1, Operator.JOB, 4, 5, 6);
		for (String value : List.of("NULL", "(SELECT firn_id FROM orders WHERE id = 8)")) {
			this.shop.psql(
					"BEGIN; ALTER TABLE order_lines DROP CONSTRAINT IF EXISTS order_lines_filled, DISABLE TRIGGER USER;"
							+ "UPDATE order_lines SET order_firn_id = " + value + " WHERE ref = 7; COMMIT;"
							+ "ALTER TABLE order_lines ENABLE TRIGGER USER");
			assertTheLastStepRefuses("(7,");
			this.operator.run(5);
		}
		this.shop.psql("DELETE FROM orders_old_keys WHERE id = 9");
		assertTheLastStepRefuses("orders_old_keys: 9");
		this.shop.psql("INSERT INTO orders_old_keys SELECT id, firn_id FROM orders WHERE id = 9");
		this.operator.run(Operator.DROP);
		assertEveryLineLeadsToItsOrder("firn_id");
		assertThat(
				this.shop.psql("SELECT count(*) FROM orders JOIN orders_old_keys k USING (firn_id) WHERE k.id = ref"))
			.isEqualTo("100");
	}

	@Test
	void aRuleOnAnOldColumnIsNotDroppedUntilTheNewOneHasItsLike() throws Exception {
		createTables("serial",
				"int" + FOREIGN_KEY + ", PRIMARY KEY (order_id, id), CONSTRAINT known CHECK (order_id > 0)");
		this.operator.run(1, Operator.JOB, 4, 5, 6);
		assertTheLastStepRefuses("order_lines_pkey", "known");
		this.shop.psql("CREATE UNIQUE INDEX line_key ON order_lines (order_firn_id, id);"
				+ "ALTER TABLE order_lines ADD CHECK (order_firn_id > 0)");
		this.operator.run(Operator.DROP);
		this.shop.psql("ALTER TABLE order_lines ADD PRIMARY KEY USING INDEX line_key");
		assertEveryLineLeadsToItsOrder("firn_id");
	}

	/** Goes on after an error, as psql does by default. */
	private void assertTheLastStepRefuses(String... words) {
		List<Throwable> errors = this.operator.parts(Operator.DROP)
			.stream()
			.map((part) -> catchThrowable(() -> this.operator.execute(part)))
			.filter(SQLException.class::isInstance)
			.toList();
		assertThat(hasOldColumns()).as("the old columns are there").isTrue();
		assertThat(errors).anySatisfy((error) -> assertThat(error).hasMessageContainingAll(words));
	}

	private boolean hasOldColumns() {
		return this.shop
			.psql("SELECT count(*) FROM information_schema.columns "
					+ "WHERE (table_name, column_name) IN (('orders', 'id'), ('order_lines', 'order_id'))")
			.equals("2");
	}

	private void assertEveryLineLeadsToItsOrder(String key) {
		assertThat(this.shop.psql("SELECT count(*) >= 100, count(*) FILTER (WHERE l.ref IS DISTINCT FROM o.ref) "
				+ "FROM order_lines l LEFT JOIN orders o ON o.%s = l.order_%1$s".formatted(key)))
			.as("whether the lines are there, and how many have lost their order")
			.isEqualTo("t|0");
	}

}
