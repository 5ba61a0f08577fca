package dev.firn.id.entity;

import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.typed.IdText;
import dev.firn.id.autoconfigure.typed.IdType;
import dev.firn.id.autoconfigure.typed.OpenKeys;

/**
 * The text of a {@link TypedId}: what stands for it in URLs, JSON and messages. A type
 * that returns it from {@code toString()} is printed correctly by every library.
 *
 * <pre>
 * &#64;PublicId("ord")
 * record OrderId(long value) implements TypedId {
 *     &#64;Override public String toString() { return Ids.text(this); }
 * }
 * </pre>
 *
 * A hidden id uses the keys of the application that is running in this process.
 */
public final class Ids {

	private Ids() {
	}

	/**
	 * Returns an id's text. It never throws, and never shows a hidden number: with no key
	 * the result is {@code ord_(no key)}, and for a negative number
	 * {@code ord_(invalid)}.
	 */
	public static String text(TypedId id) {
		return IdText.orPlaceholder(id);
	}

	/**
	 * Returns the id that a text stands for.
	 * @throws IllegalArgumentException naming the cause, if it is no text of this type
	 * @throws IllegalStateException if the type is hidden, and there is no key
	 */
	public static <T extends TypedId> T parse(Class<T> type, String text) {
		return type.cast(IdType.of(type).parse(text, OpenKeys.ALL));
	}

}
