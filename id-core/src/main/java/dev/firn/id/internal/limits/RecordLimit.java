package dev.firn.id.internal.limits;

/** How many node records a namespace may have, since each claim reads them all. */
public final class RecordLimit {

	/** A ledger refuses to list more, without first reading them all. */
	public static final int MAX = 100_000;

	private RecordLimit() {
	}

	public static String exceededIn(String namespace) {
		return "Namespace '" + namespace + "' has more than " + MAX
				+ " node records, which is the most that Firn reads. Delete those whose ceiling is long past.";
	}

}
