package dev.firn.id.autoconfigure.series;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Knows the very strings that a rollback took back, for as long as anything holds them. A
 * record cannot lose its number, nor can a copy of an object, and a retry with one must
 * not pass for an import.
 */
final class RevokedNumbers {

	private final Map<Integer, List<WeakNumber>> byIdentity = new HashMap<>();

	private final ReferenceQueue<String> collected = new ReferenceQueue<>();

	synchronized void add(String number) {
		for (Reference<?> gone = this.collected.poll(); gone != null; gone = this.collected.poll()) {
			WeakNumber entry = (WeakNumber) gone;
			this.byIdentity.computeIfPresent(entry.identity,
					(identity, entries) -> (entries.remove(entry) && entries.isEmpty()) ? null : entries);
		}
		WeakNumber entry = new WeakNumber(number, this.collected);
		this.byIdentity.computeIfAbsent(entry.identity, (identity) -> new ArrayList<>(1)).add(entry);
	}

	synchronized boolean contains(String number) {
		return this.byIdentity.getOrDefault(System.identityHashCode(number), List.of())
			.stream()
			.anyMatch((entry) -> entry.refersTo(number));
	}

	private static final class WeakNumber extends WeakReference<String> {

		private final int identity;

		WeakNumber(String number, ReferenceQueue<String> queue) {
			super(number, queue);
			this.identity = System.identityHashCode(number);
		}

	}

}
