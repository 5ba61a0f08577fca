package dev.firn.id.autoconfigure;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

import dev.firn.id.IdLayout;
import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.node.HostAddress;
import dev.firn.id.autoconfigure.node.HostOrdinal;
import dev.firn.id.autoconfigure.node.ZoneRanges;
import dev.firn.id.autoconfigure.properties.Epochs;
import dev.firn.id.autoconfigure.properties.KnownKeys;
import dev.firn.id.autoconfigure.properties.NearestKey;
import dev.firn.id.autoconfigure.properties.PropertyText;
import dev.firn.id.internal.text.InvalidSettingException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.NumericChars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.convert.DurationStyle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

class ParserTests {

	private static final long Y1980 = 315_532_800_000L;

	private static final long Y2100 = 4_102_444_800_000L;

	@Property(seed = "1", tries = 300)
	void epochIsTheSameInMillisecondsAndAtAnyOffset(@ForAll @LongRange(min = Y1980, max = Y2100) long millis,
			@ForAll @IntRange(min = -48, max = 56) int quarterHours) {
		Instant instant = Instant.ofEpochMilli(millis);
		String local = DateTimeFormatter.ISO_OFFSET_DATE_TIME
			.format(instant.atOffset(ZoneOffset.ofTotalSeconds(quarterHours * 900)));
		assertThat(
				Stream.of(Long.toString(millis), instant.toString(), local, local.replace('T', ' ')).map(Epochs::parse))
			.containsOnly(instant);
	}

	@Property(seed = "2", tries = 300)
	void epochInAnotherUnitOrWithoutSeparatorsIsNeverAccepted(
			@ForAll @LongRange(min = Y1980, max = Y2100) long millis) {
		Stream<String> dates = Stream
			.of("yyyyMMdd", "ddMMyyyy", "MMddyyyy", "yyyyMMddHHmm", "ddMMyyyyHHmm", "yyyyMMddHHmmss", "dd/MM/yy",
					"yy-MM-dd")
			.map((pattern) -> DateTimeFormatter.ofPattern(pattern)
				.format(Instant.ofEpochMilli(millis).atOffset(ZoneOffset.UTC)));
		Stream.concat(dates, Stream.of(millis / 1000 + "", millis + "000", millis + "000000"))
			.forEach((text) -> assertThatThrownBy(() -> Epochs.parse(text), text)
				.isInstanceOf(InvalidSettingException.class));
	}

	@ParameterizedTest
	@ValueSource(strings = { "4 Mar 2024", "4 march 2024", "04-MAR-2024", "Mar 4, 2024", "Mar. 4 2024",
			"March 4th, 2024", "4th of March 2024", "4. March 2024", "2024-Mar-04", "2024.03.04",
			"Monday, 4 March 2024", "Mon, 04 Mar 2024 00:00:00 GMT", "Mon Mar  4 00:00:00 UTC 2024",
			"4 Mar 2024 1:00 +0100", "Mar 4, 2024, 12:00 AM", "March 3, 2024 at 7:00pm -05:00" })
	void dateWithOneMeaningIsRead(String text) {
		assertThat(Epochs.parse(text)).isEqualTo("2024-03-04T00:00:00Z");
	}

	@Property(seed = "9", tries = 300)
	void dateInDigitsWithTheYearLastIsReadOnlyIfItHasOneMeaning(@ForAll @IntRange(max = 365) int days) {
		LocalDate date = LocalDate.of(2024, 1, 1).plusDays(days);
		Stream.of("dd/MM/yyyy", "M/d/yyyy", "dd.MM.yyyy", "MM-dd-yyyy")
			.map((pattern) -> DateTimeFormatter.ofPattern(pattern).format(date))
			.forEach((text) -> {
				if (date.getDayOfMonth() > 12 || date.getDayOfMonth() == date.getMonthValue()) {
					assertThat(Epochs.parse(text)).isEqualTo(date.atStartOfDay().toInstant(ZoneOffset.UTC));
				}
				else {
					assertThatThrownBy(() -> Epochs.parse(text)).hasMessageContaining("is ambiguous");
				}
			});
	}

	@ParameterizedTest
	@CsvSource({ "4 Mar 24, is ambiguous", "24-03-04, is ambiguous", "Tue 4 Mar 2024, is a Monday",
			"31 Sept 2024, not a time that exists", "13/13/2024, not a time that exists",
			"4 Mar 2024 13:00 AM, not a time that exists", "March 2024, is not a date", "4 Ma 2024, is not a date",
			"Mar Apr 2024, is not a date", "4 Mar 2024 00:00 CET, is not a date",
			"2024-03-04 00:00 +1, is not a date" })
	void dateWithoutOneMeaningIsRefused(String text, String cause) {
		assertThatThrownBy(() -> Epochs.parse(text)).hasMessageContainingAll(text, cause);
	}

	@Property(seed = "3", tries = 500)
	void damagedValueIsReadOrRefusedButNeverCrashesAParser(@ForAll @IntRange(max = 30) int at,
			@ForAll @IntRange(max = 3) int removed,
			@ForAll @NumericChars @Chars({ '-', '/', ':', '.', ' ', '+', 'T', 'f' }) @StringLength(
					max = 12) String inserted) {
		Map<String, Consumer<String>> parsers = Map.of("2025-01-01T00:00:00.000+01:00", Epochs::parse, "0-340",
				(text) -> ZoneRanges.parse(Map.of("a", text), IdLayout.DEFAULT), "10.0.4.0/22",
				(text) -> HostAddress.number(text, List.of(), IdLayout.DEFAULT), "orders-12",
				(text) -> HostOrdinal.number(text, 0, 1023));
		parsers.forEach((clean, parser) -> {
			int start = Math.min(at, clean.length());
			String text = new StringBuilder(clean).replace(start, start + removed, inserted).toString();
			assertThat(catchThrowable(() -> parser.accept(text))).as(text)
				.matches((failure) -> failure == null || failure instanceof StartRefusedException
						|| failure instanceof InvalidSettingException);
		});
	}

	@Property(seed = "4", tries = 300)
	void zonesAreAcceptedExactlyWhenTheyShareNoNumber(@ForAll @IntRange(max = 20) int a,
			@ForAll @IntRange(max = 9) int aMore, @ForAll @IntRange(max = 20) int b,
			@ForAll @IntRange(max = 9) int bMore) {
		Throwable failure = catchThrowable(() -> ZoneRanges
			.parse(Map.of("a", a + "-" + (a + aMore), "b", b + "-" + (b + bMore)), IdLayout.DEFAULT));
		assertThat(failure instanceof StartRefusedException)
			.isEqualTo(Math.max(a, b) <= Math.min(a + aMore, b + bMore));
	}

	@Property(seed = "5", tries = 300)
	void addressGivesItsHostBits(@ForAll int address, @ForAll @IntRange(max = 10) int hostBits)
			throws UnknownHostException {
		InetAddress v4 = InetAddress.getByAddress(ByteBuffer.allocate(4).putInt(address).array());
		InetAddress v6 = InetAddress.getByAddress(ByteBuffer.allocate(16).put((byte) 0xfd).putInt(12, address).array());
		List<InetAddress> own = List.of(v4, v6,
				InetAddress.getByAddress(ByteBuffer.allocate(4).putInt(address ^ (1 << hostBits)).array()));
		assertThat(Stream.of(v4.getHostAddress() + "/" + (32 - hostBits), v6.getHostAddress() + "/" + (128 - hostBits))
			.map((network) -> HostAddress.number(network, own, IdLayout.DEFAULT)))
			.containsOnly(address & ((1 << hostBits) - 1));
	}

	@Property(seed = "6", tries = 300)
	void ordinalIsTheEndOfTheFirstLabel(@ForAll @IntRange(max = 340) int ordinal,
			@ForAll @IntRange(max = 600) int first) {
		assertThat(Stream.of("orders-v2-%d", "web%03d", "orders-%d.orders.zone1")
			.map((name) -> HostOrdinal.number(name.formatted(ordinal), first, first + 340)))
			.containsOnly(first + ordinal);
	}

	@Property(seed = "7", tries = 200)
	void durationInWordsIsTheSameAsInLetters(@ForAll @IntRange(max = 100_000) int amount) {
		Map.of(" ms", Duration.ofMillis(amount), " sec", Duration.ofSeconds(amount), "min", Duration.ofMinutes(amount),
				" Hours", Duration.ofHours(amount), " d", Duration.ofDays(amount))
			.forEach((unit, expected) -> assertThat(DurationStyle.detectAndParse(PropertyText.duration(amount + unit)))
				.isEqualTo(expected));
	}

	@Property(seed = "8", tries = 300)
	void keyWithALetterMissingSuggestsItself(@ForAll @IntRange(max = 1000) int which,
			@ForAll @IntRange(max = 1000) int at) {
		List<String> keys = KnownKeys.NAMES;
		String key = keys.get(which % keys.size());
		String typed = new StringBuilder(key).deleteCharAt(5 + at % (key.length() - 5)).toString();
		// Without its last letter, "zones" is the real key "zone".
		assertThat(NearestKey.to(typed, keys)).isEqualTo(keys.contains(typed) ? typed : key);
	}

	@ParameterizedTest
	@CsvSource({ "orders, does not end in an ordinal", "orders-7d9f8c6b5-x2k47, does not end in an ordinal",
			"3f4a9c2b1d07, does not end in an ordinal", "orders-10, does not fit the node numbers 20-29" })
	void hostNameWithoutAUsableOrdinalIsRefused(String hostName, String cause) {
		assertThatThrownBy(() -> HostOrdinal.number(hostName, 20, 29)).hasMessageContainingAll(hostName, cause);
	}

	@ParameterizedTest
	@CsvSource({ "10.0.0.0/16, Use a network of /22", "10.0.8.0/24, holds 0 of", "10.0.4.0/24, holds 2 of",
			"10.0.4.0, is not a network", "10.0.256.0/24, is not a network", "10.0.4.0/33, is not a network",
			"localhost/24, is not a network", "fd:::1/120, is not a network" })
	void networkThatGivesNoSingleNumberIsRefused(String network, String cause) throws UnknownHostException {
		List<InetAddress> own = List.of(InetAddress.getByAddress(new byte[] { 10, 0, 4, 1 }),
				InetAddress.getByAddress(new byte[] { 10, 0, 4, 2 }));
		assertThatThrownBy(() -> HostAddress.number(network, own, IdLayout.DEFAULT)).hasMessageContainingAll(network,
				cause);
	}

}
