package dev.firn.id.autoconfigure.typed;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

import dev.firn.id.form.PublicIds;
import org.jspecify.annotations.Nullable;

/** One application's keys for hidden ids. It knows its types by name only. */
public final class IdKeys implements KeySource {

	public static final String REMEDY = "Make a key with `openssl rand -base64 32`, keep it as a secret, and give it to"
			+ " every node as firn.public-id.keys (FIRN_PUBLIC_ID_KEYS).";

	private final Map<String, PublicIds> byPrefix;

	private final Set<String> types = ConcurrentHashMap.newKeySet();

	/**
	 * The keys of applications that started while this one ran, as in a test suite. They
	 * took over {@code toString()}, so this one's links may have been made with them.
	 */
	private final List<IdKeys> later = new CopyOnWriteArrayList<>();

	private volatile @Nullable PublicIds shared;

	/** Takes the codecs of the prefixes that have keys of their own. */
	public IdKeys(Map<String, PublicIds> byPrefix) {
		this.byPrefix = new TreeMap<>(byPrefix);
	}

	/** Sets the codec of every other prefix. */
	public void share(PublicIds codec) {
		this.shared = codec;
	}

	/**
	 * Claims a type, which other applications' keys then serve only if they claim it too.
	 */
	public void claim(Class<?> type) {
		this.types.add(type.getName());
	}

	public Set<String> prefixesWithOwnKeys() {
		return Set.copyOf(this.byPrefix.keySet());
	}

	/** Returns this application's own codec for a prefix, or null if it has no key. */
	public @Nullable PublicIds codec(String prefix) {
		return this.byPrefix.getOrDefault(prefix, this.shared);
	}

	/** Returns the shared codec, or else that of the first prefix, or else null. */
	public @Nullable PublicIds anyCodec() {
		PublicIds codec = this.shared;
		return (codec != null) ? codec : this.byPrefix.values().stream().findFirst().orElse(null);
	}

	@Override
	public List<PublicIds> codecsFor(Class<?> type, String prefix) {
		PublicIds own = codec(prefix);
		if (own == null || this.later.isEmpty()) {
			return (own != null) ? List.of(own) : List.of();
		}
		Stream<PublicIds> others = this.later.stream()
			.filter((keys) -> keys.claims(type) || !claims(type))
			.flatMap((keys) -> Stream.ofNullable(keys.codec(prefix)));
		return Stream.concat(Stream.of(own), others).toList();
	}

	boolean claims(Class<?> type) {
		return this.types.contains(type.getName());
	}

	void followedBy(IdKeys keys) {
		this.later.add(keys);
	}

}
