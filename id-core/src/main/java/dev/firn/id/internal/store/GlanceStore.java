package dev.firn.id.internal.store;

import java.util.function.Consumer;

import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import org.jspecify.annotations.Nullable;

/**
 * A ledger that can save round trips with a {@link Glance}. It may always give none, and
 * the node then makes the ordinary calls.
 */
public interface GlanceStore {

	/**
	 * Takes a glance by itself.
	 * @param incidents the namespace of the stored incidents
	 */
	@Nullable Glance glance(Namespace namespace, Namespace incidents);

	/**
	 * As {@link Ledger#compareAndSet}, with a glance that is taken in the write's
	 * transaction or after it. An earlier one might come from a server that has since
	 * been replaced.
	 */
	boolean compareAndSet(Namespace namespace, long expectedVersion, NodeRecord next, Namespace incidents,
			Consumer<Glance> seen);

}
