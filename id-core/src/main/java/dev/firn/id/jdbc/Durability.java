package dev.firn.id.jdbc;

/** The warnings about a database that may lose a commit. */
final class Durability {

	private Durability() {
	}

	static String lazy(String setting, String safeValue) {
		return "The database runs with " + setting + ", so a crash can lose a grant and ids can then repeat. Set it to "
				+ safeValue + ".";
	}

	static String inMemory(String product) {
		return "The ledger is in an in-memory " + product + " database, which forgets all grants at exit. "
				+ "That suits tests; ids that are kept need a database that is kept.";
	}

	static String unknown(String setting) {
		return "The database does not show " + setting + ", so Firn cannot tell whether a commit survives a crash. "
				+ "If it does not, ids can repeat.";
	}

}
