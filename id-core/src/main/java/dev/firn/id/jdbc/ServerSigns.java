package dev.firn.id.jdbc;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.zip.CRC32;

import dev.firn.id.internal.seal.Signs;
import dev.firn.id.internal.sql.Row;
import dev.firn.id.internal.sql.SqlFunction;
import org.jspecify.annotations.Nullable;

/**
 * The SQL for the {@link Signs} that one server will give to this user. Only signs that
 * routine work leaves alone are used. That rules out all that MySQL and MariaDB tell of a
 * table, since OPTIMIZE TABLE changes it just as a restore does.
 *
 * @param expressions for the anchor's table and row, the database, the installation, the
 * version and the primary, each giving text
 */
record ServerSigns(List<String> expressions) {

	/** The bits that a seal has for each sign of the server. A stored format. */
	static final int DATABASE_BITS = 20;

	static final int INSTALLATION_BITS = 16;

	static final int VERSION_BITS = 7;

	static final int PRIMARY_BITS = 20;

	private static final String NOT_GIVEN = "''";

	/** Returns null if the server gives no sign. */
	static @Nullable ServerSigns probe(Transaction transaction, SealRows rows) throws SQLException {
		List<String> expressions = switch (transaction.dialect().platform()) {
			case "postgresql" -> onPostgres(transaction, rows);
			case "mysql" -> onMySql(transaction, rows);
			default -> List.of();
		};
		return expressions.stream().allMatch(NOT_GIVEN::equals) ? null : new ServerSigns(expressions);
	}

	static List<String> allOfPostgres(SealRows rows) {
		// The database's OID is read from a file's path, since SQL firewalls hide
		// pg_database. Each major version dates its catalog in another year.
		return List.of("(SELECT MAX(CONCAT(tableoid, ' ', xmin)) FROM " + rows.anchor() + ")",
				"REVERSE(SPLIT_PART(REVERSE(pg_relation_filepath('pg_class')), '/', 2))",
				"(SELECT CONCAT(system_identifier) FROM pg_control_system())",
				"(SELECT CONCAT(catalog_version_no / 100000) FROM pg_control_system())",
				"CASE WHEN pg_is_in_recovery() THEN '' ELSE SUBSTR(pg_walfile_name(pg_current_wal_lsn()), 1, 8) END");
	}

	private static List<String> onPostgres(Transaction transaction, SealRows rows) throws SQLException {
		requireTable(transaction, rows);
		List<String> all = allOfPostgres(rows);
		if (gives(transaction, String.join(", ", all))) {
			return all;
		}
		List<String> given = new ArrayList<>();
		for (String expression : all) {
			given.add(gives(transaction, expression) ? expression : NOT_GIVEN);
		}
		return given;
	}

	private static List<String> onMySql(Transaction transaction, SealRows rows) throws SQLException {
		requireTable(transaction, rows);
		Map<String, String> found = attempt(transaction, (it) -> it.query(
				"SHOW VARIABLES WHERE Variable_name IN ('server_uuid', 'wsrep_on', 'group_replication_group_name')",
				(row) -> Map.entry(row.getString(1), String.valueOf(row.getString(2)))))
			.stream()
			.collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
		// The members of a cluster take turns, and none is a copy of another.
		boolean clustered = "ON".equals(found.get("wsrep_on"))
				|| !found.getOrDefault("group_replication_group_name", "").isEmpty();
		String primary = "CONCAT(@@GLOBAL." + (found.containsKey("server_uuid") ? "server_uuid" : "server_id") + ")";
		return List.of(NOT_GIVEN, schemaOf(transaction.tables().name(rows.table())), NOT_GIVEN, NOT_GIVEN,
				(!clustered && !found.isEmpty() && gives(transaction, primary)) ? primary : NOT_GIVEN);
	}

	/** DATABASE() would not do: a borrower may have left the connection in another. */
	private static String schemaOf(String table) {
		CRC32 hash = new CRC32();
		String schema = table.substring(0, Math.max(table.lastIndexOf('.'), 0));
		hash.update(schema.replaceAll("[`\"]", "").toLowerCase(Locale.ROOT).getBytes(StandardCharsets.UTF_8));
		return schema.isEmpty() ? NOT_GIVEN : "'" + Long.toHexString(hash.getValue()) + "'";
	}

	/** So that a missing table or grant is not taken for a missing sign. */
	private static void requireTable(Transaction transaction, SealRows rows) throws SQLException {
		transaction.query("SELECT 1 FROM " + rows.anchor(), (row) -> true);
	}

	private static boolean gives(Transaction transaction, String expressions) throws SQLException {
		return !attempt(transaction, (it) -> it.query("SELECT " + expressions, (row) -> true)).isEmpty();
	}

	/**
	 * Runs a query that a server, a proxy or a firewall may refuse in words of its own,
	 * and returns no rows if so.
	 */
	static <T> List<T> attempt(Transaction transaction, SqlFunction<Transaction, List<T>> query) throws SQLException {
		try {
			return query.apply(transaction);
		}
		catch (SQLException ex) {
			SqlFailure.requireRefusal(ex);
			transaction.rollback();
			return List.of();
		}
	}

	boolean hasAnchor() {
		return !this.expressions.get(0).equals(NOT_GIVEN);
	}

	/** Returns null if the anchor is needed and missing. */
	@Nullable Signs read(Row row, int column) throws SQLException {
		String anchor = Objects.toString(row.getString(column), "");
		if (anchor.isEmpty() && hasAnchor()) {
			return null;
		}
		int space = anchor.indexOf(' ');
		return new Signs(anchor.isEmpty() ? Signs.UNKNOWN : Long.parseLong(anchor.substring(0, space)),
				anchor.isEmpty() ? Signs.UNKNOWN : Long.parseLong(anchor.substring(space + 1)),
				fold(row.getString(column + 1), DATABASE_BITS), fold(row.getString(column + 2), INSTALLATION_BITS),
				fold(row.getString(column + 3), VERSION_BITS), fold(row.getString(column + 4), PRIMARY_BITS));
	}

	/** Reads the digits as hexadecimal, so that values which are near stay apart. */
	private static long fold(@Nullable String text, int bits) {
		String digits = Objects.toString(text, "").replaceAll("\\P{XDigit}", "");
		return digits.isEmpty() ? Signs.UNKNOWN
				: 1 + new BigInteger(digits, 16).mod(BigInteger.valueOf((1L << bits) - 1)).longValue();
	}

}
