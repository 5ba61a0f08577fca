package dev.firn.id.internal.seal;

import org.jspecify.annotations.Nullable;

/**
 * A store that can keep a seal. It holds no policy: a {@link SealKeeper} decides what to
 * write. Any exception means that the outcome is unknown.
 */
public interface SealStore {

	SealReading readSeal();

	/**
	 * Durably replaces the seal, unless someone else has. The caller reads again to learn
	 * which.
	 * @param expected null if there must be none
	 */
	void replaceSeal(@Nullable Seal expected, Seal next);

	/** Returns the latest heartbeat of a node that has not stopped, or 0. */
	long lastHeard();

	/**
	 * Returns Firn's other store in the same database, if that has a seal. A ledger and
	 * counters there share their server's fate.
	 */
	default @Nullable SealStore neighbour() {
		return null;
	}

}
