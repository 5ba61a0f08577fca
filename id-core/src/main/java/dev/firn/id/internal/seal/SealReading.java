package dev.firn.id.internal.seal;

import org.jspecify.annotations.Nullable;

/**
 * A store's seal, and the signs that its server gives now.
 *
 * @param signs null if the server gives none, and the store so has no seal
 * @param seal null if none has been written
 * @param rewritten whether the row's sign comes from a change of the table's columns
 */
public record SealReading(@Nullable Signs signs, @Nullable Seal seal, boolean rewritten) {

	public static final SealReading NO_SIGNS = new SealReading(null, null, false);

	/** Tells whether there is nothing for a {@link SealKeeper} to decide. */
	public boolean isSettled() {
		return this.signs == null
				|| (this.seal != null && this.signs.over(this.seal.signs()).equals(this.seal.signs()));
	}

	/** Returns when the store was last found to be a copy, or 0. */
	public long copiedAt() {
		return (this.seal != null) ? this.seal.copiedAt() : 0;
	}

}
