package dev.firn.id.autoconfigure.properties;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what a date may mean, as people write it in digits or in English. */
final class Dates {

	private Dates() {
	}

	/**
	 * Returns no date for other text, one if the meaning is plain, and else two that it
	 * could have.
	 * @throws DateTimeException if the calendar has no such day
	 */
	static List<LocalDate> readings(String text) {
		List<String> words = new ArrayList<>(List
			.of(text.toUpperCase(Locale.ROOT).replaceAll("(?<=\\d)(ST|ND|RD|TH)\\b", "").split("[ ,./-]++", 0)));
		words.removeAll(List.of("OF", "AT"));
		Optional<DayOfWeek> weekday = words.stream().findFirst().flatMap((word) -> named(DayOfWeek.values(), word));
		weekday.ifPresent((day) -> words.remove(0));
		List<LocalDate> dates = (words.size() == 3) ? readings(words.get(0), words.get(1), words.get(2)) : List.of();
		if (dates.size() == 1 && weekday.isPresent() && weekday.get() != dates.get(0).getDayOfWeek()) {
			throw new DateTimeException(dates.get(0) + " is a "
					+ dates.get(0).getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.ENGLISH));
		}
		return dates;
	}

	private static List<LocalDate> readings(String first, String second, String third) {
		if (first.matches("\\d{4}")) {
			return date(first, second, third).toList();
		}
		if (third.matches("\\d\\d")) {
			// A year of two digits may be in either century.
			return Stream.of("20", "19")
				.flatMap((century) -> readings(first, second, century + third).stream())
				.toList();
		}
		if (!third.matches("\\d{4}")) {
			return List.of();
		}
		return Stream.concat(exceedsTheMonths(second) ? Stream.empty() : date(third, second, first),
				(exceedsTheMonths(first) && !exceedsTheMonths(second)) ? Stream.empty() : date(third, first, second))
			.distinct()
			.toList();
	}

	private static boolean exceedsTheMonths(String word) {
		return digits(word).orElse(0) > 12;
	}

	private static Stream<LocalDate> date(String year, String month, String day) {
		return named(Month.values(), month).map(Month::getValue)
			.or(() -> digits(month))
			.flatMap((m) -> digits(day).map((d) -> LocalDate.of(Integer.parseInt(year), m, d)))
			.stream();
	}

	private static Optional<Integer> digits(String word) {
		return word.matches("\\d\\d?") ? Optional.of(Integer.valueOf(word)) : Optional.empty();
	}

	private static <E extends Enum<E>> Optional<E> named(E[] all, String word) {
		return Stream.of(all).filter((it) -> word.length() >= 3 && it.name().startsWith(word)).findFirst();
	}

}
