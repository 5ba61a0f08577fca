package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;

import dev.firn.id.IdLayout;
import dev.firn.id.StartRefusedException;
import dev.firn.id.internal.text.Text;
import dev.firn.id.jdbc.Transaction.Undo;
import dev.firn.id.ledger.LedgerException;

/** Runs a script of {@link LayoutFunctions}, and words what stands in its way. */
record FunctionInstaller(Database database, IdLayout layout) {

	private static final String NAMES = "firn_time, firn_node_number and firn_min_id";

	private static final int MYSQL_BINARY_LOG_NEEDS_SUPER = 1419;

	void install() {
		try {
			String schema = this.database.place((placement) -> placement.schemaOfFunction("firn_time"));
			if (schema.isEmpty()) {
				throw new StartRefusedException(NAMES + " have no place: a new connection is in no schema or database.",
						"Name one that exists in the connection's URL.");
			}
			this.database.define((transaction) -> {
				switch (transaction.dialect().platform()) {
					case "postgresql" -> inPostgres(transaction, schema);
					case "mysql" -> inMySql(transaction, schema);
					default -> throw new StartRefusedException(NAMES + " need PostgreSQL, MySQL or MariaDB.",
							"On this database, read ids with IdLayout.");
				}
				return schema;
			});
		}
		catch (LedgerException ex) {
			boolean logged = ex.getCause() instanceof SQLException cause
					&& cause.getErrorCode() == MYSQL_BINARY_LOG_NEEDS_SUPER;
			throw new StartRefusedException(NAMES + " cannot be installed. " + ex.getMessage(),
					(logged ? "With a binary log, only a user with SUPER may create a function, unless "
							+ "log_bin_trust_function_creators is on. Switch that on"
							: "Let this user create functions in its schema")
							+ ", or have an administrator run their script and let this user execute them.",
					ex);
		}
	}

	/** The script takes a lock, and needs no privilege for what is there. */
	private void inPostgres(Transaction transaction, String schema) throws SQLException {
		transaction.names("SELECT set_config('search_path', ?, true)", schema);
		try {
			transaction.update(LayoutFunctions.postgresScript(this.layout));
		}
		catch (SQLException ex) {
			if ("42723".equals(ex.getSQLState())) {
				throw anotherLayout(SqlFailure.describe(ex));
			}
			throw ex;
		}
	}

	/** Looks first, since even IF NOT EXISTS needs the privilege to create. */
	private void inMySql(Transaction transaction, String schema) throws SQLException {
		List<String> before = transaction.dialect().path(transaction);
		transaction.update("USE " + schema);
		try (Undo back = () -> {
			for (String name : before) {
				transaction.update("USE " + transaction.dialect().quote(name));
			}
		}) {
			if (!allAreInMySql(transaction)) {
				for (String statement : LayoutFunctions.mysqlScript(this.layout).split(";\n", 0)) {
					transaction.update(statement);
				}
				// A node with another layout may have been faster.
				allAreInMySql(transaction);
			}
		}
	}

	/**
	 * @throws StartRefusedException if one is there for another layout
	 */
	private boolean allAreInMySql(Transaction transaction) throws SQLException {
		String wanted = LayoutFunctions.record(this.layout);
		List<Map.Entry<String, String>> found = transaction.query("""
				SELECT ROUTINE_NAME, ROUTINE_COMMENT FROM information_schema.ROUTINES WHERE ROUTINE_SCHEMA = DATABASE()
				AND ROUTINE_NAME IN ('firn_time', 'firn_node_number', 'firn_min_id')""",
				(row) -> Map.entry(row.getString(1), row.getString(2)));
		for (Map.Entry<String, String> function : found) {
			if (!function.getValue().equals(wanted)) {
				throw anotherLayout(function.getKey() + "() is installed as \"" + Text.brief(function.getValue())
						+ "\", and not as \"" + wanted + "\".");
			}
		}
		return found.size() == 3;
	}

	private static StartRefusedException anotherLayout(String problem) {
		return new StartRefusedException(problem,
				"Configure the layout that made the stored ids. If it was changed on purpose, drop " + NAMES
						+ ", and then rebuild every index and partition that was made with them.");
	}

}
