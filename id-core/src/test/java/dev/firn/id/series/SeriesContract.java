package dev.firn.id.series;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

/** What a series does on every database. Each test has a series of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SeriesContract {

	final ExecutorService threads = Executors.newCachedThreadPool();

	Books books;

	abstract String url() throws Exception;

	void stopDatabase() throws Exception {
	}

	@BeforeAll
	void open() throws Exception {
		this.books = new Books(url());
	}

	@AfterAll
	void close() throws Exception {
		this.threads.shutdownNow();
		if (this.books != null) {
			this.books.close();
			stopDatabase();
		}
	}

	Series series(String name, String format, int timeoutSeconds) {
		return this.books
			.start(new SeriesSettings(name, format, ZoneOffset.UTC, SeriesSettings.CALENDAR_YEAR,
					Duration.ofSeconds(timeoutSeconds)))
			.series(name);
	}

	Series series(String name, String format) {
		return series(name, format, 60);
	}

	@Test
	void onlyACommitSpendsANumber() throws SQLException {
		Series series = series("spent", "A{n:2}");
		try (Connection connection = this.books.begin()) {
			Series open = series.using(connection);
			assertThat(open.next(2)).containsExactly("A01", "A02");
			connection.rollback();
			assertThat(open.next()).isEqualTo("A01");
			Savepoint savepoint = connection.setSavepoint();
			assertThat(open.next()).isEqualTo("A02");
			connection.rollback(savepoint);
			connection.commit();
		}
		assertThat(this.books.next(series)).isEqualTo("A02");
	}

	@Test
	void aConnectionWithNoTransactionIsRefusedAndSpendsNothing() throws SQLException {
		Series series = series("refused", "{n}");
		try (Connection connection = this.books.pool().getConnection()) {
			assertThatIllegalStateException().isThrownBy(series.using(connection)::next)
				.withMessageContainingAll("'refused'", "auto-commit");
		}
		assertThatIllegalStateException().isThrownBy(series::next).withMessageContaining("using()");
		assertThat(this.books.next(series)).isEqualTo("1");
	}

	@Test
	void scopesAreComparedExactlyAndStayText() {
		Series series = series("scopes", "{scope}/{n}");
		List<String> scopes = List.of("acme", "ACME", "acme ", "acmé", "a'); DROP TABLE firn_series; --", "%_\\?{n}",
				"😀", "😁", "界".repeat(Series.MAX_SCOPE_LENGTH));
		for (int number = 1; number <= 2; number++) {
			for (String scope : scopes) {
				assertThat(this.books.next(series.in(scope))).isEqualTo(scope + "/" + number);
			}
		}
	}

	@Test
	void continueAfterNeverLowersAndANumberOutgrowsItsWidth() {
		Series series = series("continued", "C-{n:2}");
		this.books.commit((connection) -> {
			series.using(connection).continueAfter(98);
			series.using(connection).continueAfter(5);
			return assertThat(series.using(connection).next(2)).containsExactly("C-99", "C-100");
		});
	}

	@Test
	void aNewCountGoesOnAboveItsOwnNumbersInAColumn() throws SQLException {
		this.books.execute("CREATE TABLE paper (doc_no VARCHAR(30), tenant VARCHAR(20), shop BIGINT)");
		for (String row : List.of("'P_2027-9', 'acme', 1", "'P_2027-0010', 'acme', 1", "'P_2027-70', 'ACME', 2",
				"'p_2027-80', 'acme', 1", "'PX2027-81', 'acme', 1", "'P_2026-90', 'acme', 1",
				"'P_2027-99b', 'acme', 1")) {
			this.books.execute("INSERT INTO paper VALUES (" + row + ")");
		}
		Series byName = series("by-name", "P_{yyyy}-{n}").on(LocalDate.of(2027, 5, 1));
		byName.continues(new NumberColumn("paper", "doc_no", "tenant"));
		byName.continues(new NumberColumn("elsewhere", "doc_no", "tenant"));
		assertThat(List.of("acme", "acme", "ACME", "other").stream().map(byName::in).map(this.books::next))
			.containsExactly("P_2027-11", "P_2027-12", "P_2027-71", "P_2027-1");
		Series byNumber = series("by-number", "P_{yyyy}-{n}").on(LocalDate.of(2027, 5, 1));
		byNumber.continues(new NumberColumn("paper", "doc_no", "shop"));
		assertThat(List.of("1", "2", "x").stream().map(byNumber::in).map(this.books::next)).containsExactly("P_2027-11",
				"P_2027-71", "P_2027-1");
	}

	@Test
	void manyRaceForTheFirstNumberWhileItsHolderRollsBack() throws Exception {
		Series series = series("raced", "{n}");
		List<Future<String>> racers = new ArrayList<>();
		try (Connection first = this.books.begin()) {
			series.using(first).next();
			IntStream.range(0, 6).forEach((i) -> racers.add(this.threads.submit(() -> this.books.next(series))));
			// Any order must pass. This makes the hard one likely.
			Thread.sleep(300);
			first.rollback();
		}
		List<String> numbers = new ArrayList<>();
		for (Future<String> racer : racers) {
			numbers.add(racer.get());
		}
		assertThat(numbers).containsExactlyInAnyOrder("1", "2", "3", "4", "5", "6");
	}

	@Test
	void batchesThatNameScopesInOppositeOrdersDoNotDeadlock() throws Exception {
		DocumentNumbers numbers = this.books.start(new SeriesSettings("crossed", "{scope}-{n}", null));
		List<String> given = Collections.synchronizedList(new ArrayList<>());
		List<Callable<Object>> writers = List.of(List.of("a", "b", "c"), List.of("c", "b", "a"))
			.stream()
			.<Callable<Object>>map((scopes) -> () -> {
				for (int i = 0; i < 15; i++) {
					Batch batch = numbers.batch();
					scopes.forEach((scope) -> batch.add(numbers.series("crossed").in(scope), given::add));
					this.books.commit((connection) -> {
						batch.take(connection);
						return batch;
					});
				}
				return scopes;
			})
			.toList();
		for (Future<Object> writer : this.threads.invokeAll(writers)) {
			writer.get();
		}
		assertThat(given).hasSize(90).doesNotHaveDuplicates().contains("a-30", "b-30", "c-30");
		assertThat(numbers.latest("crossed")).extracting(DocumentNumbers.Latest::number)
			.containsExactlyInAnyOrder("a-30", "b-30", "c-30");
	}

	@Test
	void aRowOfALaterFormatIsRefused() throws SQLException {
		Series series = series("later", "{n}");
		this.books.next(series);
		this.books.execute("UPDATE firn_series SET format_version = 2 WHERE series_name = 'later'");
		assertThatExceptionOfType(SeriesException.class).isThrownBy(() -> this.books.next(series))
			.withMessageContainingAll("format 2", "Upgrade");
	}

	/** The databases that can end a wait for a lock, which HSQLDB cannot. */
	abstract static class WithTimeouts extends SeriesContract {

		/** InnoDB's own limit is 50 s. */
		@Test
		@Timeout(40)
		void aWaitEndsAndNamesTheSeries() throws SQLException {
			Series series = series("held", "{n}", 1);
			try (Connection holder = this.books.begin()) {
				series.using(holder).next();
				assertThatExceptionOfType(SeriesException.class).isThrownBy(() -> this.books.next(series))
					.withMessageContainingAll("'held'", "another transaction")
					.matches(SeriesException::isConflict);
				holder.commit();
			}
			assertThat(this.books.next(series)).isEqualTo("2");
		}

	}

	/** The databases that lock rows, and not the whole table or file. */
	abstract static class WithRowLocks extends WithTimeouts {

		@Test
		void scopesDoNotWaitForEachOther() throws SQLException {
			Series series = series("apart", "{n}");
			try (Connection holder = this.books.begin()) {
				series.in("slow").using(holder).next();
				for (String scope : List.of("a", "b", "c", "d", "e", "f")) {
					assertThat(List.of(this.books.next(series.in(scope)), this.books.next(series.in(scope))))
						.containsExactly("1", "2");
				}
				holder.rollback();
			}
		}

	}

}
