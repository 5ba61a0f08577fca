package dev.firn.id.autoconfigure.json.web;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.firn.id.autoconfigure.json.IdAnnotations;
import org.jspecify.annotations.Nullable;

import org.springframework.core.MethodParameter;
import org.springframework.util.CollectionUtils;

/**
 * The response of an annotated controller method, with its ids as strings. The wrapper
 * keeps Jackson from going by the declared type, and Spring from sending a lone string
 * without its quotes.
 */
record IdBody(@JsonValue @Nullable Object json) {

	static boolean isReturnedBy(MethodParameter returnType) {
		return IdAnnotations.of(returnType) == IdAnnotations.STRING;
	}

	/** Returns the body itself if it is no long and no container. */
	static @Nullable Object quoted(@Nullable Object body) {
		return withLeaves(body, (leaf) -> (leaf instanceof Long id) ? id.toString() : leaf);
	}

	/** Changes the values in optionals, arrays, collections and maps, in a copy. */
	static @Nullable Object withLeaves(@Nullable Object body, UnaryOperator<Object> change) {
		if (body instanceof Optional<?> optional) {
			return withLeaves(optional.orElse(null), change);
		}
		if (body instanceof long[] || body instanceof Object[]) {
			return withLeaves(CollectionUtils.arrayToList(body), change);
		}
		if (body instanceof Collection<?> elements) {
			return elements.stream().map((element) -> withLeaves(element, change)).toList();
		}
		if (body instanceof Map<?, ?> map) {
			Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
			map.forEach((key, value) -> copy.put(key, withLeaves(value, change)));
			return copy;
		}
		return (body != null) ? change.apply(body) : null;
	}

	@SuppressWarnings("ReferenceEquality")
	static @Nullable Object forJackson(@Nullable Object body) {
		Object quoted = quoted(body);
		return (quoted != body) ? new IdBody(quoted) : body;
	}

}
