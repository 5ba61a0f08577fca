package dev.firn.id.autoconfigure.typed;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

import dev.firn.id.form.PublicIds;

/**
 * The keys of the applications that are running in this process. This is Firn's one piece
 * of static state: {@code toString()} has no other way to a key. It refers to no class of
 * an application, so it keeps no class loader alive.
 */
public final class OpenKeys implements KeySource {

	public static final OpenKeys ALL = new OpenKeys();

	/** The newest first, since in a test suite that is the one under test. */
	private final List<IdKeys> open = new CopyOnWriteArrayList<>();

	private OpenKeys() {
	}

	public synchronized void add(IdKeys keys) {
		this.open.forEach((earlier) -> earlier.followedBy(keys));
		this.open.add(0, keys);
	}

	public synchronized void remove(IdKeys keys) {
		this.open.remove(keys);
	}

	/** A type that no application claims, such as a library's, is served by them all. */
	@Override
	public List<PublicIds> codecsFor(Class<?> type, String prefix) {
		List<PublicIds> claiming = new ArrayList<>();
		List<PublicIds> others = new ArrayList<>();
		for (IdKeys keys : this.open) {
			(keys.claims(type) ? claiming : others).addAll(keys.codecsFor(type, prefix));
		}
		return claiming.isEmpty() ? others : claiming;
	}

}
