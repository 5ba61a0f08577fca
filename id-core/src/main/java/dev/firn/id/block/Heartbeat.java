package dev.firn.id.block;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

import dev.firn.id.internal.IncidentLog;
import dev.firn.id.internal.host.Host;
import dev.firn.id.internal.receipts.ReceiptStore;
import dev.firn.id.internal.receipts.Visit;
import org.jspecify.annotations.Nullable;

/**
 * The one background task that watches over all of a node's counters, from one start to
 * the following close. It compares each database with what the node remembers, and then
 * checks each counter that differs in a transaction of its own. Those checks run one at a
 * time, so that threads stay free for fetches.
 */
final class Heartbeat {

	static final long INTERVAL = 10_000;

	private final BlockStore store;

	private final Host host;

	private final IncidentLog incidents;

	private final Map<Integer, DatabaseWatch> databases = new ConcurrentHashMap<>();

	/** Only the task touches these. */
	private final Set<Suspect> suspects = new LinkedHashSet<>();

	private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

	private long node;

	private boolean hasSurveyedLast;

	private volatile Host.@Nullable Schedule schedule;

	private volatile boolean checking;

	private volatile boolean closed;

	Heartbeat(BlockStore store, Host host, IncidentLog incidents) {
		this.store = store;
		this.host = host;
		this.incidents = incidents;
	}

	/**
	 * Returns the random name under which this node stores its receipts. It is drawn for
	 * each start, so that two copies of a stopped process do not share it.
	 */
	synchronized long node() {
		while (this.node < Visit.FIRST_NODE) {
			this.node = this.host.secureRandom();
		}
		return this.node;
	}

	/** Adds a counter to the heartbeat of a database in which it has been used. */
	synchronized void cover(int offset, CounterWorker counter) {
		if (!this.closed && database(offset).add(counter)) {
			if (this.schedule == null) {
				this.schedule = this.host.schedule(this::work);
			}
			wake();
		}
	}

	/**
	 * Decides whether a database that no longer matches its seal is a copy.
	 * @throws OpenPromotionException after a failover, while nodes that ran through it
	 * have yet to tell whether it lost writes
	 */
	void settleSeal(int offset) {
		database(offset).settleSeal();
	}

	private DatabaseWatch database(int offset) {
		long name = node();
		return this.databases.computeIfAbsent(offset,
				(key) -> new DatabaseWatch(((ReceiptStore) this.store).beats(offset), offset, name, this.host,
						this.incidents));
	}

	private long work() {
		if (!this.hasSurveyedLast) {
			boolean last = this.closed;
			for (DatabaseWatch database : this.databases.values()) {
				database.surveyIfDue(last).forEach((counter) -> this.suspects.add(new Suspect(counter, database)));
			}
			this.hasSurveyedLast = last;
		}
		if (!this.checking && !this.suspects.isEmpty()) {
			checkNext();
		}
		else if (!this.checking && this.hasSurveyedLast) {
			Objects.requireNonNull(this.schedule).cancel();
			this.ended.complete(true);
		}
		return this.hasSurveyedLast ? INTERVAL
				: this.databases.values().stream().mapToLong(DatabaseWatch::dueIn).min().orElse(INTERVAL);
	}

	private void checkNext() {
		Suspect next = this.suspects.iterator().next();
		this.checking = true;
		try {
			next.counter().check(next.database().offset(), (failure) -> {
				next.database().checked(failure);
				this.checking = false;
				wake();
			});
		}
		catch (OutOfMemoryError ex) {
			this.checking = false;
			throw ex;
		}
		this.suspects.remove(next);
	}

	private void wake() {
		Objects.requireNonNull(this.schedule).runSoon();
	}

	/** Starts a last check of every database. */
	synchronized void close() {
		this.closed = true;
		if (this.schedule != null) {
			wake();
		}
		else {
			this.ended.complete(true);
		}
	}

	/** Returns whether the last check had ended by the deadline. */
	boolean awaitEnd(long deadline) {
		try {
			return this.host.await(this.ended, deadline - this.host.monotonicMillis());
		}
		catch (ExecutionException | TimeoutException ex) {
			return false;
		}
	}

	Stream<String> warnings() {
		return this.closed ? Stream.empty() : this.databases.values().stream().flatMap(DatabaseWatch::warning);
	}

	private record Suspect(CounterWorker counter, DatabaseWatch database) {
	}

}
