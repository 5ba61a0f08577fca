package dev.firn.id.jdbc;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

import dev.firn.id.internal.receipts.Beat;
import dev.firn.id.internal.receipts.Beat.Survey;
import dev.firn.id.internal.receipts.BeatStore;
import dev.firn.id.internal.receipts.Visit;
import dev.firn.id.internal.receipts.Visit.Entry;
import dev.firn.id.internal.receipts.Visit.Receipts;
import dev.firn.id.internal.receipts.Visit.Stored;
import dev.firn.id.internal.seal.SealReading;
import dev.firn.id.internal.seal.SealStore;
import dev.firn.id.ledger.LedgerException;
import org.jspecify.annotations.Nullable;

/**
 * Runs visits and heartbeats on one SQL database. Where the table of receipts is missing
 * or closed to this user, counters go on without it, and say what that costs.
 */
final class JdbcReceipts implements BeatStore {

	private static final Logger logger = System.getLogger(JdbcBlockStore.class.getName());

	/** Each look for a table that is not there may put an error in the server's log. */
	private static final long LOOK_AGAIN = Duration.ofMinutes(1).toMillis();

	private final Database database;

	private final CounterRows rows;

	private final SqlSeal seal;

	private volatile boolean hasKeptReceipts;

	private volatile @Nullable Lack lack;

	JdbcReceipts(Database database, CounterRows rows) {
		this.database = database;
		this.rows = rows;
		this.seal = new SqlSeal(database, SealRows.ofCounters());
	}

	Entry visit(Visit visit) {
		if (visit.creates()) {
			this.rows.create(visit.counter());
		}
		return withReceiptsIfPossible(visit.now(), (query) -> visitWithReceipts(visit, query),
				() -> this.rows.locked(visit.counter(),
						(transaction, taken) -> decide(transaction, visit, new Stored(this.rows.residue(),
								taken != null, Objects.requireNonNullElse(taken, 0L), null, SealReading.NO_SIGNS))));
	}

	private Entry visitWithReceipts(Visit visit, SealQuery query) {
		Entry entry = this.rows.locked(visit.counter(), (transaction, taken) -> {
			ReceiptTable table = new ReceiptTable(transaction, visit);
			Entry decided = decide(transaction, visit, table.read(this.rows.residue(), taken, query));
			if (!decided.isPutOff()) {
				table.write(decided);
			}
			return decided;
		});
		// Receipts pile up only as nodes start, so each new node clears up.
		Receipts before = Objects.requireNonNull(entry.before().receipts());
		if (!entry.isPutOff() && before.own() == null && before.highest() > 0) {
			prune(() -> this.rows.locked(visit.counter(),
					(transaction, taken) -> (taken != null) ? new ReceiptTable(transaction, visit).prune() : 0));
		}
		return entry;
	}

	private static Entry decide(Transaction transaction, Visit visit, Stored stored) throws SQLException {
		Entry entry = stored.exists() ? visit.decide().apply(stored) : Entry.putOff(stored);
		if (!entry.isPutOff()) {
			CounterRows.raise(transaction, visit.counter(), stored.lastTaken(), entry.lastTaken());
		}
		return entry;
	}

	@Override
	public Survey beat(Beat beat) {
		Survey survey = withReceiptsIfPossible(beat.now(),
				(query) -> this.database.write((transaction) -> new BeatQueries(transaction, beat).run(query)),
				() -> this.database.read((transaction) -> new BeatQueries(transaction, beat).runWithoutReceipts()));
		if (survey.keepsReceipts() && beat.serial() == 1) {
			prune(() -> this.database.update("DELETE FROM " + BeatQueries.NODES + " AND heartbeat_ms < ?",
					beat.now() - ReceiptTable.RETENTION));
		}
		return survey;
	}

	@Override
	public long lastBeat(long node) {
		return this.database.read(
				(transaction) -> transaction
					.query("SELECT MAX(last_taken) FROM " + BeatQueries.NODES + " AND node_id = ?",
							(row) -> row.getLong(1), node)
					.get(0));
	}

	@Override
	public SealStore seal() {
		return this.seal;
	}

	private <T> T withReceiptsIfPossible(long now, Function<SealQuery, T> with, Supplier<T> without) {
		Lack known = this.lack;
		if (known != null && !this.hasKeptReceipts && Math.abs(now - known.at()) < LOOK_AGAIN) {
			return without.get();
		}
		try {
			T result = this.seal.with(with);
			this.hasKeptReceipts = true;
			this.lack = null;
			return result;
		}
		catch (LedgerException ex) {
			if (!this.database.lackedATable(ex)) {
				throw ex;
			}
			T result = without.get();
			String warning = "Without " + this.database.table("receipt")
					+ ", a restore can go unnoticed, and a counter then repeats numbers. " + ex.getMessage()
					+ " Grant DELETE on it too.";
			this.lack = new Lack(warning, now);
			if (known == null) {
				logger.log(Level.WARNING, warning);
			}
			return result;
		}
	}

	private void prune(Supplier<Integer> work) {
		try {
			int pruned = work.get();
			logger.log(Level.DEBUG, () -> "Deleted " + pruned + " old receipts.");
		}
		catch (LedgerException ex) {
			logger.log(Level.WARNING, () -> "Old receipts were not deleted, which needs the DELETE privilege on "
					+ this.database.table("receipt") + ". " + ex.getMessage());
		}
	}

	Stream<String> warnings() {
		return Stream.ofNullable(this.lack).map(Lack::warning);
	}

	/** Why receipts could not be kept, and when that was. */
	private record Lack(String warning, long at) {
	}

}
