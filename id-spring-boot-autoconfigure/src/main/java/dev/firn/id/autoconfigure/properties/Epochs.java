package dev.firn.id.autoconfigure.properties;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import dev.firn.id.internal.text.InvalidSettingException;
import dev.firn.id.internal.text.Setting;
import dev.firn.id.internal.text.Text;

/**
 * Reads {@code firn.layout.epoch}. An epoch cannot be changed later, so whatever has two
 * readings is refused.
 */
public final class Epochs {

	/** It may stand before the year, as the date command prints it. */
	private static final Pattern TIME = Pattern
		.compile("(?:(?<=\\d)T| )(?<hour>\\d\\d?)(?<rest>:[\\d:.]++) *+(?<half>[AP]M)? *+"
				+ "(?:Z|UTC|GMT|(?<offset>[+-]\\d\\d(?::?\\d\\d)?))?", Pattern.CASE_INSENSITIVE);

	/**
	 * 1980 in milliseconds. Below it lie Unix seconds, dates without separators, and what
	 * YAML makes of a leading zero.
	 */
	private static final long MIN_MILLIS = 315_532_800_000L;

	private static final String SPELLINGS = "Write it as 2025-01-01, as 2025-01-01T00:00:00Z, "
			+ "or in milliseconds as 1735689600000.";

	private Epochs() {
	}

	public static Instant parse(String text) {
		if (text.matches("\\d{1,18}")) {
			return fromNumber(text);
		}
		Matcher time = TIME.matcher(text);
		try {
			if (!time.find()) {
				return date(text, text).atStartOfDay().toInstant(ZoneOffset.UTC);
			}
			String offset = time.group("offset");
			return date(text, text.substring(0, time.start()) + " " + text.substring(time.end()))
				.atTime(timeOfDay(time))
				.toInstant((offset != null) ? ZoneOffset.of(offset) : ZoneOffset.UTC);
		}
		catch (DateTimeException ex) {
			throw refusal(text, "is not a time that exists: " + ex.getMessage() + ".", SPELLINGS);
		}
	}

	private static LocalDate date(String text, String date) {
		List<LocalDate> readings = Dates.readings(date);
		if (readings.size() == 1) {
			return readings.get(0);
		}
		throw refusal(text, readings.isEmpty() ? "is not a date, an instant or a whole number of milliseconds."
				: "is ambiguous: it could be " + readings.get(0) + " or " + readings.get(1) + ".", SPELLINGS);
	}

	private static LocalTime timeOfDay(Matcher time) {
		int hour = Integer.parseInt(time.group("hour"));
		String half = time.group("half");
		if (half != null) {
			hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12
					+ (half.equalsIgnoreCase("PM") ? 12 : 0);
		}
		return LocalTime.parse("00" + time.group("rest")).withHour(hour);
	}

	private static Instant fromNumber(String text) {
		long number = Long.parseLong(text);
		if (number == 0 || (number >= MIN_MILLIS && text.length() <= 13)) {
			return Instant.ofEpochMilli(number);
		}
		if (text.matches("(19|20)\\d\\d(0[1-9]|1[0-2])[0-3]\\d(\\d{4}|\\d{6})?")) {
			String date = text.substring(0, 4) + "-" + text.substring(4, 6) + "-" + text.substring(6, 8);
			throw refusal(text, "looks like a date, but a number is read as milliseconds.",
					"Write it as " + date + ", or with a time as " + date + "T00:00:00Z.");
		}
		if (text.length() == 9 || text.length() == 10) {
			throw refusal(text, "looks like seconds, but a number is read as milliseconds.",
					"Write it as " + Instant.ofEpochSecond(number) + ", or as " + number + "000.");
		}
		throw refusal(text,
				"is unlikely to be meant as milliseconds, which would make it " + Instant.ofEpochMilli(number) + ".",
				SPELLINGS);
	}

	private static InvalidSettingException refusal(String text, String problem, String remedy) {
		return new InvalidSettingException(Setting.EPOCH, "'" + Text.brief(text) + "' " + problem, remedy);
	}

}
