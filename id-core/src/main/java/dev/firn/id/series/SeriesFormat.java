package dev.firn.id.series;

import java.time.LocalDate;
import java.time.MonthDay;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

import dev.firn.id.internal.text.InvalidSettingException;
import dev.firn.id.internal.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * A format such as <code>INV-{yyyy}-{n:6}</code>, as the parts before and after its
 * number. Each date field has a fixed width, so within a scope a text is read in only one
 * way.
 */
final class SeriesFormat {

	private static final int MAX_LENGTH = 100;

	private static final Pattern PART = Pattern.compile("\\{[^{}]*}|[^{}]+|[{}]");

	private static final Pattern NUMBER = Pattern.compile("\\{n(?::([1-9]|1[0-8]))?}");

	private static final List<String> YEARS = List.of("{yyyy}", "{yy}", "{yyyy+1}", "{yy+1}");

	private static final String MONTH = "{MM}";

	private static final String DAY = "{dd}";

	private static final String SCOPE = "{scope}";

	private final String text;

	private final List<String> parts;

	private final List<String> before;

	private final List<String> after;

	private final int width;

	SeriesFormat(String text) {
		this.text = text;
		if (text.length() > MAX_LENGTH || !Text.printable(text).equals(text)) {
			throw refusal("is too long, or not one line.", "Use up to " + MAX_LENGTH + " printable characters.");
		}
		this.parts = PART.matcher(text).results().map(MatchResult::group).toList();
		this.parts.forEach(this::requireKnown);
		List<String> numbers = this.parts.stream().filter(NUMBER.asMatchPredicate()).toList();
		if (numbers.size() != 1) {
			throw refusal("needs exactly one {n}.", "Put {n} where the number goes, or {n:6} to pad it to six digits.");
		}
		int position = this.parts.indexOf(numbers.get(0));
		this.before = this.parts.subList(0, position);
		this.after = this.parts.subList(position + 1, this.parts.size());
		String digits = numbers.get(0).replaceAll("\\D", "");
		this.width = digits.isEmpty() ? 1 : Integer.parseInt(digits);
		requireOneReading(numbers.get(0));
	}

	private void requireKnown(String part) {
		boolean literal = !part.contains("{") && !part.contains("}");
		if (!literal && !isDate(part) && !part.equals(SCOPE) && !NUMBER.matcher(part).matches()) {
			throw refusal("has " + part + ", which is no field.",
					"Use {n}, {n:1} to {n:18}, {scope}, {yyyy}, {yy}, {yyyy+1}, {yy+1}, {MM} or {dd}.");
		}
	}

	private void requireOneReading(String number) {
		if (this.parts.contains(DAY) && !this.parts.contains(MONTH)) {
			throw refusal("has a day and no month, so next month would go on with this one's counts.", "Add {MM}.");
		}
		if (this.parts.contains(MONTH) && !hasDate()) {
			throw refusal("has a month and no year, so next year would go on with this one's counts.",
					"Add {yyyy} or {yy}.");
		}
		if (this.text.contains(SCOPE + number) || this.text.contains(number + SCOPE)) {
			throw refusal("has the number directly beside {scope}, so shop1's 12 and shop11's 2 would look alike.",
					"Put a sign such as '-' between them.");
		}
		if (this.parts.indexOf(SCOPE) != this.parts.lastIndexOf(SCOPE)) {
			throw refusal("has {scope} twice.", "Remove one.");
		}
	}

	private InvalidSettingException refusal(String problem, String remedy) {
		return new InvalidSettingException("format", "'" + Text.brief(this.text) + "' " + problem, remedy);
	}

	boolean hasDate() {
		return this.parts.stream().anyMatch(YEARS::contains);
	}

	boolean hasScope() {
		return this.parts.contains(SCOPE);
	}

	Count countOn(String series, @Nullable String scope, LocalDate day, MonthDay yearStarts) {
		int year = day.getYear() - (MonthDay.from(day).isBefore(yearStarts) ? 1 : 0);
		if (hasDate() && (year < 0 || year > 9998)) {
			throw new IllegalArgumentException("Series '" + series + "' has no text for the year of " + day + ".");
		}
		UnaryOperator<String> render = (part) -> switch (part) {
			case "{yyyy}" -> padded(year, 4);
			case "{yy}" -> padded(year % 100, 2);
			case "{yyyy+1}" -> padded(year + 1L, 4);
			case "{yy+1}" -> padded((year + 1) % 100, 2);
			case MONTH -> padded(day.getMonthValue(), 2);
			case DAY -> padded(day.getDayOfMonth(), 2);
			case SCOPE -> Objects.requireNonNull(scope);
			default -> part;
		};
		return Count.of(series, scope, join(this.before, render), join(this.after, render));
	}

	/** Returns the count that a text belongs to, or null if no count can give it. */
	@Nullable Count countOf(String series, @Nullable String scope, String number) {
		UnaryOperator<String> pattern = (part) -> isDate(part) ? (part.startsWith("{yyyy") ? "\\d{4}" : "\\d{2}")
				: Pattern.quote(part.equals(SCOPE) ? Objects.requireNonNull(scope) : part);
		Matcher read = Pattern.compile("(" + join(this.before, pattern) + ")\\d+(" + join(this.after, pattern) + ")")
			.matcher(number);
		return read.matches() ? Count.of(series, scope, read.group(1), read.group(2)) : null;
	}

	String text(Count count, long number) {
		return count.before() + padded(number, this.width) + count.after();
	}

	private static boolean isDate(String part) {
		return YEARS.contains(part) || part.equals(MONTH) || part.equals(DAY);
	}

	private static String join(List<String> parts, UnaryOperator<String> each) {
		return parts.stream().map(each).collect(Collectors.joining());
	}

	private static String padded(long number, int width) {
		String digits = Long.toString(number);
		return "0".repeat(Math.max(width - digits.length(), 0)) + digits;
	}

}
