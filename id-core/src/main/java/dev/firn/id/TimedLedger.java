package dev.firn.id;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

import dev.firn.id.internal.host.Host;
import dev.firn.id.internal.limits.RecordLimit;
import dev.firn.id.internal.store.CachingStore;
import dev.firn.id.internal.store.Glance;
import dev.firn.id.internal.store.GlanceStore;
import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.MemoryLedger;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import org.jspecify.annotations.Nullable;

/**
 * One namespace of a ledger, where every call has a time-out and every failure is a
 * {@link LedgerException}.
 */
final class TimedLedger {

	static final long TIMEOUT = 5_000;

	private final CallLimit calls = new CallLimit();

	private final Ledger ledger;

	private final Namespace namespace;

	private final Host host;

	private final @Nullable Glances glances;

	/** From the last {@link #glance}, for the claim that follows it. */
	private @Nullable String layoutSeen;

	private volatile LongSupplier timeout = () -> TIMEOUT;

	private volatile Predicate<String> waitOn = (silence) -> false;

	TimedLedger(Settings settings) {
		this(settings, settings.namespace());
	}

	TimedLedger(Settings settings, Namespace namespace) {
		this(settings, namespace, null);
	}

	private TimedLedger(Settings settings, Namespace namespace, @Nullable Glances glances) {
		this.glances = glances;
		this.ledger = settings.ledger();
		this.namespace = namespace;
		this.host = settings.host();
	}

	/** Has a glance taken with each write, if the ledger can do that. */
	static TimedLedger glancing(Settings settings) {
		return new TimedLedger(settings, settings.namespace(),
				(settings.ledger() instanceof GlanceStore store) ? new Glances(store, settings) : null);
	}

	/** Gives up on each call after the milliseconds that this says. */
	void timeout(LongSupplier millis) {
		this.timeout = millis;
		this.waitOn = (silence) -> false;
	}

	/**
	 * Waits for each call for as long as this says, which is told of the silence every
	 * five seconds. To give up would lose the call's place in the queue of a busy pool.
	 */
	void waitOnWhile(Predicate<String> worthIt) {
		this.timeout = () -> TIMEOUT;
		this.waitOn = worthIt;
	}

	List<NodeRecord> records() {
		return call(this::list);
	}

	/** For what is not worth holding a heartbeat up. */
	List<NodeRecord> recordsIfQuick() {
		return call(this::list, (silence) -> false);
	}

	/** Tells whether the store has a cache of the records, and that shows just these. */
	boolean cacheShows(Collection<NodeRecord> known) {
		return this.ledger instanceof CachingStore store
				&& Set.copyOf(call(() -> store.cachedRecords(this.namespace))).equals(Set.copyOf(known));
	}

	private List<NodeRecord> list() {
		List<NodeRecord> records = this.ledger.records(this.namespace);
		if (records.size() > RecordLimit.MAX) {
			throw new LedgerException(RecordLimit.exceededIn(this.namespace.name()));
		}
		return records;
	}

	Optional<NodeRecord> record(int number) {
		return call(() -> this.ledger.record(this.namespace, number));
	}

	boolean compareAndSet(long expectedVersion, NodeRecord next) {
		AtomicInteger sent = new AtomicInteger();
		boolean applied = call(() -> {
			sent.incrementAndGet();
			return (this.glances != null) ? this.glances.compareAndSet(expectedVersion, next)
					: this.ledger.compareAndSet(this.namespace, expectedVersion, next);
		});
		if (!applied && sent.get() > 1) {
			throw new LedgerException("A slow write was sent again, and may have collided with itself.");
		}
		return applied;
	}

	/** Returns null if the ledger gives none. */
	@Nullable Glance glance() {
		Glances source = this.glances;
		Glance glance = (source != null) ? call(() -> Optional.ofNullable(source.take())).orElse(null) : null;
		this.layoutSeen = (glance != null) ? glance.layout() : null;
		return glance;
	}

	@Nullable Glance glanceWith(NodeRecord written) {
		return (this.glances != null) ? this.glances.takenWith(written) : null;
	}

	Optional<String> layout() {
		String seen = this.layoutSeen;
		this.layoutSeen = null;
		return (seen != null) ? Optional.of(seen) : call(() -> this.ledger.layout(this.namespace));
	}

	String recordLayout(String layout) {
		return call(() -> this.ledger.recordLayout(this.namespace, layout));
	}

	OptionalLong time() {
		return call(() -> this.ledger.time(this.namespace));
	}

	/**
	 * A counter would let two writers reach the same version after the store failed over.
	 */
	long freshVersion() {
		long version = this.host.secureRandom();
		return (version != NodeRecord.ABSENT) ? version : freshVersion();
	}

	/** Runs work that may block on the ledger, and gives up on it after the limit. */
	<T> T within(long limit, Supplier<T> work) {
		CompletableFuture<T> answer = new CompletableFuture<>();
		send(work, answer, () -> {
		});
		return await(answer, limit).orElseThrow(() -> new LedgerException(silence(limit)));
	}

	<T> T call(Supplier<T> operation) {
		return call(operation, this.waitOn);
	}

	/**
	 * A call may hang on a connection that has died. So one that is waited for is also
	 * sent again, and the first answer counts.
	 */
	private <T> T call(Supplier<T> operation, Predicate<String> waitOn) {
		CompletableFuture<T> answer = new CompletableFuture<>();
		long began = this.host.monotonicMillis();
		long waited = 0;
		while (true) {
			Runnable ended = this.calls.admit(began + waited);
			if (ended != null) {
				send(operation, answer, ended);
			}
			else if (waited == 0) {
				throw new LedgerException("The ledger has not answered the calls before this one.");
			}
			long limit = this.timeout.getAsLong();
			Optional<T> result = await(answer, limit);
			if (result.isPresent()) {
				return result.get();
			}
			// Under a manual clock no time passes, and nothing would end the wait.
			waited = this.host.monotonicMillis() - began;
			if (waited == 0 || !waitOn.test(silence(waited))) {
				throw new LedgerException(silence(limit));
			}
		}
	}

	private <T> void send(Supplier<T> work, CompletableFuture<T> answer, Runnable afterwards) {
		Executor executor = (this.ledger instanceof MemoryLedger) ? Runnable::run : this.host::execute;
		try {
			executor.execute(() -> {
				try {
					T result;
					try {
						result = work.get();
					}
					finally {
						// First, so that the next call finds room.
						afterwards.run();
					}
					answer.complete(result);
				}
				catch (RuntimeException | Error ex) {
					answer.completeExceptionally(ex);
				}
			});
		}
		catch (OutOfMemoryError ex) {
			afterwards.run();
			throw ex;
		}
	}

	private <T> Optional<T> await(Future<T> answer, long limit) {
		try {
			return Optional.of(this.host.await(answer, limit));
		}
		catch (TimeoutException ex) {
			return Optional.empty();
		}
		catch (ExecutionException ex) {
			throw (ex.getCause() instanceof LedgerException known) ? known
					: new LedgerException(String.valueOf(ex.getCause()), ex.getCause());
		}
	}

	private static String silence(long millis) {
		return "The ledger did not answer within " + Text.span(millis) + ".";
	}

}
