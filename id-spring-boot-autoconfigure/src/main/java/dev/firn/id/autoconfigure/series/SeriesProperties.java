package dev.firn.id.autoconfigure.series;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.MonthDay;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.properties.KnownKeys;
import dev.firn.id.autoconfigure.properties.PropertyText;
import dev.firn.id.autoconfigure.properties.Spelling;
import dev.firn.id.internal.text.InvalidSettingException;
import dev.firn.id.internal.text.Text;
import dev.firn.id.series.SeriesSettings;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.core.env.Environment;

/**
 * One series of document numbers.
 *
 * @param format Text of a number, such as INV-{yyyy}-{n:6}. The count starts again
 * whenever the text around {n} changes.
 * @param timeZone Zone in which a day begins, such as Europe/Berlin. Required when the
 * format has a date.
 * @param yearStarts Month and day on which the format's year begins, such as 04-01.
 * @param timeout How long a caller may wait for another transaction's number.
 */
public record SeriesProperties(@Nullable String format, @Nullable String timeZone, @Nullable String yearStarts,
		@Nullable Duration timeout) {

	static final String HEADING = "firn.series";

	private static final List<String> KEYS = List.of("format", "timezone", "yearstarts", "timeout");

	/** Reads every series. A test slice may have none of Firn's other beans to help. */
	static List<SeriesSettings> in(Environment environment) {
		Binder binder = Binder.get(environment);
		Map<String, String> names = new LinkedHashMap<>();
		for (String key : KnownKeys.entriesOf(HEADING, binder)) {
			String name = nameIn(key);
			// A variable has lost the name's case and punctuation, so any file knows
			// better.
			names.merge(PropertyText.uniform(name), name, (one, other) -> one.matches("[a-z0-9]+") ? other : one);
		}
		return names.values().stream().map((name) -> {
			ConfigurationPropertyName prefix = ConfigurationPropertyName.adapt(HEADING + "." + name, '.');
			return binder.bindOrCreate(prefix, Bindable.of(SeriesProperties.class), new Spelling(BindHandler.DEFAULT))
				.settings(name, prefix + ".");
		}).toList();
	}

	/** The general check accepts any key below a map. */
	private static String nameIn(String key) {
		String[] words = key.split("\\.", 2);
		String setting = (words.length > 1) ? PropertyText.uniform(words[1]) : "";
		if (KEYS.contains(setting)) {
			return words[0];
		}
		String typed = HEADING + "." + Text.brief(key);
		if (words.length == 1) {
			throw new StartRefusedException(typed + " has no format.",
					"Set " + typed + ".format, as in INV-{yyyy}-{n:6}.")
				.about(typed);
		}
		throw new StartRefusedException(typed + " is not a Firn property.",
				setting.startsWith("format") ? "In YAML, put a format that starts with { in quotes."
						: "Below " + HEADING
								+ ", use <name>.format, <name>.time-zone, <name>.year-starts or <name>.timeout.")
			.about(typed);
	}

	private SeriesSettings settings(String name, String prefix) {
		try {
			if (this.format == null) {
				throw new InvalidSettingException("format", "is not set.", "Set it, as in INV-{yyyy}-{n:6}.");
			}
			return new SeriesSettings(name, this.format, zone(), firstDay(),
					Objects.requireNonNullElse(this.timeout, SeriesSettings.DEFAULT_TIMEOUT));
		}
		catch (InvalidSettingException ex) {
			String key = ex.setting.equals("name") ? HEADING
					: prefix + ConfigurationPropertyName.adapt(ex.setting.replaceAll("(?=[A-Z])", "-"), '.');
			throw new StartRefusedException(key + ": " + ex.problem, ex.remedy).about(key);
		}
	}

	private @Nullable ZoneId zone() {
		try {
			return (this.timeZone != null) ? ZoneId.of(this.timeZone) : null;
		}
		catch (DateTimeException ex) {
			throw new InvalidSettingException("timeZone",
					"'" + Text.brief(String.valueOf(this.timeZone)) + "' is not a time zone.",
					"Use one such as Europe/Berlin or UTC, with its capitals.");
		}
	}

	private MonthDay firstDay() {
		try {
			return (this.yearStarts != null) ? MonthDay.parse("--" + this.yearStarts) : SeriesSettings.CALENDAR_YEAR;
		}
		catch (DateTimeException ex) {
			throw new InvalidSettingException("yearStarts",
					"'" + Text.brief(String.valueOf(this.yearStarts)) + "' is not a day.",
					"Write the month and then the day, as in 04-01 for 1 April.");
		}
	}

}
