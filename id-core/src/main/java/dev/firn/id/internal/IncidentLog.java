package dev.firn.id.internal;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

import dev.firn.id.incident.Incident;
import dev.firn.id.incident.Incidents;
import dev.firn.id.internal.host.Background;

/** Logs, counts, keeps and passes on incidents. Thread-safe. */
public final class IncidentLog implements Incidents {

	/** How many incidents {@link #latest()} returns at most. */
	public static final int KEPT = 20;

	private final Logger logger;

	/** What this node found itself. Only these go to listeners. */
	private final Deque<Incident> found = new ArrayDeque<>();

	private List<Incident> latest = List.of();

	private final Map<Incident.Kind, Long> counts = new EnumMap<>(Incident.Kind.class);

	private final List<Consumer<Incident>> listeners = new ArrayList<>();

	private final List<Runnable> watchers = new ArrayList<>();

	/**
	 * Listeners get a thread of their own. The reporting thread is repairing the damage,
	 * and a slow listener would hold that up.
	 */
	private final Executor notifier = new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(),
			(work) -> Background.daemon("firn-incidents", work));

	public IncidentLog(Class<?> source) {
		this.logger = System.getLogger(source.getName());
	}

	public void report(Incident incident, String explanation) {
		keep(incident);
		this.logger.log((incident.fromId() != null) ? Level.ERROR : Level.WARNING,
				() -> incident.kind() + ": " + explanation + rangeOf(incident));
	}

	private static String rangeOf(Incident incident) {
		return (incident.toId() == null) ? "" : " Its ids from " + incident.fromId() + " to " + incident.toId()
				+ ((incident.kind() == Incident.Kind.STORE_COPIED) ? " may be in use elsewhere." : " may exist twice.");
	}

	/**
	 * Shows incidents that were read from a store. Their finder has logged, counted and
	 * passed them on, so this does not. One that equals a known incident is shown once.
	 */
	public synchronized void remember(Collection<Incident> stored) {
		if (this.latest.containsAll(stored)) {
			return;
		}
		List<Incident> before = this.latest;
		this.latest = latestOf(Stream.concat(before.stream(), stored.stream()).distinct().toList(),
				Function.identity());
		if (!this.latest.equals(before)) {
			this.watchers.forEach(Runnable::run);
		}
	}

	/**
	 * Returns {@link #KEPT} at most, oldest first. Those that go are the oldest of the
	 * commonest sort, so that a thousand lifted counters do not hide one shared number.
	 */
	public static <T> List<T> latestOf(Collection<T> all, Function<T, Incident> incident) {
		List<T> kept = new ArrayList<>(all);
		kept.sort(Comparator.comparing(incident.andThen(Incident::at)));
		Function<T, Sort> sort = incident.andThen((it) -> new Sort(it.kind(), it.counter() != null));
		Map<Sort, Integer> sizes = new HashMap<>();
		kept.forEach((it) -> sizes.merge(sort.apply(it), 1, Integer::sum));
		while (kept.size() > KEPT) {
			Integer most = Collections.max(sizes.values());
			T oldest = kept.stream().filter((it) -> most.equals(sizes.get(sort.apply(it)))).findFirst().orElseThrow();
			kept.remove(oldest);
			sizes.put(sort.apply(oldest), most - 1);
		}
		return List.copyOf(kept);
	}

	/**
	 * Runs the watcher whenever {@link #latest()} has changed, on the thread that changed
	 * it. So it must not block.
	 */
	public synchronized void onChange(Runnable watcher) {
		this.watchers.add(watcher);
	}

	private synchronized void keep(Incident incident) {
		if (this.found.size() == KEPT) {
			this.found.removeFirst();
		}
		this.found.add(incident);
		remember(List.of(incident));
		this.counts.merge(incident.kind(), 1L, Long::sum);
		this.listeners.forEach((listener) -> tell(listener, incident));
	}

	private void tell(Consumer<Incident> listener, Incident incident) {
		this.notifier.execute(() -> {
			try {
				listener.accept(incident);
			}
			catch (RuntimeException ex) {
				this.logger.log(Level.WARNING, "A listener for incidents failed", ex);
			}
		});
	}

	@Override
	public synchronized List<Incident> latest() {
		return this.latest;
	}

	@Override
	public synchronized long count(Incident.Kind kind) {
		return this.counts.getOrDefault(kind, 0L);
	}

	@Override
	public synchronized void subscribe(Consumer<Incident> listener) {
		this.listeners.add(listener);
		this.found.forEach((incident) -> tell(listener, incident));
	}

	private record Sort(Incident.Kind kind, boolean ofCounter) {
	}

}
