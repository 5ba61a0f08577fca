package dev.firn.id.block;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

import dev.firn.id.block.CounterAudit.Confirmed;
import dev.firn.id.internal.IncidentLog;
import dev.firn.id.internal.host.Host;
import dev.firn.id.internal.receipts.Beat;
import dev.firn.id.internal.receipts.Beat.Listed;
import dev.firn.id.internal.receipts.Beat.Sums;
import dev.firn.id.internal.receipts.Beat.Survey;
import dev.firn.id.internal.receipts.BeatStore;
import dev.firn.id.internal.seal.SealKeeper;
import dev.firn.id.internal.seal.SealKeeper.Standing;
import dev.firn.id.internal.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Heartbeat} on one database. While all is well it takes the same two
 * statements however many counters there are: the database sums them up, and lists them
 * only if the sums are not those that this node expects.
 */
final class DatabaseWatch {

	private static final Logger logger = System.getLogger(BlockCounters.class.getName());

	/** Leaves room for the database's sum to be larger without overflowing. */
	private static final long MAX_SUM = Long.MAX_VALUE / 4;

	private final BeatStore store;

	private final int offset;

	private final long node;

	private final Host host;

	private final IncidentLog incidents;

	private final SealKeeper keeper;

	private final Set<CounterWorker> counters = new LinkedHashSet<>();

	private long beatsSent;

	private long liftsSeen;

	private volatile long beatConfirmed;

	private volatile long dueAt = Long.MAX_VALUE;

	private volatile @Nullable String failure;

	DatabaseWatch(BeatStore store, int offset, long node, Host host, IncidentLog incidents) {
		this.store = store;
		this.offset = offset;
		this.node = node;
		this.host = host;
		this.incidents = incidents;
		this.keeper = new SealKeeper(store.seal(), host);
	}

	int offset() {
		return this.offset;
	}

	/**
	 * Returns whether it is the first counter. A heartbeat is then due at once: it reads
	 * the stored incidents, and leaves a write by which this node can tell whether a
	 * failover lost anything.
	 */
	synchronized boolean add(CounterWorker counter) {
		boolean first = this.counters.isEmpty();
		this.counters.add(counter);
		if (first) {
			this.dueAt = this.host.monotonicMillis();
		}
		return first;
	}

	private synchronized List<CounterWorker> counters() {
		return List.copyOf(this.counters);
	}

	long dueIn() {
		long due = this.dueAt;
		return (due != Long.MAX_VALUE) ? Math.max(due - this.host.monotonicMillis(), 0) : Heartbeat.INTERVAL;
	}

	/** Returns the counters that need a visit. */
	List<CounterWorker> surveyIfDue(boolean last) {
		if (last ? this.dueAt == Long.MAX_VALUE : dueIn() > 0) {
			return List.of();
		}
		long began = this.host.monotonicMillis();
		List<CounterWorker> all = counters();
		try {
			Survey survey = beat(all, last);
			if (!survey.seal().isSettled()) {
				settleSeal();
				survey = beat(all, last);
			}
			List<CounterWorker> suspects = suspects(all, survey);
			this.dueAt = began + Heartbeat.INTERVAL;
			if (suspects.isEmpty()) {
				this.failure = null;
			}
			return suspects;
		}
		catch (RuntimeException ex) {
			all.forEach((counter) -> counter.setup().totals().failures.incrementAndGet());
			checked(ex);
			return List.of();
		}
	}

	private Survey beat(List<CounterWorker> all, boolean last) {
		long serial = ++this.beatsSent;
		Survey survey = this.store
			.beat(new Beat(this.node, serial, last ? Beat.STOPPED : this.host.millis(), sumsOf(all), this.liftsSeen));
		if (survey.keepsReceipts() && survey.seal().isSettled()) {
			this.beatConfirmed = serial;
		}
		this.incidents.remember(survey.incidents());
		this.liftsSeen = survey.liftsSeen();
		return survey;
	}

	private @Nullable Sums sumsOf(List<CounterWorker> all) {
		long receipts = 0;
		long lifts = 0;
		for (CounterWorker counter : all) {
			Confirmed known = counter.audit().memoryOf(this.offset);
			if (known.seen() > MAX_SUM - receipts || known.seen() != known.receipt()) {
				return null;
			}
			receipts += known.receipt();
			lifts += known.lift();
		}
		return new Sums(all.size(), receipts, lifts);
	}

	private List<CounterWorker> suspects(List<CounterWorker> all, Survey survey) {
		Map<String, Listed> listed = survey.counters();
		return all.stream()
			.filter((counter) -> counter.audit().isBehind(this.offset, survey.seal().copiedAt())
					|| (listed != null && !counter.audit()
						.agreesWith(this.offset, listed.get(counter.setup().name()), survey.keepsReceipts())))
			.toList();
	}

	void settleSeal() {
		if (this.keeper.inspect(this::standing).isEmpty()) {
			throw new OpenPromotionException();
		}
	}

	private Standing standing() {
		long confirmed = this.beatConfirmed;
		if (confirmed == 0) {
			return Standing.NEWCOMER;
		}
		return (this.store.lastBeat(this.node) >= confirmed) ? Standing.SURVIVED : Standing.LOST;
	}

	/**
	 * Notes how a survey or a visit went. After a failure the survey is repeated soon.
	 */
	void checked(@Nullable RuntimeException cause) {
		if (cause == null) {
			this.failure = null;
			return;
		}
		String warning = "The counters cannot check that their numbers are still on record. " + Text.causeOf(cause);
		if (this.failure == null) {
			logger.log(Level.WARNING, warning);
		}
		this.failure = warning;
		this.dueAt = this.host.monotonicMillis() + CounterWorker.RETRY;
	}

	/**
	 * Also warns of an overdue heartbeat, since a task that is stuck reports no failure.
	 */
	Stream<String> warning() {
		String known = this.failure;
		boolean overdue = this.host.monotonicMillis() - Heartbeat.INTERVAL > this.dueAt;
		return Stream.ofNullable((known == null && overdue) ? "The heartbeat of the counters is overdue." : known);
	}

}
