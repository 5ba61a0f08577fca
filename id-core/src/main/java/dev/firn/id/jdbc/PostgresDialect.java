package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;

import dev.firn.id.jdbc.Transaction.Undo;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL. It sets a transaction up as far as the server allows: others speak its
 * protocol and lack some settings. Nothing outlasts the transaction, since PgBouncer
 * shares sessions out.
 */
record PostgresDialect() implements Dialect {

	private static final String SYNCHRONOUS = """
			set_config('synchronous_commit', CASE current_setting('synchronous_commit')
			WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END, true)""";

	private static final String DURABILITY = "current_setting('fsync', true), "
			+ "current_setting('neon.timeline_id', true), version(), " + SYNCHRONOUS;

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
		List<Step> steps = new ArrayList<>();
		steps.add(transaction.link()::beginReadCommitted);
		for (String limit : limits(transaction)) {
			steps.add(() -> transaction.names("SELECT " + limit));
		}
		steps.add(() -> transaction.names("SELECT " + SYNCHRONOUS));
		List<Step> accepted = new ArrayList<>();
		for (Step step : steps) {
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
		for (Step step : accepted) {
			step.run();
		}
	}

	/** Must come before the transaction's work, since a refusal starts it again. */
	@Override
	public List<String> beforeWrite(Transaction transaction) throws SQLException {
		try {
			transaction.link().beginReadCommitted();
			return durability(transaction, ", " + String.join(", ", limits(transaction)));
		}
		catch (SQLException ex) {
			SqlFailure.requireUnsupported(ex);
			setUpStepByStep(transaction);
		}
		try {
			return durability(transaction, "");
		}
		catch (SQLException ex) {
			SqlFailure.requireUnsupported(ex);
			setUpStepByStep(transaction);
			return List.of(Durability.unknown("fsync and synchronous_commit"));
		}
	}

	private static List<String> durability(Transaction transaction, String furtherColumns) throws SQLException {
		return transaction.query("SELECT " + DURABILITY + furtherColumns, (row) -> {
			String fsync = row.getString(1);
			String neon = row.getString(2);
			// Both confirm a commit once a quorum of other machines has logged it.
			if ("on".equals(fsync) || (neon != null && !neon.isEmpty()) || row.getString(3).contains("CockroachDB")) {
				return List.<String>of();
			}
			return List.of((fsync != null) ? Durability.lazy("fsync=off", "on") : Durability.unknown("fsync"));
		}).get(0);
	}

	/** The driver would wait ten more seconds for a frozen server to take its cancel. */
	@Override
	public Undo limit(Statement statement, int seconds) {
		return Undo.NOTHING;
	}

	/** Auto-commit would end the transaction, and its settings with it. */
	@Override
	public int updateAlone(Transaction transaction, String sql, @Nullable Object... arguments) throws SQLException {
		return transaction.update(sql, arguments);
	}

	@Override
	public OptionalLong time(Transaction transaction) throws SQLException {
		return transaction.number("SELECT CAST(floor(extract(epoch FROM clock_timestamp()) * 1000) AS bigint)");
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
	public boolean mayCreateIn(Transaction transaction, String schema) throws SQLException {
		return transaction.query("SELECT has_schema_privilege(?, 'CREATE')", (row) -> row.getBoolean(1), schema).get(0);
	}

	private interface Step {

		void run() throws SQLException;

	}

}
