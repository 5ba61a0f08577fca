package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import dev.firn.id.internal.sql.Row;
import dev.firn.id.internal.sql.SqlFunction;
import dev.firn.id.jdbc.Transaction.Undo;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL. It sets a transaction up as far as the server allows: others speak its
 * protocol and lack some settings. Nothing outlasts the transaction, since PgBouncer
 * shares sessions out.
 */
final class PostgresDialect implements Dialect {

	private static final String SYNCHRONOUS = """
			set_config('synchronous_commit', CASE current_setting('synchronous_commit')
			WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END, true)""";

	private static final String DURABILITY = "current_setting('fsync', true), "
			+ "current_setting('neon.timeline_id', true), version(), " + SYNCHRONOUS;

	private static final String CLOCK = "CAST(floor(extract(epoch FROM clock_timestamp()) * 1000) AS bigint)";

	/** Resetting the path returns the login's. OFFSET has the present one read first. */
	private static final String HOLDERS = """
			SELECT relname, nspname, pg_table_is_visible(c.oid) AND (
			SELECT path = set_config('search_path', NULL, true)
			FROM (SELECT current_setting('search_path') AS path OFFSET 0) present)
			FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE relname IN""";

	/** Whether a transaction has been found to start above READ COMMITTED. */
	private volatile boolean choosesIsolation;

	@Override
	public String platform() {
		return "postgresql";
	}

	/** A query sees only committed rows at any level, and a write chooses its own. */
	@Override
	public Undo begin(Transaction transaction) {
		return Undo.NOTHING;
	}

	@Override
	public void beforeRead(Transaction transaction) throws SQLException {
		try {
			transaction.names("SELECT " + String.join(", ", limits(transaction)));
		}
		catch (SQLException ex) {
			SqlFailure.requireUnsupported(ex);
			setUpStepByStep(transaction);
		}
	}

	/**
	 * Expressions, since a firewall such as Druid's refuses several statements in one.
	 * The idle limit frees the rows of a node that vanishes before its commit, which TCP
	 * would notice only hours later.
	 */
	private static List<String> limits(Transaction transaction) {
		int seconds = transaction.timeoutSeconds();
		return List.of("set_config('statement_timeout', '" + seconds + "s', true)",
				"set_config('idle_in_transaction_session_timeout', '" + 2 * seconds + "s', true)");
	}

	/** Starts the transaction again, with those settings that the server accepts. */
	private static void setUpStepByStep(Transaction transaction) throws SQLException {
		List<SetUpStep> steps = new ArrayList<>();
		steps.add(transaction.link()::beginReadCommitted);
		for (String limit : limits(transaction)) {
			steps.add(() -> transaction.names("SELECT " + limit));
		}
		steps.add(() -> transaction.names("SELECT " + SYNCHRONOUS));
		List<SetUpStep> accepted = new ArrayList<>();
		for (SetUpStep step : steps) {
			transaction.rollback();
			try {
				step.run();
				accepted.add(step);
			}
			catch (SQLException ex) {
				SqlFailure.requireUnsupported(ex);
			}
		}
		transaction.rollback();
		for (SetUpStep step : accepted) {
			step.run();
		}
	}

	/** Must come before the transaction's work, since a refusal starts it again. */
	@Override
	public List<String> beforeWrite(Transaction transaction) throws SQLException {
		try {
			return setUpAtOnce(transaction);
		}
		catch (SQLException ex) {
			SqlFailure.requireUnsupported(ex);
			setUpStepByStep(transaction);
		}
		try {
			return transaction.query("SELECT " + DURABILITY, PostgresDialect::durability).get(0);
		}
		catch (SQLException ex) {
			SqlFailure.requireUnsupported(ex);
			setUpStepByStep(transaction);
			return List.of(Durability.unknown("fsync and synchronous_commit"));
		}
	}

	/** READ COMMITTED is the default, so it is asked for only once another was seen. */
	private List<String> setUpAtOnce(Transaction transaction) throws SQLException {
		boolean chosen = this.choosesIsolation;
		if (chosen) {
			transaction.link().beginReadCommitted();
		}
		String sql = "SELECT " + DURABILITY + ", current_setting('transaction_isolation'), "
				+ String.join(", ", limits(transaction));
		SetUp found = transaction.query(sql, (row) -> new SetUp(durability(row), row.getString(5))).get(0);
		if (chosen || found.isolation().equals("read committed")) {
			return found.warnings();
		}
		this.choosesIsolation = true;
		transaction.rollback();
		return setUpAtOnce(transaction);
	}

	private static List<String> durability(Row row) throws SQLException {
		String fsync = row.getString(1);
		String neon = row.getString(2);
		// Both confirm a commit once a quorum of other machines has logged it.
		if ("on".equals(fsync) || (neon != null && !neon.isEmpty()) || row.getString(3).contains("CockroachDB")) {
			return List.of();
		}
		return List.of((fsync != null) ? Durability.lazy("fsync=off", "on") : Durability.unknown("fsync"));
	}

	/**
	 * A transaction has the server's own time-out. With the driver's, a call waits ten
	 * more seconds for a frozen server to take the cancel.
	 */
	@Override
	public Undo limit(Statement statement, int seconds) throws SQLException {
		return statement.getConnection().getAutoCommit() ? Dialect.super.limit(statement, seconds) : Undo.NOTHING;
	}

	/**
	 * Only a JDBC driver can cancel a statement that waits too long. Any other needs the
	 * server's time-out, and so a transaction.
	 */
	@Override
	public <T> T readAlone(Transaction transaction, SqlFunction<Transaction, T> query) throws SQLException {
		return (transaction.link() instanceof JdbcLink) ? transaction.autoCommitting(query)
				: Dialect.super.readAlone(transaction, query);
	}

	/** Auto-commit would end the transaction, and its settings with it. */
	@Override
	public int updateAlone(Transaction transaction, Rider rider, String sql, @Nullable Object... arguments)
			throws SQLException {
		if (!rider.isEmpty()) {
			try {
				return transaction.query(sql + " RETURNING 1" + rider.columns(), (row) -> {
					rider.reader().read(row, 2);
					return true;
				}, Stream.concat(Arrays.stream(arguments), rider.arguments().stream()).toArray()).size();
			}
			catch (SQLException ex) {
				SqlFailure.requireRefusal(ex);
				transaction.rollback();
				beforeWrite(transaction);
			}
		}
		return transaction.update(sql, arguments);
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
	public String unlessPresent(String insert) {
		return insert + " ON CONFLICT DO NOTHING";
	}

	@Override
	public List<String> path(Transaction transaction) throws SQLException {
		return transaction.names("SELECT unnest(current_schemas(false))");
	}

	@Override
	public List<String> pathAtLogin(Transaction transaction) throws SQLException {
		transaction.update("SET LOCAL search_path TO DEFAULT");
		return path(transaction);
	}

	/** The information schema would hide a table for which a grant is missing. */
	@Override
	public List<String> schemasWith(Transaction transaction, String name) throws SQLException {
		String folded = name.toLowerCase(Locale.ROOT);
		return transaction.names("""
				SELECT nspname FROM pg_namespace WHERE oid IN (
				SELECT relnamespace FROM pg_class WHERE relname = CAST(? AS name) UNION
				SELECT pronamespace FROM pg_proc WHERE proname = CAST(? AS name))""", folded, folded);
	}

	@Override
	public Map<String, String> soleSchemas(Transaction transaction, List<String> tables) throws SQLException {
		String sql = HOLDERS + " (" + String.join(", ", Collections.nCopies(tables.size(), "CAST(? AS name)")) + ")";
		List<Holder> holders = ServerSigns.attempt(transaction, (it) -> it.queryAlone(sql,
				(row) -> new Holder(row.getString(1), row.getString(2), row.getBoolean(3)), tables.toArray()));
		// Of two tables with one name, only one can be found.
		return holders.stream().allMatch(Holder::isFound)
				? holders.stream().collect(Collectors.toMap(Holder::table, Holder::schema)) : Map.of();
	}

	@Override
	public boolean mayCreateIn(Transaction transaction, String schema) throws SQLException {
		return transaction.query("SELECT has_schema_privilege(?, 'CREATE')", (row) -> row.getBoolean(1), schema).get(0);
	}

	private record SetUp(List<String> warnings, String isolation) {
	}

	private record Holder(String table, String schema, boolean isFound) {
	}

	private interface SetUpStep {

		void run() throws SQLException;

	}

}
