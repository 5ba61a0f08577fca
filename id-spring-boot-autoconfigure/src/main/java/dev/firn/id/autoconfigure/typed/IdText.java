package dev.firn.id.autoconfigure.typed;

import java.util.List;
import java.util.Locale;

import dev.firn.id.TypedId;
import dev.firn.id.entity.PublicId;
import dev.firn.id.form.Base32;
import dev.firn.id.form.PublicIds;
import org.jspecify.annotations.Nullable;

/**
 * Writes typed ids. It asks nothing of a type's shape, so it can serve while that is
 * checked.
 */
public final class IdText {

	private IdText() {
	}

	/**
	 * Returns the text, or null if the id is hidden and there is no key.
	 * @throws IllegalArgumentException if a public id is negative
	 */
	public static @Nullable String of(TypedId id, KeySource keys) {
		PublicId form = id.getClass().getAnnotation(PublicId.class);
		if (form == null) {
			return Long.toString(id.value());
		}
		if (!form.hidden()) {
			return form.value() + "_" + Base32.encode(id.value()).toLowerCase(Locale.ROOT);
		}
		List<PublicIds> codecs = keys.codecsFor(id.getClass(), form.value());
		return codecs.isEmpty() ? null : codecs.get(0).encode(form.value(), id.value());
	}

	/** For {@code toString()}, which logs and debuggers call, and which must not fail. */
	public static String orPlaceholder(TypedId id) {
		String lack = "no key";
		try {
			String text = of(id, OpenKeys.ALL);
			if (text != null) {
				return text;
			}
		}
		catch (IllegalArgumentException ex) {
			lack = "invalid";
		}
		return id.getClass().getAnnotation(PublicId.class).value() + "_(" + lack + ")";
	}

}
