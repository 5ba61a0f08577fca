package dev.firn.id.autoconfigure.persistence.column;

import org.jspecify.annotations.Nullable;

/**
 * A column or a field in the application's data. Two are equal if they are the same
 * place, and {@code toString()} names it.
 */
public interface StoredColumn {

	/**
	 * Returns the highest whole number up to a limit, among all rows, whatever filters
	 * and soft deletes would hide. It is 0 if there is none, or no table yet.
	 * @throws Unreadable if trying again would not help
	 */
	long highest(long limit);

	/** The column is missing, closed to this user, or too long to read in time. */
	final class Unreadable extends RuntimeException {

		private static final long serialVersionUID = 1L;

		public Unreadable(String message, @Nullable Throwable cause) {
			super(message, cause);
		}

	}

}
