package dev.firn.id.series;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

import dev.firn.id.incident.Incident;
import dev.firn.id.internal.IncidentLog;
import dev.firn.id.internal.host.Host;
import dev.firn.id.internal.seal.SealKeeper;
import dev.firn.id.internal.seal.SealKeeper.Standing;
import dev.firn.id.internal.seal.SealReading;
import dev.firn.id.internal.seal.SealStore;
import dev.firn.id.internal.text.Text;
import dev.firn.id.jdbc.SeriesDatabase;
import dev.firn.id.jdbc.SeriesDatabase.SealColumns;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.series.SeriesTable.CountRow;
import org.jspecify.annotations.Nullable;

/**
 * Finds out that one database has been restored, and says from which numbers its series
 * go on. It has no heartbeat: the seal, which records where the server kept the table, is
 * read at start and then in the statements that take numbers.
 */
final class RestoreWatch {

	private static final Logger logger = System.getLogger(DocumentNumbers.class.getName());

	/**
	 * How long a reading of the seal is trusted. No restore is this quick, so the first
	 * number after one always reads it again.
	 */
	private static final long TRUSTED_MILLIS = 200;

	/** The counts that are shown for each series. The table has them all. */
	private static final int SHOWN = 10;

	/** What every ledger can store of an incident's name. */
	private static final int MAX_NAME = 64;

	private static final long PATIENCE = 5_000;

	private final Map<String, Future<List<CountRow>>> readings = new ConcurrentHashMap<>();

	private final Lock inspection = new ReentrantLock();

	private final SeriesDatabase database;

	private final Collection<String> series;

	private final IncidentLog incidents;

	private final Host host;

	private final SealKeeper keeper;

	private volatile long restoredAt;

	private volatile long readAt;

	private volatile boolean doubtful;

	/**
	 * Where the counts stood at a failover, until it is known whether that lost writes.
	 */
	private @Nullable Map<String, Long> pending;

	RestoreWatch(SeriesDatabase database, Collection<String> series, IncidentLog incidents, Host host) {
		this.database = database;
		this.series = series;
		this.incidents = incidents;
		this.host = host;
		this.keeper = new SealKeeper(database.seal(), host);
		inspect();
	}

	/** Returns when the database was last found to be a copy, or 0. */
	long restoredAt() {
		return this.restoredAt;
	}

	SealColumns columnsIfDue() {
		boolean due = !this.doubtful && this.host.monotonicMillis() - this.readAt >= TRUSTED_MILLIS;
		return due ? this.database.sealColumns() : SealColumns.NONE;
	}

	/**
	 * Stops reading the seal along with numbers after such a statement has failed. The
	 * server may no longer allow that part, which must not fail every number.
	 */
	void failedWith(SealColumns columns) {
		if (!columns.sql().isEmpty()) {
			this.doubtful = true;
		}
	}

	/** Acts on what a caller's statement has read. */
	void saw(SealReading reading) {
		boolean changed = reading.signs() != null && (!reading.isSettled() || reading.copiedAt() > this.restoredAt);
		if (changed || this.doubtful) {
			try {
				inspect();
			}
			catch (LedgerException ex) {
				logger.log(Level.WARNING, "Cannot tell whether the series were restored. " + Text.causeOf(ex));
			}
		}
		else if (reading.signs() != null) {
			this.readAt = this.host.monotonicMillis();
		}
	}

	private void inspect() {
		this.inspection.lock();
		try {
			SealStore seal = this.database.seal();
			SealReading before = seal.readSeal();
			if (!before.isSettled() && before.seal() != null && this.pending == null) {
				this.pending = nextNumbers();
			}
			OptionalLong verdict = this.keeper.inspect(() -> standing(seal, before.copiedAt()));
			if (verdict.isPresent()) {
				if (this.pending != null && verdict.getAsLong() > before.copiedAt()) {
					this.pending.forEach((name, next) -> report(name, next, verdict.getAsLong()));
				}
				this.pending = null;
				this.restoredAt = verdict.getAsLong();
			}
			this.doubtful = false;
			this.readAt = this.host.monotonicMillis();
		}
		finally {
			this.inspection.unlock();
		}
	}

	/**
	 * Firn never learns which of a caller's transactions commit, so it cannot tell by
	 * itself that a failover lost nothing. A ledger in the same database can.
	 */
	private static Standing standing(SealStore seal, long restoredAt) {
		SealStore ledger = seal.neighbour();
		SealReading reading = (ledger != null) ? ledger.readSeal() : null;
		if (reading == null || !reading.isSettled()) {
			return Standing.NEWCOMER;
		}
		return (reading.copiedAt() > restoredAt) ? Standing.LOST : Standing.SURVIVED;
	}

	private Map<String, Long> nextNumbers() {
		Map<String, Long> next = new LinkedHashMap<>();
		for (String name : this.series) {
			List<CountRow> counts = latest(name);
			if (counts.isEmpty()) {
				next.put(name, 1L);
			}
			counts.forEach((stored) -> next.merge(
					(counts.size() == 1) ? name : shortened(name + ": " + stored.count().label()), stored.last() + 1,
					Math::min));
		}
		return next;
	}

	private static String shortened(String name) {
		return name.substring(0, Math.min(name.length(), MAX_NAME)).replaceAll("\\P{ASCII}", "?");
	}

	private void report(String name, long next, long at) {
		this.incidents.report(
				new Incident(Incident.Kind.STORE_COPIED, Instant.ofEpochMilli(at), null, name, next, null),
				"The database of series " + name
						+ " is a copy, as after a restore. The series goes on from its rows, so " + "its numbers from "
						+ next + " on may be in customers' hands twice. " + this.database.table()
						+ " has the number for every scope.");
	}

	/**
	 * For an operator's page, which must answer while the database does not. Callers
	 * share a reading that is under way, so that none pile up behind a pool.
	 */
	List<CountRow> latestIfQuick(String name) {
		Future<List<CountRow>> reading = this.readings.compute(name,
				(same, earlier) -> (earlier != null && !earlier.isDone()) ? earlier
						: CompletableFuture.supplyAsync(() -> latest(name), this.host::execute));
		try {
			return this.host.await(reading, PATIENCE);
		}
		catch (TimeoutException ex) {
			throw new LedgerException("The database did not answer within " + Text.span(PATIENCE) + ".", ex);
		}
		catch (ExecutionException ex) {
			throw (ex.getCause() instanceof LedgerException known) ? known : new LedgerException(Text.causeOf(ex), ex);
		}
	}

	private List<CountRow> latest(String name) {
		return this.database
			.read((connection) -> new SeriesTable(new Statements(connection, SeriesSettings.DEFAULT_TIMEOUT),
					this.database.table())
				.latest(SeriesSettings.storedName(name), SHOWN));
	}

	SeriesDatabase database() {
		return this.database;
	}

}
