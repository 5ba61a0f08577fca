package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

import dev.firn.id.internal.seal.Seal;
import dev.firn.id.internal.seal.SealReading;
import dev.firn.id.internal.seal.SealStore;
import dev.firn.id.internal.seal.Signs;
import dev.firn.id.internal.sql.SqlFunction;
import dev.firn.id.ledger.LedgerException;
import org.jspecify.annotations.Nullable;

/** The seal of a ledger or of counters, in their own SQL database. */
final class SqlSeal implements SealStore {

	/** An ALTER TABLE that rewrites the rows also writes the column's own entry. */
	private static final String REWRITTEN = "SELECT 1 FROM (SELECT tableoid AS owner, xmin AS writer FROM %s) anchor, "
			+ "pg_attribute a WHERE a.attrelid = anchor.owner AND a.xmin = anchor.writer";

	private final Database database;

	private final SealRows rows;

	private volatile @Nullable SealQuery query;

	SqlSeal(Database database, SealRows rows) {
		this.database = database;
		this.rows = rows;
	}

	/**
	 * Runs work that reads the seal along with something else. After a failure the server
	 * is asked again what it gives: another may have taken its place, or a grant may be
	 * gone. The work must not then go on without the seal, so that failure has no cause.
	 */
	<T> T with(Function<SealQuery, T> work) {
		SealQuery known = this.query;
		if (known == null) {
			known = new SealQuery(this.rows,
					this.database.read((transaction) -> Optional.ofNullable(ServerSigns.probe(transaction, this.rows)))
						.orElse(null));
			this.query = known;
		}
		try {
			return work.apply(known);
		}
		catch (LedgerException ex) {
			if (known.server() == null) {
				throw ex;
			}
			this.query = null;
			throw this.database.lackedATable(ex) ? new LedgerException(String.valueOf(ex.getMessage())) : ex;
		}
	}

	/** Returns null until the server has been asked what it gives. */
	@Nullable SealQuery knownQuery() {
		return this.query;
	}

	/** Before that, most PostgreSQL servers give every sign, which is worth a try. */
	@Nullable SealQuery likelyQuery(Dialect dialect) {
		SealQuery known = this.query;
		return (known == null && dialect instanceof PostgresDialect)
				? new SealQuery(this.rows, new ServerSigns(ServerSigns.allOfPostgres(this.rows))) : known;
	}

	/** Takes a query that the server has just answered. */
	void adopt(SealQuery answered) {
		this.query = answered;
	}

	@Override
	public SealReading readSeal() {
		SealReading reading = read();
		if (SealQuery.NO_ANCHOR.equals(reading.signs())) {
			this.database.insertIfAbsent(this.rows.insertAnchor());
			reading = read();
		}
		if (SealQuery.NO_ANCHOR.equals(reading.signs())) {
			throw new LedgerException(
					"The seal in " + this.database.table(this.rows.table()) + " was deleted just now.");
		}
		return reading;
	}

	private SealReading read() {
		return with((query) -> (query.server() == null) ? SealReading.NO_SIGNS
				: this.database.read((transaction) -> read(transaction, query)));
	}

	private static SealReading read(Transaction transaction, SealQuery query) throws SQLException {
		SealReading reading = transaction.query("SELECT 1" + query.columns(), (row) -> query.read(row, 2)).get(0);
		Signs signs = Objects.requireNonNull(reading.signs());
		Seal seal = reading.seal();
		boolean rewritten = seal != null && signs.row() > 0 && signs.row() != seal.signs().row()
				&& !transaction.query(REWRITTEN.formatted(query.rows().anchor()), (row) -> true).isEmpty();
		return new SealReading(signs, seal, rewritten);
	}

	@Override
	public void replaceSeal(@Nullable Seal expected, Seal next) {
		if (expected == null) {
			this.database.insertIfAbsent(this.rows.insert(), SealQuery.numbers(next));
		}
		else {
			this.database.update(this.rows.update(), arguments(expected, next));
		}
	}

	private static Object[] arguments(Seal expected, Seal next) {
		return Stream.of(next, expected).map(SealQuery::numbers).flatMap(Stream::of).toArray();
	}

	@Override
	public long lastHeard() {
		return this.database.read((transaction) -> transaction.number(this.rows.lastHeard()).orElseThrow());
	}

	@Override
	public @Nullable SealStore neighbour() {
		Neighbour neighbour = new Neighbour(this.rows.other());
		return (neighbour.readSeal().seal() != null) ? neighbour : null;
	}

	/**
	 * The other store's seal, in the same schema. Its table may be missing or closed to
	 * this user, and is never created from here.
	 */
	private final class Neighbour implements SealStore {

		private final SealRows theirs;

		Neighbour(SealRows theirs) {
			this.theirs = theirs;
		}

		@Override
		public SealReading readSeal() {
			return SqlSeal.this.database.read(ifAllowed(SealReading.NO_SIGNS, (transaction) -> {
				// Asked first, so that a table that is not there puts no error in the
				// log.
				if (transaction.dialect().schemasWith(transaction, ownNameOf(this.theirs.table())).isEmpty()) {
					return SealReading.NO_SIGNS;
				}
				ServerSigns server = ServerSigns.probe(transaction, this.theirs);
				SealReading reading = (server != null) ? read(transaction, new SealQuery(this.theirs, server))
						: SealReading.NO_SIGNS;
				return SealQuery.NO_ANCHOR.equals(reading.signs()) ? SealReading.NO_SIGNS : reading;
			}));
		}

		@Override
		public void replaceSeal(@Nullable Seal expected, Seal next) {
			Object[] arguments = arguments(Objects.requireNonNull(expected), next);
			SqlSeal.this.database
				.write(ifAllowed(0, (transaction) -> transaction.update(this.theirs.update(), arguments)));
		}

		@Override
		public long lastHeard() {
			return SqlSeal.this.database
				.read(ifAllowed(0L, (transaction) -> transaction.number(this.theirs.lastHeard()).orElseThrow()));
		}

		private <T> SqlFunction<Transaction, T> ifAllowed(T otherwise, SqlFunction<Transaction, T> work) {
			return (transaction) -> ServerSigns
				.attempt(transaction.on(Tables.asTyped(prefix())), (beside) -> List.of(work.apply(beside)))
				.stream()
				.findAny()
				.orElse(otherwise);
		}

		private String prefix() {
			String own = SqlSeal.this.database.table(SqlSeal.this.rows.table());
			return own.substring(0, own.length() - SqlSeal.this.rows.table().length());
		}

		private String ownNameOf(String table) {
			return prefix().substring(prefix().lastIndexOf('.') + 1) + table;
		}

	}

}
