package dev.firn.id.series;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.LongStream;

import dev.firn.id.internal.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * A series, perhaps for one scope and day. It is immutable, so {@link #in}, {@link #on}
 * and {@link #using} return another.
 * <p>
 * A number is taken in the caller's transaction, and other callers of the same count wait
 * until that ends. So take it late. With no transaction, or a read-only one, a call
 * throws an {@link IllegalStateException}.
 */
public final class Series {

	/** The most characters that a scope may have. */
	public static final int MAX_SCOPE_LENGTH = 100;

	/** The most numbers that one call gives. */
	public static final int MAX_COUNT = 100_000;

	private final DocumentNumbers owner;

	private final Definition definition;

	private final @Nullable String scope;

	private final @Nullable LocalDate day;

	private final @Nullable Connection connection;

	Series(DocumentNumbers owner, Definition definition, @Nullable String scope, @Nullable LocalDate day,
			@Nullable Connection connection) {
		this.owner = owner;
		this.definition = definition;
		this.scope = scope;
		this.day = day;
		this.connection = connection;
	}

	/**
	 * Counts for one scope, such as a tenant. Scopes are compared exactly.
	 * @throws IllegalArgumentException unless it is 1 to 100 printable characters
	 */
	public Series in(@Nullable String scope) {
		// Half a surrogate pair would reach the database as a question mark.
		if (scope == null || scope.isBlank() || scope.length() > MAX_SCOPE_LENGTH
				|| !Text.printable(scope).equals(scope)
				|| scope.codePoints().anyMatch((c) -> Character.getType(c) == Character.SURROGATE)) {
			throw new IllegalArgumentException("A scope of series '" + name() + "' has 1 to " + MAX_SCOPE_LENGTH
					+ " printable characters, and this one is "
					+ ((scope != null) ? "'" + Text.brief(scope) + "'." : "null."));
		}
		return new Series(this.owner, this.definition, scope, this.day, this.connection);
	}

	/** Numbers a document of that day, in place of today. */
	public Series on(LocalDate day) {
		return new Series(this.owner, this.definition, this.scope, Objects.requireNonNull(day, "day"), this.connection);
	}

	/** Numbers a document of the day that it was then in the series' zone. */
	public Series on(Instant time) {
		return on(dayOf(time));
	}

	/** Takes numbers in this connection's transaction. Spring's needs no such call. */
	public Series using(Connection connection) {
		try {
			if (connection.isReadOnly()) {
				throw new IllegalStateException("Series '" + name() + "' cannot count on a read-only connection.");
			}
		}
		catch (SQLException ex) {
			throw new SeriesException("Series '" + name() + "' cannot use this connection: " + Text.causeOf(ex), ex,
					false);
		}
		return new Series(this.owner, this.definition, this.scope, this.day, connection);
	}

	/** Returns the next number's text. */
	public String next() {
		return next(1).get(0);
	}

	/** Returns that many numbers in a row, for the cost of one. */
	public List<String> next(int amount) {
		if (amount < 0 || amount > MAX_COUNT) {
			throw new IllegalArgumentException(
					"Series '" + name() + "' gives 0 to " + MAX_COUNT + " numbers at a time, not " + amount + ".");
		}
		if (amount == 0) {
			return List.of();
		}
		Count count = count();
		long last = inTransaction((it) -> this.owner.counting().advance(it, this.definition, count, 0, amount));
		return LongStream.rangeClosed(last - amount + 1, last)
			.mapToObj((number) -> this.definition.format.text(count, number))
			.toList();
	}

	/** Makes the count go on after a number, unless it is further already. */
	public void continueAfter(long number) {
		if (number < 0 || number > Count.MAX_NUMBER) {
			throw new IllegalArgumentException(
					"Series '" + name() + "' can continue after 0 to " + Count.MAX_NUMBER + ", not " + number + ".");
		}
		Count count = count();
		inTransaction((it) -> this.owner.counting().advance(it, this.definition, count, number, 0));
	}

	public String name() {
		return this.definition.settings.name();
	}

	/** Not for users: tells whether the format has <code>{scope}</code>. */
	public boolean showsScope() {
		return this.definition.format.hasScope();
	}

	/** Not for users: returns a text as short as the format allows. */
	public String shortestText() {
		return this.definition.format.text(in("x").on(LocalDate.of(2027, 12, 31)).count(), 1);
	}

	/** Not for users: makes each new count go on above the numbers in a column. */
	public void continues(NumberColumn column) {
		this.definition.columns.add(column);
	}

	/** Not for users: returns what this node has done for all scopes. */
	public Usage usage() {
		return new Usage(this.definition.numbers.sum(), this.definition.waits.sum(),
				Duration.ofNanos(this.definition.waitNanos.sum()));
	}

	Definition definition() {
		return this.definition;
	}

	Count count() {
		return this.definition.format.countOn(this.definition.storedName, requiredScope(),
				(this.day != null) ? this.day : dayOf(this.owner.now()), this.definition.settings.yearStarts());
	}

	@Nullable Count countOf(String text) {
		return this.definition.format.countOf(this.definition.storedName, requiredScope(), text);
	}

	private @Nullable String requiredScope() {
		if (this.scope == null && showsScope()) {
			throw new IllegalArgumentException(
					"The format of series '" + name() + "' has {scope}. Name one with in().");
		}
		return this.scope;
	}

	/** A series with no zone shows no date. */
	private LocalDate dayOf(Instant time) {
		return LocalDate.ofInstant(time,
				Objects.requireNonNullElse(this.definition.settings.timeZone(), ZoneOffset.UTC));
	}

	private long inTransaction(Function<Connection, Long> work) {
		return (this.connection != null) ? work.apply(this.connection) : this.owner.transactions().run(name(), work);
	}

	/**
	 * Not for users: what a node has done since it started.
	 *
	 * @param numbers includes those that a rollback gave back
	 * @param waits the calls to the database, each for a run of numbers
	 */
	public record Usage(long numbers, long waits, Duration waited) {
	}

}
