package dev.firn.id.series;

import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

class SeriesTextTests {

	private final Books books = new Books("jdbc:h2:mem:" + UUID.randomUUID());

	private final TimeZone jvmZone = TimeZone.getDefault();

	@AfterEach
	void close() {
		this.books.close();
		TimeZone.setDefault(this.jvmZone);
	}

	@ParameterizedTest
	@CsvSource(textBlock = """
			INV-{yyyy}-{n:6},     Europe/Berlin,     01-01, 2026-12-31T22:59:59.999Z, INV-2026-000001
			INV-{yyyy}-{n:6},     Europe/Berlin,     01-01, 2026-12-31T23:00:00Z,     INV-2027-000001
			{yyyy}-{yy+1}/{n},    Asia/Kolkata,      04-01, 2027-03-31T18:29:59Z,     2026-27/1
			{yyyy}-{yy+1}/{n},    Asia/Kolkata,      04-01, 2027-03-31T18:30:00Z,     2027-28/1
			{n}/{yy}-{yyyy+1},    UTC,               07-01, 2100-06-30T00:00:00Z,     1/99-2100
			{yyyy}{MM}{dd}-{n:2}, Europe/Berlin,     01-01, 2027-03-28T21:59:59Z,     20270328-01
			{yyyy}{MM}{dd}-{n:2}, Europe/Berlin,     01-01, 2027-03-28T22:00:00Z,     20270329-01
			{yyyy}{MM}{dd}-{n:2}, Europe/Berlin,     01-01, 2027-10-31T22:59:59Z,     20271031-01
			{yyyy}{MM}{dd}-{n:2}, America/Sao_Paulo, 01-01, 2018-11-04T03:00:00Z,     20181104-01
			""")
	void theTextFollowsTheSeriesZoneWhateverTheJvms(String format, ZoneId zone, String yearStarts, Instant now,
			String text) {
		Series series = this.books
			.start(DocumentNumbers.builder()
				.clock(InstantSource.fixed(now))
				.series(new SeriesSettings("s", format, zone, MonthDay.parse("--" + yearStarts),
						SeriesSettings.DEFAULT_TIMEOUT)))
			.series("s");
		for (String other : List.of("Pacific/Kiritimati", "Pacific/Pago_Pago")) {
			TimeZone.setDefault(TimeZone.getTimeZone(other));
			assertThat(this.books.next(series.in(other))).isEqualTo(text);
			assertThat(this.books.next(series.in(other + " dated").on(now))).isEqualTo(text);
		}
	}

	@Test
	void aBackDatedDocumentGoesOnWithItsOwnYear() {
		Series series = this.books.start(new SeriesSettings("s", "{yyyy}/{n}", ZoneOffset.UTC)).series("s");
		assertThat(List.of("2026-12-30", "2027-01-02", "2026-12-31", "2027-01-02")
			.stream()
			.map((day) -> this.books.next(series.on(LocalDate.parse(day)))))
			.containsExactly("2026/1", "2027/1", "2026/2", "2027/2");
	}

	@Test
	void anotherSpellingOfTheNameOrWidthOfTheNumberKeepsTheCount() {
		this.books.next(this.books.start(new SeriesSettings("credit-notes", "C{n}", null)).series("creditNotes"));
		assertThat(this.books
			.next(this.books.start(new SeriesSettings("CREDITNOTES", "C{n:3}", null)).series("credit_notes")))
			.isEqualTo("C002");
	}

	@Test
	void aPresetNumberRaisesTheCountOfItsOwnText() {
		DocumentNumbers numbers = this.books.start(new SeriesSettings("s", "{scope}.{n}{yy}", ZoneOffset.UTC));
		Series series = numbers.series("s").in("a*").on(LocalDate.of(2027, 1, 1));
		List<String> given = new ArrayList<>();
		Batch batch = numbers.batch();
		batch.add(series, given::add);
		List.of("a*.4127", "a*.926", "aa.9927", "old 1").forEach((preset) -> batch.keep(series, preset));
		this.books.commit((connection) -> {
			batch.take(connection);
			return given.add(series.on(LocalDate.of(2026, 1, 1)).using(connection).next());
		});
		assertThat(given).containsExactly("a*.4227", "a*.1026");
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			INV-{yyyy}          | exactly one {n}
			{n}-{n:2}           | exactly one {n}
			{MM}-{n}            | a month and no year
			{yyyy}{dd}-{n}      | a day and no month
			{scope}{n:4}        | directly beside
			{n}{scope}          | directly beside
			{YYYY}-{n}          | {YYYY}, which is no field
			{n:0}               | {n:0}, which is no field
			{n:19}              | {n:19}, which is no field
			INV-{n              | {, which is no field
			{scope}-{scope}-{n} | twice
			""")
	void aFormatThatCouldBeMisreadIsRefused(String format, String problem) {
		assertThatIllegalArgumentException().isThrownBy(() -> new SeriesSettings("s", format, ZoneOffset.UTC))
			.withMessageContainingAll(format, problem);
	}

	@ParameterizedTest
	@NullSource
	@ValueSource(strings = { "", " ", "a\nb", "a\0", "\ud83d" })
	void aScopeThatADatabaseWouldChangeIsRefused(String scope) {
		Series series = DocumentNumbers.builder().series(new SeriesSettings("s", "{n}", null)).build().series("s");
		assertThatIllegalArgumentException().isThrownBy(() -> series.in(scope)).withMessageContaining("1 to 100");
		assertThatIllegalArgumentException().isThrownBy(() -> series.in("x".repeat(101)));
	}

}
