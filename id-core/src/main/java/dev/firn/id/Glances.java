package dev.firn.id;

import java.util.concurrent.atomic.AtomicReference;

import dev.firn.id.internal.host.Host;
import dev.firn.id.internal.store.Glance;
import dev.firn.id.internal.store.GlanceStore;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import org.jspecify.annotations.Nullable;

/**
 * Has a {@link Glance} taken with each write of a node, and keeps the latest. It spares
 * the node the calls for the ledger's clock, seal and incidents. Thread-safe.
 */
final class Glances {

	/**
	 * How long writes go without, once one has brought none. A glance reads more than the
	 * write needs, and a lock or a missing grant there must not keep renewals failing.
	 */
	private static final long PAUSE = 60_000;

	private final GlanceStore store;

	private final Ledger ledger;

	private final Namespace namespace;

	private final Namespace incidents;

	private final Host host;

	private volatile long pausedUntil = Long.MIN_VALUE;

	private volatile @Nullable Taken latest;

	Glances(GlanceStore store, Settings settings) {
		this.store = store;
		this.ledger = settings.ledger();
		this.namespace = settings.namespace();
		this.incidents = StoredIncident.namespaceFor(settings.namespace());
		this.host = settings.host();
	}

	@Nullable Glance take() {
		return this.store.glance(this.namespace, this.incidents);
	}

	boolean compareAndSet(long expectedVersion, NodeRecord next) {
		long now = this.host.monotonicMillis();
		if (now < this.pausedUntil) {
			return this.ledger.compareAndSet(this.namespace, expectedVersion, next);
		}
		this.pausedUntil = now + PAUSE;
		AtomicReference<@Nullable Glance> seen = new AtomicReference<>();
		boolean applied = this.store.compareAndSet(this.namespace, expectedVersion, next, this.incidents, seen::set);
		Glance glance = seen.get();
		if (applied && glance != null) {
			this.latest = new Taken(next.version(), glance);
		}
		if (!applied || glance != null) {
			this.pausedUntil = Long.MIN_VALUE;
		}
		return applied;
	}

	@Nullable Glance takenWith(NodeRecord written) {
		Taken last = this.latest;
		return (last != null && last.version() == written.version()) ? last.glance() : null;
	}

	private record Taken(long version, Glance glance) {
	}

}
