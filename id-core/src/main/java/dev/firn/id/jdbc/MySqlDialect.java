package dev.firn.id.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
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

	private static final String CLOCK = "TIMESTAMPDIFF(MICROSECOND, '1970-01-01 00:00:00', UTC_TIMESTAMP(3)) DIV 1000";

	/** Galera's flags for reads, updates and inserts. */
	private static final long SYNC_ALL = 7;

	private static final Pattern URL_DATABASE = Pattern.compile("^[^/]*//[^/?]*/([^?;]+)");

	private final MySqlVariables variables = new MySqlVariables();

	/** Whether the last look at the server showed that it is no Galera member. */
	private volatile boolean standsAlone;

	/** Whether it showed a binary log of statements, or did not tell. */
	private volatile boolean mayLogStatements = true;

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

	/** Nothing else makes the level matter to a write that is one statement. */
	@Override
	public Undo begin(Transaction transaction, Rider rider) throws SQLException {
		return (rider.isEmpty() || this.mayLogStatements) ? begin(transaction) : Undo.NOTHING;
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
		Map<String, String> found = read(transaction, Rider.NONE);
		String before = "SET SESSION wait_timeout = " + found.get("wait_timeout");
		String during = "SET SESSION wait_timeout = " + 2 * transaction.timeoutSeconds();
		boolean galera = MySqlVariables.isOn(found, "wsrep_on");
		String sync = ", wsrep_sync_wait = ";
		if (!found.containsKey("wait_timeout")
				|| !transaction.updateIfSupported(during + (galera ? sync + SYNC_ALL : ""))) {
			return Undo.NOTHING;
		}
		return () -> transaction.update(before + (galera ? sync + found.get("wsrep_sync_wait") : ""));
	}

	@Override
	public List<String> beforeWrite(Transaction transaction) throws SQLException {
		return durability(read(transaction, Rider.NONE));
	}

	/** A rider must not come before the write, so the settings wait for it. */
	@Override
	public List<String> beforeWrite(Transaction transaction, Rider rider) throws SQLException {
		return rider.isEmpty() ? beforeWrite(transaction) : List.of();
	}

	@Override
	public List<String> afterCommit(Transaction transaction, Rider rider) throws SQLException {
		return rider.isEmpty() ? List.of() : durability(read(transaction, rider));
	}

	/** These settings are global, so they cannot be forced for one transaction. */
	private static List<String> durability(Map<String, String> found) {
		// Both commit through a quorum, and have InnoDB's settings only for show.
		if (found.getOrDefault("version", "").matches(".*(TiDB|OceanBase).*")) {
			return List.of();
		}
		String flush = found.get(FLUSH);
		if ("0".equals(flush) || "2".equals(flush)) {
			return List.of(Durability.lazy(FLUSH + "=" + flush, "1"));
		}
		// Recovery rolls back a commit that the binary log does not have.
		String sync = found.getOrDefault("log_bin", "").matches("OFF|0") ? "1" : found.get("sync_binlog");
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
	public String clock() {
		return CLOCK;
	}

	@Override
	public OptionalLong time(Transaction transaction) throws SQLException {
		return transaction.number("SELECT " + CLOCK);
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

	private Map<String, String> read(Transaction transaction, Rider rider) throws SQLException {
		Map<String, String> found = this.variables.read(transaction, rider);
		this.standsAlone = !MySqlVariables.isOn(found, "wsrep_on");
		this.mayLogStatements = !found.getOrDefault("binlog_format", "").matches("ROW|MIXED");
		return found;
	}

}
