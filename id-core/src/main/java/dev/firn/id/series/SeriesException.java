package dev.firn.id.series;

import java.sql.SQLException;

/** The database gave no number. Roll the transaction back. */
public final class SeriesException extends RuntimeException {

	private static final long serialVersionUID = 1L;

	private final SQLException failure;

	private final boolean conflict;

	SeriesException(String message, SQLException failure, boolean conflict) {
		super(message, failure);
		this.failure = failure;
		this.conflict = conflict;
	}

	public SQLException sqlException() {
		return this.failure;
	}

	/** Tells whether another transaction was in the way, so that a retry may succeed. */
	public boolean isConflict() {
		return this.conflict;
	}

}
