package dev.firn.id.benchmarks.drill;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import dev.firn.id.benchmarks.table.Table;
import dev.firn.id.servers.Child;
import dev.firn.id.servers.PostgresServer;

/**
 * Three processes issue invoices through rollbacks, savepoints, kills, crashes of the
 * database and a change of year. Each tenant's year must then be exactly 1 to n. The
 * tables have no unique constraint, and max + 1 must fail the same check.
 */
public final class SeriesDrill {

	static final String FIRN = "invoice";

	static final String CONTROL = "control";

	private static final Path NEW_YEAR = Path.of("series-new-year");

	private static final Path LOG = Path.of("series-nodes.log");

	private static final String COUNTS = """
			(SELECT tenant, left(number, 9) AS prefix, count(*) AS n, count(DISTINCT number) AS different,
			min(substr(number, 10)::int) AS first, max(substr(number, 10)::int) AS last FROM %s GROUP BY 1, 2) counts""";

	private final List<Child> nodes = new ArrayList<>();

	private final PostgresServer postgres;

	private SeriesDrill(PostgresServer postgres) {
		this.postgres = postgres;
	}

	public static void main(String[] args) throws IOException, InterruptedException {
		int rounds = List.of(args).contains("--brief") ? 2 : 20;
		Files.deleteIfExists(NEW_YEAR);
		Files.deleteIfExists(LOG);
		try (PostgresServer postgres = PostgresServer.start()) {
			SeriesDrill drill = new SeriesDrill(postgres);
			try {
				drill.run(rounds);
			}
			finally {
				drill.nodes.forEach(Child::kill);
			}
			drill.judge(rounds);
		}
	}

	private void run(int rounds) throws IOException, InterruptedException {
		for (String table : List.of(FIRN, CONTROL)) {
			this.postgres.psql("postgres", "CREATE TABLE " + table + " (tenant text, number text, node bigint, "
					+ "undone text); CREATE INDEX ON " + table + " (tenant, number)");
		}
		while (this.nodes.size() < 3) {
			this.nodes.add(startNode());
		}
		awaitInvoices();
		for (int round = 0; round < rounds; round++) {
			this.nodes.remove(0).kill();
			this.nodes.add(startNode());
			awaitInvoices();
			if (round == rounds / 2) {
				Files.createFile(NEW_YEAR);
				awaitInvoices();
			}
			this.postgres.stop();
			this.postgres.startAgain();
			awaitInvoices();
		}
	}

	private Child startNode() {
		List<String> command = Child.java("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx64m", "-cp",
				System.getProperty("java.class.path"), InvoiceNode.class.getName(),
				this.postgres.url() + "?user=" + this.postgres.user(), NEW_YEAR.toString());
		return new Child(
				new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(Redirect.appendTo(LOG.toFile())),
				Map.of(), LOG);
	}

	/** Returns once every node has committed a hundred more. */
	private void awaitInvoices() throws InterruptedException {
		List<Long> before = this.nodes.stream().map(this::invoicesOf).toList();
		for (int i = 0; i < before.size(); i++) {
			Child node = this.nodes.get(i);
			long wanted = before.get(i) + 100;
			Patience.await("invoices from process " + node.pid(), () -> invoicesOf(node) >= wanted);
		}
	}

	private long invoicesOf(Child node) {
		require(node.process().isAlive(), "A node has failed. See " + LOG.toAbsolutePath() + ".");
		return count(FIRN + " WHERE node = " + node.pid());
	}

	private void judge(int rounds) {
		Table table = new Table("Numbered by", "Invoices", "Counts", "After a rollback", "After a savepoint",
				"Counts that are not 1 to n");
		for (String name : List.of(FIRN, CONTROL)) {
			table.row(name.equals(FIRN) ? "Firn" : "max + 1", count(name), count(COUNTS.formatted(name)),
					count(name + " WHERE undone = 'rollback'"), count(name + " WHERE undone = 'savepoint'"),
					broken(name));
		}
		System.out.println("Three nodes, " + rounds + " kills, " + rounds + " crashes of the database.\n\n" + table);
		for (String condition : List.of("undone = 'rollback'", "undone = 'savepoint'", "number LIKE 'INV-2026-%'",
				"number LIKE 'INV-2027-%'")) {
			require(count(FIRN + " WHERE " + condition) > 0, "The drill has no invoice with " + condition + ".");
		}
		require(broken(FIRN) == 0, "Firn's numbers have a gap or a duplicate.");
		require(count(COUNTS.formatted(FIRN)
				+ " FULL JOIN (SELECT * FROM firn_series WHERE series_name = 'invoices') s "
				+ "ON scope_text = tenant AND text_before = prefix WHERE last IS DISTINCT FROM last_number") == 0,
				"A count has spent a number that no invoice has.");
		require(broken(CONTROL) > 0, "max + 1 passed, so the drill proves nothing.");
	}

	private long broken(String table) {
		return count(COUNTS.formatted(table) + " WHERE NOT (first = 1 AND last = n AND different = n)");
	}

	private long count(String from) {
		return Long.parseLong(this.postgres.psql("postgres", "SELECT count(*) FROM " + from));
	}

	private static void require(boolean condition, String problem) {
		if (!condition) {
			throw new IllegalStateException(problem);
		}
	}

}
