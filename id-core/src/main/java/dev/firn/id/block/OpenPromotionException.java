package dev.firn.id.block;

import dev.firn.id.internal.seal.SealKeeper;
import dev.firn.id.internal.text.Text;

/** No number can be fetched until it is known whether a new primary lost any. */
final class OpenPromotionException extends RuntimeException {

	private static final long serialVersionUID = 1L;

	OpenPromotionException() {
		super("Another server has taken over its database. Firn waits up to " + Text.span(SealKeeper.WAIT)
				+ " for a node that ran before to tell whether anything was lost.");
	}

}
