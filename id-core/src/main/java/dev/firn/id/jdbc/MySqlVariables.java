package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Reads the settings of MySQL and MariaDB that matter to Firn, and leaves out those that
 * a server lacks. SHOW VARIABLES does that, but works out hundreds of variables to filter
 * them. So it only tells which exist, and a SELECT reads those from then on.
 */
final class MySqlVariables {

	private static final String SHOW = "SHOW VARIABLES WHERE Variable_name IN ('version', 'wsrep_on', "
			+ "'wsrep_sync_wait', 'wait_timeout', 'innodb_flush_log_at_trx_commit', 'log_bin', 'sync_binlog', 'binlog_format')";

	private volatile Map<String, String> shown = Map.of();

	private volatile boolean refusesSelect;

	static boolean isOn(Map<String, String> variables, String name) {
		return variables.getOrDefault(name, "").matches("ON|1");
	}

	Map<String, String> read(Transaction transaction, Rider rider) throws SQLException {
		Map<String, String> known = this.shown;
		if (known.isEmpty() || this.refusesSelect) {
			return show(transaction);
		}
		List<Map<String, String>> rows = select(transaction, List.copyOf(known.keySet()), rider);
		if (rows.isEmpty() && !rider.isEmpty()) {
			return read(transaction, Rider.NONE);
		}
		this.refusesSelect = rows.isEmpty();
		// Another release may have other variables, such as Galera's.
		return (!rows.isEmpty() && Objects.equals(rows.get(0).get("version"), known.get("version"))) ? rows.get(0)
				: show(transaction);
	}

	private static List<Map<String, String>> select(Transaction transaction, List<String> names, Rider rider)
			throws SQLException {
		String sql = names.stream().map((name) -> "@@" + name).collect(Collectors.joining(", ", "SELECT ", ""));
		return ServerSigns.attempt(transaction, (it) -> it.query(sql + rider.columns(), (row) -> {
			Map<String, String> found = new HashMap<>();
			for (int i = 0; i < names.size(); i++) {
				found.put(names.get(i), String.valueOf(row.getString(i + 1)));
			}
			rider.reader().read(row, names.size() + 1);
			return found;
		}, rider.arguments().toArray()));
	}

	private Map<String, String> show(Transaction transaction) throws SQLException {
		Map<String, String> found = new HashMap<>();
		try {
			transaction.query(SHOW, (row) -> Map.entry(row.getString(1), String.valueOf(row.getString(2))))
				.forEach((variable) -> found.put(variable.getKey(), variable.getValue()));
		}
		catch (SQLException ex) {
			SqlFailure.requireUnsupported(ex);
		}
		this.shown = found;
		return found;
	}

}
