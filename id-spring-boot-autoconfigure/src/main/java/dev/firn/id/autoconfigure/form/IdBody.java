package dev.firn.id.autoconfigure.form;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.firn.id.autoconfigure.internal.form.Marking;
import org.jspecify.annotations.Nullable;

import org.springframework.core.MethodParameter;

/**
 * The response of an annotated controller method, with its ids as strings. The wrapper
 * keeps Jackson from going by the declared type, and Spring from sending a lone string
 * without its quotes.
 */
record IdBody(@JsonValue @Nullable Object json) {

	static boolean isReturnedBy(MethodParameter returnType) {
		return Marking.of(returnType) == Marking.STRING;
	}

	/** Returns the body itself if it is no long and no container. */
	static @Nullable Object quoted(@Nullable Object body) {
		if (body instanceof Long id) {
			return id.toString();
		}
		if (body instanceof Optional<?> optional) {
			return quoted(optional.orElse(null));
		}
		if (body instanceof long[] ids) {
			return Arrays.stream(ids).mapToObj(Long::toString).toList();
		}
		if (body instanceof Object[] elements) {
			return quoted(Arrays.asList(elements));
		}
		if (body instanceof Collection<?> elements) {
			return elements.stream().map(IdBody::quoted).toList();
		}
		if (body instanceof Map<?, ?> map) {
			Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
			map.forEach((key, value) -> copy.put(key, quoted(value)));
			return copy;
		}
		return body;
	}

	@SuppressWarnings("ReferenceEquality")
	static @Nullable Object forJackson(@Nullable Object body) {
		Object quoted = quoted(body);
		return (quoted != body) ? new IdBody(quoted) : body;
	}

}
