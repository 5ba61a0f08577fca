package dev.firn.id.internal.seal;

/**
 * What a server tells of where a seal lies. Each value is {@link #UNKNOWN} if the server
 * will not give it, and is then not compared.
 *
 * @param table the table's identity, which a restored dump changes
 * @param row the transaction that wrote a row which is never updated, which a restore of
 * the data alone changes too
 * @param database changes in a clone
 * @param installation changes on a newly set up server, where the values above can come
 * out the same by chance
 * @param version the server's major version
 * @param primary changes when a standby is promoted, or a backup is rolled forward
 */
public record Signs(long table, long row, long database, long installation, long version, long primary) {

	public static final long UNKNOWN = 0;

	/**
	 * Says what has happened to a store that had the sealed signs.
	 * @param rewritten whether a change of the table's columns wrote the row anew
	 */
	Change since(Signs sealed, boolean rewritten) {
		if (differ(this.table, sealed.table) || differ(this.database, sealed.database)
				|| (differ(this.row, sealed.row) && !rewritten)) {
			return Change.COPY;
		}
		// An upgrade in place moves the same files to a new installation.
		if (differ(this.version, sealed.version)) {
			return Change.NONE;
		}
		if (differ(this.installation, sealed.installation)) {
			return Change.COPY;
		}
		return differ(this.primary, sealed.primary) ? Change.PROMOTION : Change.NONE;
	}

	/** Keeps what a node with more privileges sealed, unless an upgrade has ended it. */
	Signs over(Signs sealed) {
		return differ(this.version, sealed.version) ? this
				: new Signs(or(this.table, sealed.table), or(this.row, sealed.row), or(this.database, sealed.database),
						or(this.installation, sealed.installation), or(this.version, sealed.version),
						or(this.primary, sealed.primary));
	}

	private static boolean differ(long one, long other) {
		return one != UNKNOWN && other != UNKNOWN && one != other;
	}

	private static long or(long sign, long otherwise) {
		return (sign != UNKNOWN) ? sign : otherwise;
	}

	enum Change {

		NONE, PROMOTION, COPY

	}

}
