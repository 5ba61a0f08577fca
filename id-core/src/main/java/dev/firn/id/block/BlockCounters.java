package dev.firn.id.block;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import dev.firn.id.IdUnavailableException;
import dev.firn.id.StartRefusedException;
import dev.firn.id.incident.Incidents;
import dev.firn.id.internal.IncidentLog;
import dev.firn.id.internal.host.Host;
import dev.firn.id.internal.host.SystemHost;
import dev.firn.id.internal.receipts.ReceiptStore;
import dev.firn.id.internal.receipts.Witness;
import dev.firn.id.internal.text.InvalidSettingException;
import dev.firn.id.internal.text.Setting;
import dev.firn.id.internal.text.Text;
import dev.firn.id.internal.text.Warnings;
import dev.firn.id.internal.text.Warnings.Topic;
import dev.firn.id.internal.text.Warnings.Warning;
import org.jspecify.annotations.Nullable;

import static dev.firn.id.internal.text.InvalidSettingException.requireWithin;

/**
 * The named counters of one {@link BlockStore}. A crash or a restart leaves a gap and
 * never a repeat. The store is called only from background threads. On Firn's own stores,
 * one heartbeat every ten seconds also checks that no counter in use has gone back.
 * Thread-safe.
 */
public final class BlockCounters implements AutoCloseable {

	/** Lower case only, so that no property source or collation can confuse two names. */
	private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9_-]{0,63}");

	private static final Logger logger = System.getLogger(BlockCounters.class.getName());

	private static final long LEAP_IN_BLOCKS = 10_000;

	private static final long MAX_LEAP = 1_000_000_000_000_000L;

	private static final long CLOSE_TIMEOUT = 2_000;

	/**
	 * A counter is never removed from memory, so without a limit, names that come from
	 * requests could fill the heap.
	 */
	static final int MAX_COUNTERS = 100_000;

	private final Map<String, BlockCounter> counters = new ConcurrentHashMap<>();

	private final BlockStore store;

	private final Function<String, CounterSettings> settings;

	private final Duration timeout;

	private final @Nullable Long leap;

	private final Host host;

	private final IncidentLog incidents = new IncidentLog(BlockCounters.class);

	private final Lock lifecycle = new ReentrantLock();

	private final List<Consumer<BlockCounter>> watchers = new ArrayList<>();

	private final List<Witness> witnesses = new CopyOnWriteArrayList<>();

	private volatile Heartbeat heartbeat;

	private boolean closed;

	/** Uses {@link CounterSettings#DEFAULT} and a time-out of five seconds. */
	public BlockCounters(BlockStore store) {
		this(store, (name) -> CounterSettings.DEFAULT, Duration.ofSeconds(5));
	}

	/**
	 * @param settings gives the settings for a counter's name
	 * @param timeout how long a caller may wait for the store, from 1 ms to an hour
	 */
	public BlockCounters(BlockStore store, Function<String, CounterSettings> settings, Duration timeout) {
		this(store, settings, timeout, null);
	}

	/**
	 * @param leap how far a counter that has gone back is lifted above the highest number
	 * known, up to 10^15; null for 10,000 times its size; 0 to refuse numbers instead,
	 * until its start is raised
	 * @see #BlockCounters(BlockStore, Function, Duration)
	 */
	public BlockCounters(BlockStore store, Function<String, CounterSettings> settings, Duration timeout,
			@Nullable Long leap) {
		this(store, settings, timeout, leap, new SystemHost("firn-blocks"));
	}

	BlockCounters(BlockStore store, Function<String, CounterSettings> settings, Duration timeout, @Nullable Long leap,
			Host host) {
		requireWithin(Setting.LEAP, Objects.requireNonNullElse(leap, 0L), 0, MAX_LEAP);
		if (timeout.compareTo(Duration.ofMillis(1)) < 0 || timeout.compareTo(Duration.ofHours(1)) > 0) {
			throw new InvalidSettingException(Setting.TIMEOUT, timeout + " is out of range.",
					"Use a duration from 1 ms to an hour.");
		}
		this.store = store;
		this.settings = settings;
		this.timeout = timeout;
		this.leap = leap;
		this.host = host;
		this.heartbeat = new Heartbeat(store, host, this.incidents);
	}

	/**
	 * Returns the next number of the named counter.
	 * @throws IdUnavailableException if this node has none left and the store gives none
	 * in time
	 */
	public long next(String name) {
		return counter(name).next();
	}

	/**
	 * Returns the named counter, to keep for the fastest calls. Does no I/O.
	 * @param name 1 to 64 lower-case letters, digits, hyphens and underscores
	 * @throws IllegalStateException if it would be counter 100,001 on this node
	 */
	public BlockCounter counter(String name) {
		BlockCounter counter = this.counters.get(name);
		return (counter != null) ? counter : create(name);
	}

	private BlockCounter create(String name) {
		if (!NAME.matcher(name).matches()) {
			throw new IllegalArgumentException("'" + Text.brief(name)
					+ "' cannot name a counter. Use 1 to 64 lower-case letters, digits, hyphens and underscores, starting with a letter or digit.");
		}
		CounterSettings chosen = this.settings.apply(name);
		CounterSetup setup = new CounterSetup(name, chosen,
				Objects.requireNonNullElse(this.leap, LEAP_IN_BLOCKS * chosen.size()), this.timeout.toMillis(),
				this.store, this.host, this.witnesses, this.incidents, new CounterTotals());
		this.lifecycle.lock();
		try {
			BlockCounter earlier = this.counters.get(name);
			if (earlier != null) {
				return earlier;
			}
			if (this.counters.size() >= MAX_COUNTERS) {
				throw new IllegalStateException("Counter " + name + " is refused: this node has " + MAX_COUNTERS
						+ " counters, which is the limit. Let several uses share one counter.");
			}
			if (this.counters.isEmpty() && !(this.store instanceof ReceiptStore)) {
				logger.log(Level.WARNING,
						"This BlockStore is not one of Firn's, and keeps no receipts. If it goes back, "
								+ "as after a restore, that cannot be noticed, and numbers can repeat.");
			}
			BlockCounter created = new BlockCounter(setup, this.heartbeat);
			if (this.closed) {
				created.close();
			}
			this.counters.put(name, created);
			this.watchers.forEach((watcher) -> watcher.accept(created));
			return created;
		}
		finally {
			this.lifecycle.unlock();
		}
	}

	/**
	 * Shows the watcher each counter that has been asked for, and each later one on the
	 * thread that first asks for it. For registering meters.
	 */
	public void watch(Consumer<BlockCounter> watcher) {
		this.lifecycle.lock();
		try {
			this.watchers.add(watcher);
			this.counters.values().forEach(watcher);
		}
		finally {
			this.lifecycle.unlock();
		}
	}

	/** Not for users. */
	public void consult(Witness witness) {
		this.witnesses.add(witness);
	}

	/** Returns each counter that has been asked for, by name. Does no I/O. */
	public List<CounterStatus> status() {
		return this.counters.values()
			.stream()
			.map(BlockCounter::status)
			.sorted(Comparator.comparing(CounterStatus::name))
			.toList();
	}

	/** Returns what an operator should know about the store. Does no I/O. */
	public List<String> warnings() {
		return new Warnings(Stream
			.concat(this.store.warnings().stream().map((text) -> new Warning(Topic.OTHER, text)),
					this.heartbeat.warnings().map((text) -> new Warning(Topic.HEARTBEAT, text)))
			.toList());
	}

	/**
	 * Returns what the store has lost, as found by any node, and the numbers to check.
	 */
	public Incidents incidents() {
		return this.incidents;
	}

	/**
	 * Serves numbers again after {@link #close()}, from new blocks, and prepares the
	 * counters that had been prepared. Does nothing to counters that are open.
	 * @throws StartRefusedException as {@link BlockCounter#prepare()} does
	 */
	public void restart() {
		if (changeTo(false, this::reopen)) {
			this.counters.values().stream().filter(BlockCounter::wasPrepared).forEach(BlockCounter::prepare);
		}
	}

	private void reopen() {
		this.heartbeat = new Heartbeat(this.store, this.host, this.incidents);
		this.counters.values().forEach((counter) -> counter.restart(this.heartbeat));
	}

	/**
	 * Stops fetching and drops the numbers in memory. Waits up to two seconds for a last
	 * check that the store has lost nothing, and leaves the store open.
	 */
	@Override
	public void close() {
		if (changeTo(true, this::shut)) {
			long deadline = this.host.monotonicMillis() + CLOSE_TIMEOUT;
			if (!this.heartbeat.awaitEnd(deadline)
					|| !this.counters.values().stream().allMatch((counter) -> counter.worker().awaitEnd(deadline))) {
				logger.log(Level.WARNING, "The counters are closed, but their store has not answered a last call.");
			}
		}
	}

	private void shut() {
		this.counters.values().forEach(BlockCounter::close);
		this.heartbeat.close();
	}

	private boolean changeTo(boolean close, Runnable change) {
		this.lifecycle.lock();
		try {
			if (this.closed == close) {
				return false;
			}
			this.closed = close;
			change.run();
			return true;
		}
		finally {
			this.lifecycle.unlock();
		}
	}

}
