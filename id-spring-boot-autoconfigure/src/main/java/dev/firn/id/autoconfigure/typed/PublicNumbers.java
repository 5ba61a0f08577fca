package dev.firn.id.autoconfigure.typed;

import java.util.Locale;
import java.util.function.Supplier;

import dev.firn.id.form.PublicIds;

/** Finds the number behind a public id of any type, for an operator. */
public record PublicNumbers(IdTypes types, Supplier<IdKeys> keys) {

	/** Whether this has the prefix of a type that hides nothing. */
	public boolean isVisible(String text) {
		String prefix = prefixOf(text);
		return this.types.known().stream().anyMatch((type) -> !type.hidden() && prefix.equals(type.prefix()));
	}

	/**
	 * Undoes the hiding. The type need not be one of this application's, if the key is.
	 * @throws IllegalArgumentException naming the cause, and never repeating the text
	 */
	public long reveal(String text) {
		String prefix = prefixOf(text);
		if (prefix.isEmpty()) {
			throw new IllegalArgumentException("This is not a public id: it has no prefix, such as ord_.");
		}
		if (isVisible(text)) {
			return IdType.visible(prefix, text);
		}
		PublicIds codec = this.keys.get().codec(prefix);
		if (codec == null) {
			throw new IllegalArgumentException(
					"This node has no key for that hidden id. Ask one that has firn.public-id.keys.");
		}
		return codec.decode(prefix, text);
	}

	private static String prefixOf(String text) {
		return text.substring(0, Math.max(text.indexOf('_'), 0)).toLowerCase(Locale.ROOT);
	}

}
