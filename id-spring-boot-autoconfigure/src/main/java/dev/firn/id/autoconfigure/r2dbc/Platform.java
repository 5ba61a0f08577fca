package dev.firn.id.autoconfigure.r2dbc;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

import dev.firn.id.StartRefusedException;
import dev.firn.id.internal.text.Text;
import io.r2dbc.spi.ConnectionFactory;
import io.r2dbc.spi.R2dbcException;

/** What differs between the databases that an {@link R2dbcLedger} serves. */
enum Platform {

	/** Nothing outlasts the transaction, since PgBouncer shares sessions out. */
	POSTGRESQL("SELECT CAST(floor(extract(epoch FROM clock_timestamp()) * 1000) AS bigint)") {

		/**
		 * The idle limit frees the rows of a node that vanishes before its commit. Neon
		 * commits through a quorum, whatever fsync says.
		 */
		private static final String SET_UP = """
				SELECT current_setting('fsync') = 'off' AND current_setting('neon.timeline_id', true) IS NULL,
				set_config('statement_timeout', '5s', true),
				set_config('idle_in_transaction_session_timeout', '10s', true),
				set_config('synchronous_commit', CASE current_setting('synchronous_commit')
				WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END, true)""";

		@Override
		<T> Committed<T> commit(Session session, boolean write, Supplier<T> work) {
			return session.inTransaction(() -> {
				boolean lazy = session.query(SET_UP).get(0).flag(0);
				return new Committed<>(work.get(), lazy ? List.of(lazy("fsync=off", "on")) : List.of());
			});
		}

		@Override
		String unlessPresent(String insert) {
			return insert + " ON CONFLICT DO NOTHING";
		}

		/** A missing table goes beside the other, or else where the path starts. */
		@Override
		List<Values> schemaOf(Session session, String table, String other) {
			String found = "(SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace "
					+ "WHERE c.oid = to_regclass(?))";
			return session.query("SELECT CAST(COALESCE(" + found + ", " + found + ", current_schema()) AS text)", table,
					other);
		}

	},

	/** Also MariaDB. Its durability settings are global, so they can only be checked. */
	MYSQL("SELECT TIMESTAMPDIFF(MICROSECOND, '1970-01-01 00:00:00', UTC_TIMESTAMP(3)) DIV 1000") {

		private static final String FLUSH = "innodb_flush_log_at_trx_commit";

		@Override
		List<String> afterWrite(Session session) {
			Map<String, String> found = new HashMap<>();
			session
				.query("SHOW VARIABLES WHERE Variable_name IN ('" + FLUSH
						+ "', 'log_bin', 'sync_binlog', 'wsrep_on', 'wsrep_sync_wait')")
				.forEach((variable) -> found.put(variable.text(0), variable.text(1)));
			List<String> warnings = new ArrayList<>();
			if (found.getOrDefault(FLUSH, "").matches("[02]")) {
				warnings.add(lazy(FLUSH + "=" + found.get(FLUSH), "1"));
			}
			if ("ON".equals(found.get("log_bin")) && !"1".equals(found.get("sync_binlog"))) {
				warnings.add(lazy("sync_binlog=" + found.get("sync_binlog"), "1"));
			}
			if ("ON".equals(found.get("wsrep_on"))
					&& (Integer.parseInt(found.getOrDefault("wsrep_sync_wait", "0")) & 7) != 7) {
				warnings.add("This Galera member answers before it has caught up, so a grant that another member "
						+ "confirmed can seem lost. Set wsrep_sync_wait to 7.");
			}
			return warnings;
		}

		@Override
		List<Values> schemaOf(Session session, String table, String other) {
			return session.query("SELECT DATABASE()");
		}

		@Override
		String marker(int position) {
			return "?";
		}

		@Override
		String quote(String name) {
			return "`" + name.replace("`", "``") + "`";
		}

		@Override
		String firstRows(int count) {
			return " LIMIT " + count;
		}

	},

	/** Its clock counts only where it runs as a server. */
	H2("SELECT CAST(EXTRACT(EPOCH FROM CURRENT_TIMESTAMP(3)) * 1000 AS BIGINT) FROM INFORMATION_SCHEMA.SESSIONS "
			+ "WHERE SESSION_ID = SESSION_ID() AND SERVER IS NOT NULL") {

		/** H2 writes a commit up to half a second later, and does not sync it. */
		@Override
		List<String> afterWrite(Session session) {
			if (isInMemory(session)) {
				return List.of("The ledger is in an in-memory H2 database, which forgets all grants at exit. "
						+ "That suits tests; ids that are kept need a database that is kept.");
			}
			try {
				session.update("CHECKPOINT SYNC");
				return List.of();
			}
			catch (R2dbcException ex) {
				if (Failure.of(ex) == Failure.NOT_ALLOWED) {
					return List.of("This H2 user may not force a commit to disk, so a crash can lose a grant and ids "
							+ "can then repeat. Connect as an admin.");
				}
				throw ex;
			}
		}

		@Override
		boolean isInMemory(Session session) {
			return session.query("SELECT DATABASE_PATH() IS NULL").get(0).flag(0);
		}

		@Override
		List<Values> schemaOf(Session session, String table, String other) {
			return session.query("SELECT CURRENT_SCHEMA");
		}

	};

	private final String timeQuery;

	Platform(String timeQuery) {
		this.timeQuery = timeQuery;
	}

	static Platform of(ConnectionFactory factory) {
		String product = factory.getMetadata().getName();
		return switch (product) {
			case "PostgreSQL" -> POSTGRESQL;
			case "MySQL", "MariaDB" -> MYSQL;
			case "H2" -> H2;
			default -> throw new StartRefusedException(
					"The ConnectionFactory leads to " + Text.brief(product)
							+ ", and Firn's R2DBC ledger serves PostgreSQL, MySQL, MariaDB and H2.",
					"Define a DataSource bean and set firn.node.source to jdbc, or choose another source.")
				.about("firn.node.source");
		};
	}

	/**
	 * Runs work of one statement. By default the server commits it unasked, so a node
	 * that vanishes leaves no row locked.
	 */
	<T> Committed<T> commit(Session session, boolean write, Supplier<T> work) {
		return session.autoCommitting(() -> new Committed<>(work.get(), write ? afterWrite(session) : List.of()));
	}

	/** Makes the last write durable, and returns warnings where it cannot. */
	List<String> afterWrite(Session session) {
		return List.of();
	}

	/** Returns one row with the schema that a plain table name leads to, or with null. */
	abstract List<Values> schemaOf(Session session, String table, String other);

	boolean isInMemory(Session session) {
		return false;
	}

	/** Keeps an expected duplicate key out of the server's error log, if SQL can. */
	String unlessPresent(String insert) {
		return insert;
	}

	String marker(int position) {
		return "$" + position;
	}

	String quote(String name) {
		return '"' + name.replace("\"", "\"\"") + '"';
	}

	String firstRows(int count) {
		return " FETCH FIRST " + count + " ROWS ONLY";
	}

	/** Returns a query for Unix milliseconds, with no row if the clock is our own. */
	String timeQuery() {
		return this.timeQuery;
	}

	String ddlResource() {
		return "dev/firn/id/jdbc/schema-" + name().toLowerCase(Locale.ROOT) + ".sql";
	}

	private static String lazy(String setting, String safeValue) {
		return "The database runs with " + setting + ", so a crash can lose a grant and ids can then repeat. Set it to "
				+ safeValue + ".";
	}

	/** The result of work, and the doubts about its commit. */
	record Committed<T>(T result, List<String> warnings) {
	}

}
