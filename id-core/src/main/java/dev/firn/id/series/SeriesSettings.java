package dev.firn.id.series;

import java.time.Duration;
import java.time.MonthDay;
import java.time.ZoneId;
import java.util.Locale;

import dev.firn.id.internal.text.InvalidSettingException;
import dev.firn.id.internal.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * One series.
 *
 * @param name up to 64 letters, digits, hyphens and underscores. Only its letters and
 * digits tell it from another, whatever their case.
 * @param format such as <code>INV-{yyyy}-{n:6}</code>
 * @param timeZone where a day begins and ends. Required when the format has a date.
 * @param yearStarts the first day of the year that the format shows
 * @param timeout how long a caller waits for another transaction, from a second to an
 * hour
 */
public record SeriesSettings(String name, String format, @Nullable ZoneId timeZone, MonthDay yearStarts,
		Duration timeout) {

	public static final MonthDay CALENDAR_YEAR = MonthDay.of(1, 1);

	public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);

	public SeriesSettings {
		if (!name.matches("[A-Za-z0-9][A-Za-z0-9_-]{0,63}")) {
			throw new InvalidSettingException("name", "'" + Text.brief(name) + "' is not a series' name.",
					"Use up to 64 letters, digits, hyphens and underscores, with a letter or a digit first.");
		}
		boolean dated = new SeriesFormat(format).hasDate();
		if (dated && timeZone == null) {
			throw new InvalidSettingException("timeZone", "is not set, and the format has a date.",
					"Name the zone in which your days begin, such as Europe/Berlin or UTC.");
		}
		if (!dated && !yearStarts.equals(CALENDAR_YEAR)) {
			throw new InvalidSettingException("yearStarts", "has no effect, since the format has no year.",
					"Add {yyyy} to the format, so that the count starts again each year.");
		}
		if (yearStarts.equals(MonthDay.of(2, 29))) {
			throw new InvalidSettingException("yearStarts", "most years have no 29 February.", "Use 03-01.");
		}
		if (timeout.compareTo(Duration.ofSeconds(1)) < 0 || timeout.compareTo(Duration.ofHours(1)) > 0) {
			throw new InvalidSettingException("timeout", timeout + " is out of range.", "Use from 1s to 1h.");
		}
	}

	/** A series of calendar years, with the default time-out. */
	public SeriesSettings(String name, String format, @Nullable ZoneId timeZone) {
		this(name, format, timeZone, CALENDAR_YEAR, DEFAULT_TIMEOUT);
	}

	/**
	 * An environment variable cannot spell credit-notes, and another spelling must not
	 * start the counts again. A stored format.
	 */
	static String storedName(String name) {
		return name.replace("-", "").replace("_", "").toLowerCase(Locale.ROOT);
	}

}
