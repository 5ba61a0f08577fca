package dev.firn.id.internal.receipts;

import java.util.function.Function;

import dev.firn.id.internal.seal.SealReading;
import org.jspecify.annotations.Nullable;

/**
 * One node's call on one counter.
 *
 * @param node names the node's receipt, and is never below {@link #FIRST_NODE}
 * @param offset the database to call, or null for whichever is next
 * @param now the node's wall clock, by which old receipts are pruned
 * @param creates whether to make the counter's row first. Otherwise nothing is stored if
 * the row is missing.
 * @param decide may be called again if the transaction is rolled back
 */
public record Visit(String counter, long node, @Nullable Integer offset, long now, boolean creates,
		Function<Stored, Entry> decide) {

	/** Lower values are reserved for the store's own rows in the table of receipts. */
	public static final long FIRST_NODE = 16;

	/**
	 * What a database holds.
	 *
	 * @param exists whether the counter has a row
	 * @param receipts null if it cannot keep any
	 */
	public record Stored(Residue residue, boolean exists, long lastTaken, @Nullable Receipts receipts,
			SealReading seal) {
	}

	/**
	 * A counter's receipts. Each value is 0 if there is none.
	 *
	 * @param own the calling node's, or null if it has none
	 * @param pruned the highest that has been deleted for its age
	 * @param highest the highest of all
	 * @param liftedTo the latest lift that any of them records
	 */
	public record Receipts(@Nullable Long own, long pruned, long highest, long liftedTo, Lifts lifts) {

		public static final Receipts NONE = new Receipts(null, 0, 0, 0, Lifts.NONE);

	}

	/**
	 * What a visit stores, and the numbers that it takes.
	 *
	 * @param before what it was decided on
	 * @param lastTaken the counter's new value, and that of the receipt
	 * @param liftedTo the latest lift, which the receipt records too
	 */
	public record Entry(Stored before, long lastTaken, long liftedTo, Lifts lifts, long first, int count) {

		private static final int PUT_OFF = -1;

		/** Stores nothing: the node has to do something outside the transaction first. */
		public static Entry putOff(Stored before) {
			return new Entry(before, 0, 0, Lifts.NONE, 0, PUT_OFF);
		}

		public boolean isPutOff() {
			return this.count == PUT_OFF;
		}

	}

}
