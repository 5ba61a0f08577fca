package dev.firn.id.internal.receipts;

import java.time.Instant;

import dev.firn.id.incident.Incident;
import dev.firn.id.incident.Incident.Kind;

/**
 * Why a counter was last lifted, as its database keeps it for every node to show.
 *
 * @param afterLoss the latest lift for lost writes that a node noticed
 * @param afterCopy the latest for a restored copy, with the time at which the seal says
 * that the copy was found
 */
public record Lifts(Lift afterLoss, Lift afterCopy) {

	public static final Lifts NONE = new Lifts(Lift.NONE, Lift.NONE);

	/**
	 * The numbers that a lift passed over or put in doubt, or 0 and 0 if there are none.
	 *
	 * @param at in Unix milliseconds
	 */
	public record Lift(long at, long from, long to) {

		public static final Lift NONE = new Lift(0, 0, 0);

		public Incident asIncident(Kind kind, String counter) {
			return new Incident(kind, Instant.ofEpochMilli(this.at), null, counter, this.from, this.to);
		}

	}

}
