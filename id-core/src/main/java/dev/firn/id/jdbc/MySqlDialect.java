package dev.firn.id.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.regex.Pattern;

import dev.firn.id.jdbc.Transaction.Undo;

/**
 * MySQL and MariaDB. It sets a session up as far as the server allows: others speak its
 * protocol and lack some settings.
 */
final class MySqlDialect implements Dialect {

	private static final String FLUSH = "innodb_flush_log_at_trx_commit";

	/** Galera's flags for reads, updates and inserts. */
	private static final long SYNC_ALL = 7;

	private static final Pattern URL_DATABASE = Pattern.compile("^[^/]*//[^/?]*/([^?;]+)");

	/** Whether the last look at the server showed that it is no Galera member. */
	private volatile boolean standsAlone;

	/** Such a statement needs no idle limit, which saves several round trips. */
	@Override
	public boolean prefersAutoCommit() {
		return true;
	}

	@Override
	public String platform() {
		return "mysql";
	}

	/** With a statement-based binary log, InnoDB refuses writes at lower levels. */
	@Override
	public Undo begin(Transaction transaction) throws SQLException {
		return transaction.isolate(Connection.TRANSACTION_REPEATABLE_READ);
	}

	/**
	 * The idle limit frees the locks of a node that vanishes before its commit, which the
	 * server would keep for eight hours. A Galera member must first catch up, or a write
	 * that another member confirmed would seem lost.
	 */
	@Override
	public Undo guard(Transaction transaction) throws SQLException {
		if (this.standsAlone && transaction.link().getAutoCommit()) {
			return Undo.NOTHING;
		}
		Map<String, String> found = read(transaction, "'wait_timeout', 'wsrep_sync_wait'");
		String before = "SET SESSION wait_timeout = " + found.get("wait_timeout");
		String during = "SET SESSION wait_timeout = " + 2 * transaction.timeoutSeconds();
		boolean galera = "ON".equals(found.get("wsrep_on"));
		String sync = ", wsrep_sync_wait = ";
		if (!found.containsKey("wait_timeout")
				|| !transaction.updateIfSupported(during + (galera ? sync + SYNC_ALL : ""))) {
			return Undo.NOTHING;
		}
		return () -> transaction.update(before + (galera ? sync + found.get("wsrep_sync_wait") : ""));
	}

	/** These settings are global, so they cannot be forced for one transaction. */
	@Override
	public List<String> beforeWrite(Transaction transaction) throws SQLException {
		Map<String, String> found = read(transaction, "'" + FLUSH + "', 'log_bin', 'sync_binlog', 'version'");
		// Both commit through a quorum, and have InnoDB's settings only for show.
		if (found.getOrDefault("version", "").matches(".*(TiDB|OceanBase).*")) {
			return List.of();
		}
		String flush = found.get(FLUSH);
		if ("0".equals(flush) || "2".equals(flush)) {
			return List.of(Durability.lazy(FLUSH + "=" + flush, "1"));
		}
		// Recovery rolls back a commit that the binary log does not have.
		String sync = "OFF".equals(found.get("log_bin")) ? "1" : found.get("sync_binlog");
		if (flush == null || sync == null) {
			return List.of(Durability.unknown((flush == null) ? FLUSH : "sync_binlog"));
		}
		return sync.equals("1") ? List.of() : List.of(Durability.lazy("sync_binlog=" + sync, "1"));
	}

	@Override
	public String firstRows(int count) {
		return " LIMIT " + count;
	}

	@Override
	public String quote(String name) {
		return "`" + name.replace("`", "``") + "`";
	}

	@Override
	public OptionalLong time(Transaction transaction) throws SQLException {
		return transaction
			.number("SELECT TIMESTAMPDIFF(MICROSECOND, '1970-01-01 00:00:00', UTC_TIMESTAMP(3)) DIV 1000");
	}

	@Override
	public List<String> path(Transaction transaction) throws SQLException {
		return transaction.names("SELECT DATABASE()").stream().filter(Objects::nonNull).toList();
	}

	@Override
	public List<String> pathAtLogin(Transaction transaction) throws SQLException {
		return URL_DATABASE.matcher(transaction.url()).results().map((url) -> url.group(1)).toList();
	}

	@Override
	public List<String> schemasWith(Transaction transaction, String name) throws SQLException {
		return transaction.names("SELECT TABLE_SCHEMA FROM information_schema.TABLES WHERE TABLE_NAME = ?", name);
	}

	/** Unlike a SELECT, this leaves out what the server does not have. */
	private Map<String, String> read(Transaction transaction, String names) throws SQLException {
		Map<String, String> found = new HashMap<>();
		try {
			transaction
				.query("SHOW VARIABLES WHERE Variable_name IN ('wsrep_on', " + names + ")",
						(row) -> Map.entry(row.getString(1), String.valueOf(row.getString(2))))
				.forEach((variable) -> found.put(variable.getKey(), variable.getValue()));
		}
		catch (SQLException ex) {
			SqlFailure.requireUnsupported(ex);
		}
		this.standsAlone = !"ON".equals(found.get("wsrep_on"));
		return found;
	}

}
