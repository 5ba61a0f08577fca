package dev.firn.id.autoconfigure.persistence.data;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;

import org.jspecify.annotations.Nullable;

import org.springframework.beans.BeanUtils;
import org.springframework.core.CollectionFactory;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Reads and copies the maps, collections and arrays that hold an entity's children. */
final class Containers {

	private Containers() {
	}

	/** Returns null if this is no container. Of a map, it returns the values. */
	static @Nullable List<Object> elementsOf(@Nullable Object value) {
		Collection<?> elements = (value instanceof Map<?, ?> map) ? map.values() : (value instanceof Object[] array)
				? Arrays.asList(array) : (value instanceof Collection<?> collection) ? collection : null;
		return (elements != null) ? new ArrayList<>(elements) : null;
	}

	/**
	 * Returns a container like this one, with other elements in the same places. The
	 * original is left alone, since it may be unmodifiable or shared.
	 * @param declared the type that the copy must have
	 */
	@SuppressWarnings("unchecked")
	static Object copyWith(Object container, Class<?> declared, List<Object> elements) {
		if (container instanceof Object[] array) {
			return elements.toArray(array.clone());
		}
		Object copy = sameKind(container, declared);
		if (container instanceof Map<?, ?> map) {
			List<Object> keys = new ArrayList<>(map.keySet());
			Map<Object, Object> entries = (Map<Object, Object>) copy;
			entries.clear();
			for (int i = 0; i < keys.size(); i++) {
				entries.put(keys.get(i), elements.get(i));
			}
		}
		else {
			Collection<Object> collection = (Collection<Object>) copy;
			collection.clear();
			collection.addAll(elements);
		}
		return copy;
	}

	/** A clone keeps what no constructor would know: a comparator, or an enum's type. */
	private static Object sameKind(Object container, Class<?> declared) {
		Class<?> type = container.getClass();
		if (Modifier.isPublic(type.getModifiers())) {
			Method clone = ClassUtils.getMethodIfAvailable(type, "clone");
			if (clone != null) {
				return Objects.requireNonNull(ReflectionUtils.invokeMethod(clone, container));
			}
			if (ClassUtils.hasConstructor(type)
					&& !(container instanceof SortedMap || container instanceof SortedSet)) {
				return BeanUtils.instantiateClass(type);
			}
		}
		Object plain = (container instanceof Map) ? CollectionFactory.createApproximateMap(container, 0)
				: CollectionFactory.createApproximateCollection(container, 0);
		if (!declared.isInstance(plain)) {
			throw new InvalidDataAccessApiUsageException("The entities in a " + declared.getName()
					+ " need ids, and a copy of it cannot be made. Declare the property as a List, a Set or a Map.");
		}
		return plain;
	}

}
