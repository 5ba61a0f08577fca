package dev.firn.id.autoconfigure.typed;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

import dev.firn.id.StartRefusedException;

/** An application's classes of typed ids. It sees to it that a prefix has one owner. */
public final class IdTypes {

	private final Map<Class<?>, IdType<?>> described = new ConcurrentHashMap<>();

	private final Map<String, Class<?>> owners = new ConcurrentHashMap<>();

	private final List<IdType<?>> found;

	/** Refuses a class that cannot work. */
	public IdTypes(Class<?>... found) {
		this.found = Stream.of(found).<IdType<?>>map(this::of).toList();
	}

	/** Returns those in the application's packages. */
	public List<IdType<?>> all() {
		return this.found;
	}

	/** Returns those, and the others that have been met so far. */
	public Collection<IdType<?>> known() {
		return Collections.unmodifiableCollection(this.described.values());
	}

	/** Describes any typed id, such as one from a library that an integration meets. */
	public IdType<?> of(Class<?> type) {
		IdType<?> known = this.described.get(type);
		return (known != null) ? known : this.described.computeIfAbsent(type, this::describe);
	}

	private IdType<?> describe(Class<?> type) {
		IdType<?> id = IdType.of(type);
		String prefix = id.prefix();
		Class<?> owner = (prefix != null) ? this.owners.putIfAbsent(prefix, type) : null;
		if (owner != null) {
			throw new StartRefusedException(owner.getName() + " and " + type.getName() + " both have the prefix '"
					+ prefix + "', so one's id would pass as the other's.", "Give each @PublicId a prefix of its own.");
		}
		return id;
	}

}
