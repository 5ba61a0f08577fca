package dev.firn.id.autoconfigure.json.graphql;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.typed.IdForms;
import dev.firn.id.autoconfigure.typed.IdKeys;
import dev.firn.id.autoconfigure.typed.InvalidIdException;
import dev.firn.id.form.PublicIds;
import org.jspecify.annotations.Nullable;

import org.springframework.data.domain.KeysetScrollPosition;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.graphql.data.pagination.CursorStrategy;
import org.springframework.util.ClassUtils;

/**
 * Lets a keyset cursor hold typed ids, as their texts. Where there are hidden ids it is
 * also signed: a client could otherwise put a number in it, and page from there.
 */
record GraphQlCursors(CursorStrategy<ScrollPosition> plain, IdForms forms, Supplier<IdKeys> keys,
		@Nullable ClassLoader loader) implements CursorStrategy<ScrollPosition> {

	/**
	 * Stands between a key's property and its type, and between a signature and the rest.
	 */
	private static final String SEPARATOR = ":";

	private static final String SIGNATURE = "firncursor";

	@Override
	public boolean supports(Class<?> type) {
		return this.plain.supports(type);
	}

	@Override
	public String toCursor(ScrollPosition position) {
		if (!(position instanceof KeysetScrollPosition keyset)) {
			return this.plain.toCursor(position);
		}
		Map<String, Object> values = new LinkedHashMap<>();
		keyset.getKeys().forEach((property, value) -> {
			if (value instanceof TypedId id) {
				values.put(property + SEPARATOR + id.getClass().getName(), this.forms.print(id));
			}
			else {
				values.put(property, value);
			}
		});
		String cursor = this.plain.toCursor(ScrollPosition.of(values, keyset.getDirection()));
		PublicIds codec = this.keys.get().anyCodec();
		return (codec != null) ? codec.encode(SIGNATURE, digest(cursor)) + SEPARATOR + cursor : cursor;
	}

	@Override
	public ScrollPosition fromCursor(String cursor) {
		PublicIds codec = this.keys.get().anyCodec();
		boolean signed = codec != null && cursor.startsWith(SIGNATURE);
		ScrollPosition position = this.plain.fromCursor((codec != null && signed) ? verified(cursor, codec) : cursor);
		if (!(position instanceof KeysetScrollPosition keyset)) {
			return position;
		}
		if (codec != null && !signed) {
			throw refusal();
		}
		Map<String, Object> values = new LinkedHashMap<>();
		keyset.getKeys().forEach((key, value) -> {
			String[] parts = key.split(SEPARATOR, 2);
			values.put(parts[0],
					(parts.length == 1) ? value : this.forms.parse(typed(parts[1]), String.valueOf(value)));
		});
		return ScrollPosition.of(values, keyset.getDirection());
	}

	private static String verified(String cursor, PublicIds codec) {
		String[] parts = cursor.split(SEPARATOR, 2);
		try {
			if (parts.length == 2 && codec.decode(SIGNATURE, parts[0]) == digest(parts[1])) {
				return parts[1];
			}
		}
		catch (IllegalArgumentException ex) {
			throw refusal();
		}
		throw refusal();
	}

	private Class<?> typed(String name) {
		if (ClassUtils.isPresent(name, this.loader)
				&& IdForms.isTyped(ClassUtils.resolveClassName(name, this.loader))) {
			return ClassUtils.resolveClassName(name, this.loader);
		}
		throw refusal();
	}

	/** The codec hides a number and checks it, so the hidden digest is a signature. */
	private static long digest(String cursor) {
		try {
			byte[] hash = MessageDigest.getInstance("SHA-256").digest(cursor.getBytes(StandardCharsets.UTF_8));
			return ByteBuffer.wrap(hash).getLong() >>> 1;
		}
		catch (NoSuchAlgorithmException ex) {
			throw new IllegalStateException("This JVM has no SHA-256.", ex);
		}
	}

	private static InvalidIdException refusal() {
		return new InvalidIdException(
				"This cursor was changed, or made with an unknown key. Start from the first page.");
	}

}
