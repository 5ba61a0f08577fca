package dev.firn.id.jdbc;

/**
 * Where a store keeps its seal: in a table that it already has, under a name that no
 * namespace or counter can have. A seal is three numbers. Beside it lies an anchor, a row
 * that is never updated, so that the server can tell whether it has been written anew.
 *
 * @param table the table's own name
 * @param text gives the seal's three numbers, with a space between them
 * @param seal the table and the condition that find the seal
 * @param anchor the same for the anchor
 * @param insert takes the three numbers
 * @param update takes the new three, and then the old
 * @param lastHeard gives the latest heartbeat of a node that has not stopped
 */
record SealRows(String table, String text, String seal, String anchor, String insertAnchor, String insert,
		String update, String lastHeard) {

	private static final String THREE = "CONCAT(?, ' ', ?, ' ', ?)";

	static SealRows ofLedger() {
		return new SealRows("namespace", "layout", "{namespace} WHERE namespace = '~seal'",
				"{namespace} WHERE namespace = '~seal-anchor'",
				"INSERT INTO {namespace} (format_version, namespace, layout) VALUES (1, '~seal-anchor', '')",
				"INSERT INTO {namespace} (format_version, namespace, layout) VALUES (1, '~seal', " + THREE + ")",
				"UPDATE {namespace} SET layout = " + THREE + " WHERE namespace = '~seal' AND layout = " + THREE,
				"SELECT MAX(heartbeat_ms) FROM {node} WHERE NOT released");
	}

	static SealRows ofCounters() {
		String insert = "INSERT INTO {receipt} (format_version, counter_name, node_id, last_taken, lifted_to, heartbeat_ms) ";
		return new SealRows("receipt", "CONCAT(last_taken, ' ', lifted_to, ' ', heartbeat_ms)",
				"{receipt} WHERE counter_name = '~seal' AND node_id = 3",
				"{receipt} WHERE counter_name = '~seal' AND node_id = 4", insert + "VALUES (1, '~seal', 4, 0, 0, 0)",
				insert + "VALUES (1, '~seal', 3, ?, ?, ?)",
				"UPDATE {receipt} SET last_taken = ?, lifted_to = ?, heartbeat_ms = ? WHERE counter_name = '~seal' "
						+ "AND node_id = 3 AND last_taken = ? AND lifted_to = ? AND heartbeat_ms = ?",
				"SELECT MAX(heartbeat_ms) FROM {receipt} WHERE counter_name = '~node'");
	}

	/** A series has no heartbeat, so it is never heard from. */
	static SealRows ofSeries() {
		String insert = "INSERT INTO {series} (format_version, series_name, count_key, changed_ms, last_number, changes, restored_ms) ";
		String seal = "series_name = '~seal' AND count_key = 'seal'";
		return new SealRows("series", "CONCAT(last_number, ' ', changes, ' ', restored_ms)", "{series} WHERE " + seal,
				"{series} WHERE series_name = '~seal' AND count_key = 'anchor'",
				insert + "VALUES (1, '~seal', 'anchor', 0, 0, 0, 0)",
				insert + "VALUES (1, '~seal', 'seal', 0, ?, ?, ?)",
				"UPDATE {series} SET last_number = ?, changes = ?, restored_ms = ? WHERE " + seal
						+ " AND last_number = ? AND changes = ? AND restored_ms = ?",
				"SELECT 0");
	}

	SealRows other() {
		return equals(ofLedger()) ? ofCounters() : ofLedger();
	}

}
