package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.Set;

import dev.firn.id.internal.text.Setting;
import dev.firn.id.ledger.LedgerException;

/** The failures that have a remedy, told apart by SQLSTATE and vendor code. */
enum SqlFailure {

	MISSING_TABLE, DUPLICATE_KEY,

	/** The database rolled the work back because of another transaction. */
	CONFLICT,

	NOT_ALLOWED, OTHER;

	boolean concernsATable() {
		return this == MISSING_TABLE || this == NOT_ALLOWED;
	}

	/**
	 * Throws the failure, unless the server lacks what was asked for or keeps it from
	 * this user. MySQL's codes are for an unknown or read-only variable, and for a
	 * proxy's error.
	 */
	static void requireUnsupported(SQLException ex) throws SQLException {
		if (!String.valueOf(ex.getSQLState()).matches("(42|0A|22)...|55P02")
				&& !Set.of(1193, 1238, 1105).contains(ex.getErrorCode())) {
			throw ex;
		}
	}

	/**
	 * Throws a lost connection, a conflict or a time-out. Any other failure may be a
	 * server, a proxy or a firewall that refuses a statement in words of its own.
	 */
	static void requireRefusal(SQLException ex) throws SQLException {
		if (ex instanceof SQLTransientException || String.valueOf(ex.getSQLState()).matches("(08|40|53|57|70)...")) {
			throw ex;
		}
	}

	static LedgerException failed(SQLException ex) {
		return new LedgerException("The database call failed: " + describe(ex) + standbyAdvice(ex), ex);
	}

	static String describe(SQLException ex) {
		return String.valueOf(ex.getMessage()).lines().findFirst().orElse("")
				+ ((ex.getSQLState() != null) ? " (SQLSTATE " + ex.getSQLState() + ")." : ".");
	}

	/** Returns what to do if the database takes no writes, and otherwise nothing. */
	static String standbyAdvice(SQLException ex) {
		// MySQL and MariaDB have a code for read_only, and no state.
		return ("25006".equals(ex.getSQLState()) || (ex.getErrorCode() == 1290 && describe(ex).contains("read-only")))
				? " The database is a read-only standby, or the connection is read-only. Point " + Setting.DATA_SOURCE
						+ " at the primary: Firn writes even for an application that only reads."
				: "";
	}

	/** For PostgreSQL, MySQL, MariaDB and H2, whose codes do not clash. */
	static SqlFailure of(SQLException ex) {
		return switch (String.valueOf(ex.getSQLState())) {
			// H2 has its own for a similar name, an empty database and a missing schema.
			case "42P01", "42S02", "42S03", "42S04", "90079" -> MISSING_TABLE;
			case "23505" -> DUPLICATE_KEY;
			// The last three are H2's, which retries them itself except in FOR UPDATE.
			case "40001", "40P01", "90112", "90131", "90143" -> CONFLICT;
			case "42501", "90040", "90096" -> NOT_ALLOWED;
			// MySQL and MariaDB give many errors the same state.
			default -> switch (ex.getErrorCode()) {
				case 1049 -> MISSING_TABLE;
				case 1062 -> DUPLICATE_KEY;
				// Also MySQL's group replication (3101), and TiDB's optimistic commits.
				case 1020, 1412, 3101, 8002, 8005, 9007 -> CONFLICT;
				case 1044, 1142, 1143 -> NOT_ALLOWED;
				default -> OTHER;
			};
		};
	}

}
