package dev.firn.id.benchmarks.drill;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

import javax.sql.DataSource;

import dev.firn.id.series.DocumentNumbers;
import dev.firn.id.series.SeriesException;
import dev.firn.id.series.SeriesSettings;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * A process of {@link SeriesDrill}. Half of its threads number invoices with Firn, and
 * half do the same work with max + 1, until its input ends.
 */
final class InvoiceNode {

	private static final ZoneId ZONE = ZoneId.of("Europe/Berlin");

	private static final Instant MIDNIGHT = Instant.parse("2026-12-31T23:00:00Z");

	private static final int TENANTS = 200;

	private final DataSource database;

	private final DocumentNumbers numbers;

	private final Path newYear;

	private InvoiceNode(DataSource database, Path newYear) {
		this.database = database;
		this.newYear = newYear;
		this.numbers = DocumentNumbers.builder()
			.series(new SeriesSettings("invoices", "INV-{yyyy}-{n:6}", ZONE))
			.clock(this::now)
			.build();
	}

	/** Takes the database's URL, and a file that appears when the year changes. */
	public static void main(String[] args) throws IOException {
		PGSimpleDataSource database = new PGSimpleDataSource();
		database.setUrl(args[0]);
		InvoiceNode node = new InvoiceNode(database, Path.of(args[1]));
		node.numbers.prepare(database, true);
		for (int i = 0; i < 3; i++) {
			node.start(SeriesDrill.FIRN, node::fromFirn);
			node.start(SeriesDrill.CONTROL, node::maxPlusOne);
		}
		System.in.readAllBytes();
	}

	private Instant now() {
		return Files.exists(this.newYear) ? MIDNIGHT : MIDNIGHT.minusMillis(1);
	}

	private List<String> fromFirn(Connection connection, String tenant, int amount) {
		return this.numbers.series("invoices").in(tenant).using(connection).next(amount);
	}

	private List<String> maxPlusOne(Connection connection, String tenant, int amount) throws SQLException {
		String prefix = "INV-" + now().atZone(ZONE).getYear() + "-";
		try (PreparedStatement max = connection.prepareStatement("SELECT substr(max(number), 10)::int FROM "
				+ SeriesDrill.CONTROL + " WHERE tenant = ? AND number LIKE ?")) {
			max.setString(1, tenant);
			max.setString(2, prefix + "%");
			try (ResultSet row = max.executeQuery()) {
				row.next();
				List<String> next = new ArrayList<>();
				while (next.size() < amount) {
					next.add(prefix + "%06d".formatted(row.getInt(1) + next.size() + 1));
				}
				return next;
			}
		}
	}

	private void start(String table, Source source) {
		Thread writer = new Thread(() -> {
			while (true) {
				try (Connection connection = this.database.getConnection()) {
					connection.setAutoCommit(false);
					write(connection, table, source);
				}
				catch (SQLException | SeriesException ex) {
					// Only the loss of the database may fail a transaction.
					SQLException cause = (ex instanceof SeriesException series) ? series.sqlException()
							: (SQLException) ex;
					if (!String.valueOf(cause.getSQLState()).matches("08...|57P0.")) {
						throw new IllegalStateException(ex);
					}
					LockSupport.parkNanos(100_000_000);
				}
			}
		});
		writer.setUncaughtExceptionHandler((thread, ex) -> {
			System.err.println(ex);
			Runtime.getRuntime().halt(1);
		});
		writer.setDaemon(true);
		writer.start();
	}

	/** Each row says what its writer has undone since the one before. */
	private void write(Connection connection, String table, Source source) throws SQLException {
		ThreadLocalRandom random = ThreadLocalRandom.current();
		String undone = "";
		while (true) {
			// Three tenants are fought over. The others keep bringing first numbers.
			String tenant = "tenant-" + random.nextInt(random.nextBoolean() ? 3 : TENANTS);
			if (random.nextInt(5) == 0) {
				Savepoint savepoint = connection.setSavepoint();
				insert(connection, table, tenant, source.next(connection, tenant, 2), "");
				connection.rollback(savepoint);
				undone = "savepoint";
			}
			insert(connection, table, tenant, source.next(connection, tenant, random.nextInt(1, 4)), undone);
			// Most kills then find a number taken and not yet committed.
			LockSupport.parkNanos(5_000_000);
			if (random.nextInt(5) == 0) {
				connection.rollback();
				undone = "rollback";
			}
			else {
				connection.commit();
				undone = "";
			}
		}
	}

	private static void insert(Connection connection, String table, String tenant, List<String> numbers, String undone)
			throws SQLException {
		try (PreparedStatement insert = connection.prepareStatement("INSERT INTO " + table + " VALUES (?, ?, ?, ?)")) {
			for (String number : numbers) {
				insert.setString(1, tenant);
				insert.setString(2, number);
				insert.setLong(3, ProcessHandle.current().pid());
				insert.setString(4, undone);
				insert.executeUpdate();
			}
		}
	}

	private interface Source {

		List<String> next(Connection connection, String tenant, int amount) throws SQLException;

	}

}
