package dev.firn.id.autoconfigure.typed;

import org.jspecify.annotations.Nullable;

/** A value from outside is not an id. The message may be shown to its sender. */
public final class InvalidIdException extends IllegalArgumentException {

	private static final long serialVersionUID = 1L;

	public InvalidIdException(@Nullable String message) {
		super(message);
	}

}
