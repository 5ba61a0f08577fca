package dev.firn.id.series;

import java.sql.Connection;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

import javax.sql.DataSource;

import dev.firn.id.incident.Incidents;
import dev.firn.id.internal.IncidentLog;
import dev.firn.id.internal.host.SystemHost;
import dev.firn.id.internal.text.Text;
import dev.firn.id.jdbc.SeriesDatabase;
import org.jspecify.annotations.Nullable;

/**
 * Numbers that people read, such as INV-2027-000123. Only a commit spends a number: they
 * run from 1, each once, in the order of their commits. Thread-safe, and it has no thread
 * of its own.
 *
 * <pre>
 * String number = numbers.series("invoices").in("acme").next();
 * </pre>
 */
public final class DocumentNumbers {

	private final Map<String, Definition> series = new LinkedHashMap<>();

	private final IncidentLog incidents = new IncidentLog(DocumentNumbers.class);

	private final String tablePrefix;

	private final Counting counting;

	private final InstantSource clock;

	private final Transactions transactions;

	private DocumentNumbers(Builder builder) {
		for (SeriesSettings settings : builder.series) {
			Definition definition = new Definition(settings);
			if (this.series.put(definition.storedName, definition) != null) {
				throw new IllegalArgumentException("Two series are named '" + settings.name() + "'. Rename one.");
			}
		}
		this.tablePrefix = builder.tablePrefix;
		this.counting = new Counting(SeriesDatabase.tableUnder(builder.tablePrefix), new ConcurrentHashMap<>());
		this.clock = builder.clock;
		this.transactions = builder.transactions;
	}

	public static Builder builder() {
		return new Builder();
	}

	/**
	 * Returns a series by its name.
	 * @throws IllegalArgumentException if there is none
	 */
	public Series series(String name) {
		Definition definition = this.series.get(SeriesSettings.storedName(name));
		if (definition == null) {
			throw new IllegalArgumentException(
					"No series is named '" + Text.brief(name) + "'. There are " + names() + ".");
		}
		return new Series(this, definition, null, null, null);
	}

	public List<String> names() {
		return this.series.values().stream().map((it) -> it.settings.name()).toList();
	}

	/**
	 * Readies a database that holds documents, and watches it for a restore from then on.
	 * Call it at start-up, outside any transaction.
	 * @param createTable whether to create {@code firn_series} if it is missing
	 * @throws dev.firn.id.ledger.LedgerException if the table cannot be used
	 */
	public void prepare(DataSource dataSource, boolean createTable) {
		SeriesDatabase database = new SeriesDatabase(dataSource, this.tablePrefix, createTable);
		this.counting.watches()
			.put(database.read(Counting::urlOf), new RestoreWatch(database, names(), this.incidents, new SystemHost()));
	}

	/** Returns the restores that this node has found. */
	public Incidents incidents() {
		return this.incidents;
	}

	/**
	 * Not for users: reads the counts of a series that changed last, up to ten from each
	 * prepared database, the latest first.
	 */
	public List<Latest> latest(String name) {
		SeriesFormat format = series(name).definition().format;
		return this.counting.watches()
			.values()
			.stream()
			.flatMap((watch) -> watch.latestIfQuick(name).stream())
			.map((row) -> new Latest(row.count().scope(), format.text(row.count(), row.last()), row.changed()))
			.sorted(Comparator.comparing(Latest::at).reversed())
			.toList();
	}

	/** Not for users: describes a column in each prepared database that has it. */
	public List<NumberColumn.Shape> shapesOf(NumberColumn column) {
		return this.counting.watches()
			.values()
			.stream()
			.flatMap((watch) -> watch.database().read(column::shapeOn).stream())
			.toList();
	}

	/** Not for users. */
	public Batch batch() {
		return new Batch(this.counting);
	}

	Counting counting() {
		return this.counting;
	}

	Instant now() {
		return this.clock.instant();
	}

	Transactions transactions() {
		return this.transactions;
	}

	/** Not for users: the last number of one count. */
	public record Latest(@Nullable String scope, String number, Instant at) {
	}

	/** Not for users: how a framework lends the connection of the current transaction. */
	@FunctionalInterface
	public interface Transactions {

		long run(String series, Function<Connection, Long> work);

	}

	/** Collects the series. Nothing is read or written until they are used. */
	public static final class Builder {

		private final List<SeriesSettings> series = new ArrayList<>();

		private String tablePrefix = "firn_";

		private InstantSource clock = InstantSource.system();

		private Transactions transactions = (name, work) -> {
			throw new IllegalStateException(
					"Series '" + name + "' needs a transaction. Pass its connection to using().");
		};

		private Builder() {
		}

		/** Adds a series. */
		public Builder series(SeriesSettings settings) {
			this.series.add(Objects.requireNonNull(settings, "settings"));
			return this;
		}

		/** Sets the start of the table's name, which may include a schema. */
		public Builder tablePrefix(String tablePrefix) {
			this.tablePrefix = tablePrefix;
			return this;
		}

		/** Sets what says which day it is. */
		public Builder clock(InstantSource clock) {
			this.clock = clock;
			return this;
		}

		/** Not for users. */
		public Builder transactions(Transactions transactions) {
			this.transactions = transactions;
			return this;
		}

		public DocumentNumbers build() {
			return new DocumentNumbers(this);
		}

	}

}
