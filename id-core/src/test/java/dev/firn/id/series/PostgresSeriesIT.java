package dev.firn.id.series;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.incident.Incident;
import dev.firn.id.jdbc.JdbcLedger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.servers.PostgresServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

class PostgresSeriesIT extends SeriesContract.WithRowLocks {

	private static final SeriesSettings INVOICES = new SeriesSettings("invoices", "INV-{n}", null);

	private PostgresServer server;

	@Override
	String url() {
		PostgresServer.assumeInstalled();
		this.server = PostgresServer.start();
		return this.server.url();
	}

	@Override
	void stopDatabase() {
		this.server.close();
	}

	@Test
	void aReadOnlyConnectionIsRefused() throws SQLException {
		Series series = series("read-only", "{n}");
		try (Connection connection = this.books.begin()) {
			connection.setReadOnly(true);
			assertThatIllegalStateException().isThrownBy(() -> series.using(connection))
				.withMessageContaining("read-only");
		}
	}

	@Test
	void theLatestNumbersAreNotWaitedForWhileTheDatabaseIsFrozen() {
		DocumentNumbers numbers = this.books.start(new SeriesSettings("shown", "{n}", null));
		this.books.next(numbers.series("shown"));
		this.server.freeze();
		try {
			assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> numbers.latest("shown"))
				.withMessage("The database did not answer within 5 s.");
		}
		finally {
			this.server.thaw();
		}
		await().ignoreExceptions().until(() -> numbers.latest("shown").size() == 1);
	}

	@Test
	void aScopeMayBeAUuidOrAnEnum() throws SQLException {
		UUID tenant = UUID.randomUUID();
		this.books.execute("CREATE TYPE kind AS ENUM ('SHOP', 'WEB')",
				"CREATE TABLE slip (doc_no CHAR(9), tenant UUID, kind kind)",
				"INSERT INTO slip VALUES ('7', '" + tenant + "', 'WEB')");
		Series byUuid = series("by-uuid", "{n}");
		byUuid.continues(new NumberColumn("slip", "doc_no", "tenant"));
		Series byEnum = series("by-enum", "{n}");
		byEnum.continues(new NumberColumn("slip", "doc_no", "kind"));
		assertThat(List
			.of(byUuid.in(tenant.toString()), byUuid.in(UUID.randomUUID().toString()), byEnum.in("WEB"),
					byEnum.in("SHOP"))
			.stream()
			.map(this.books::next)).containsExactly("8", "1", "8", "1");
	}

	@Test
	void theManualsQueryListsTheGaps() throws IOException, SQLException {
		Series series = series("invoices", "INV-{n:6}").in("acme");
		this.books.commit((connection) -> series.using(connection).next(4));
		this.books.execute("CREATE TABLE invoice (tenant text, number text)",
				"INSERT INTO invoice VALUES ('acme', 'INV-000001'), ('acme', 'INV-000003'), ('other', 'INV-000002')");
		String query = Files.readString(Path.of("../docs/document-numbers.md")).split("```sql\n", -1)[1].split("```",
				-1)[0];
		assertThat(this.server.psql("postgres", query).lines()).containsExactly("acme|INV-|2", "acme|INV-|4");
	}

	@Test
	void afterARestoreItGoesOnFromItsRowsAndSaysFromWhichNumber(@TempDir Path directory) {
		String database = this.server.createDatabase();
		String dump = directory.resolve("dump.sql").toString();
		try (Books shop = new Books(this.server.url(database))) {
			DocumentNumbers running = shop.start(INVOICES);
			shop.commit((connection) -> running.series("invoices").using(connection).next(5));
			this.server.client("pg_dump", database, "--clean", "-f", dump);
			shop.commit((connection) -> running.series("invoices").using(connection).next(3));
			assertThat(shop.start(INVOICES).incidents().latest()).isEmpty();

			this.server.client("psql", database, "-Xq", "-c", "SELECT pg_sleep(0.3)", "-f", dump);
			assertThat(shop.next(running.series("invoices"))).isEqualTo("INV-6");
			assertThat(running.incidents().latest()).extracting(Incident::kind, Incident::counter, Incident::fromId)
				.containsExactly(tuple(Incident.Kind.STORE_COPIED, "invoices", 6L));
			assertThat(
					this.server.psql(database, "SELECT resumed_from FROM firn_series WHERE series_name = 'invoices'"))
				.isEqualTo("6");

			// This time no node runs, and the documents are newer than Firn's table.
			this.server.client("psql", database, "-Xq", "-f", dump, "-c",
					"CREATE TABLE public.invoice AS SELECT 'INV-7' no");
			DocumentNumbers started = shop.start(INVOICES);
			started.series("invoices").continues(new NumberColumn("invoice", "no", null));
			assertThat(started.incidents().latest()).extracting(Incident::fromId).containsExactly(6L);
			assertThat(shop.next(started.series("invoices"))).isEqualTo("INV-8");
		}
	}

	@Test
	void aSwitchoverIsAnIncidentOnlyWhereNoLedgerVouchesForIt() throws InterruptedException {
		try (PostgresServer primary = PostgresServer.start()) {
			String alone = primary.createDatabase();
			try (PostgresServer standby = primary.startStandby();
					Books beside = new Books(failingOver(primary, standby, "postgres"));
					Books without = new Books(failingOver(primary, standby, alone));
					SnowflakeGenerator generator = SnowflakeGenerator.builder()
						.ledger(new JdbcLedger(beside.pool()))
						.start()) {
				beside.next(beside.start(INVOICES).series("invoices"));
				without.next(without.start(INVOICES).series("invoices"));
				standby.takeOverFrom(primary);
				beside.pool().getHikariPoolMXBean().softEvictConnections();
				without.pool().getHikariPoolMXBean().softEvictConnections();

				assertThat(without.start(INVOICES).incidents().latest()).extracting(Incident::fromId)
					.containsExactly(2L);
				DocumentNumbers vouched = beside.start(INVOICES);
				String seal = "SELECT changes FROM firn_series WHERE count_key = 'seal'";
				String before = standby.psql("postgres", seal);
				int last = 1;
				do {
					Thread.sleep(500);
					assertThat(beside.next(vouched.series("invoices"))).isEqualTo("INV-" + ++last);
				}
				while (standby.psql("postgres", seal).equals(before) && last < 120);
				assertThat(vouched.incidents().latest()).isEmpty();
				assertThat(generator.incidents().latest()).isEmpty();
			}
		}
	}

	private static String failingOver(PostgresServer primary, PostgresServer standby, String database) {
		return "jdbc:postgresql://127.0.0.1:" + primary.port() + ",127.0.0.1:" + standby.port() + "/" + database;
	}

}
