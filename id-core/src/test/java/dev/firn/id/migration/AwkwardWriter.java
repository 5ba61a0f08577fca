package dev.firn.id.migration;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * Writes in every order that the tables allow, as one release would. It has no schema on
 * its search path, a temporary table called orders, and no right to Firn's objects. A
 * line repeats its order's {@code ref}, so that a key which is lost or wrong shows.
 */
final class AwkwardWriter {

	private static final String ORDER = "INSERT INTO shop.orders (KEY, ref) VALUES (:new, :ref);";

	private static final String LINE = "INSERT INTO billing.order_lines (order_KEY, ref) VALUES (:new, :ref);";

	private static final String OLD_LINE = "(SELECT min(id) FROM billing.order_lines WHERE ref < 1000)";

	private static final String MOVE = "UPDATE billing.order_lines SET order_KEY = :new, ref = :ref WHERE id = "
			+ OLD_LINE + ";";

	private static final String TOUCH = "UPDATE billing.order_lines SET quantity = 2 WHERE ref = :ref;";

	private static final String OLD_ORDER = "INSERT INTO billing.order_lines (order_KEY, ref) "
			+ "SELECT KEY, ref FROM shop.orders WHERE ref = 100;";

	private static final String REPLICA = "RESET ROLE; SET LOCAL session_replication_role = replica;";

	private static final List<String> ALWAYS = List.of(ORDER + LINE, ORDER + MOVE, OLD_ORDER, REPLICA + LINE + ORDER,
			with(ORDER) + LINE, with(LINE) + ORDER, with(ORDER) + MOVE,
			"SET CONSTRAINTS ALL IMMEDIATE;" + with(ORDER) + LINE,
			ORDER + LINE + ORDER.replace(";", " ON CONFLICT (KEY) DO UPDATE SET ref = excluded.ref;"),
			ORDER + LINE + "UPDATE shop.orders SET KEY = :other WHERE ref = :ref;"
					+ "UPDATE billing.order_lines SET order_KEY = :other WHERE ref = :ref;");

	private static final List<String> DEFERRED = List.of(LINE + ORDER, LINE + TOUCH + ORDER, MOVE + ORDER,
			ORDER + LINE + "DELETE FROM shop.orders WHERE ref = :ref;" + TOUCH + ORDER,
			ORDER + LINE + "UPDATE billing.order_lines SET order_KEY = :other WHERE ref = :ref;"
					+ "UPDATE shop.orders SET KEY = :other WHERE ref = :ref;");

	private static final List<String> NULLABLE = List.of(
			"INSERT INTO billing.order_lines (order_KEY, ref) VALUES (NULL, NULL);",
			"UPDATE billing.order_lines SET order_KEY = NULL, ref = NULL WHERE id = " + OLD_LINE + ";",
			"INSERT INTO billing.order_lines (order_KEY, ref) VALUES (NULL, :ref);" + with(ORDER)
					+ "UPDATE billing.order_lines SET order_KEY = :new WHERE ref = :ref;");

	private final List<String> scripts = new ArrayList<>(ALWAYS);

	private final Shop shop;

	private final boolean uuids;

	private final boolean deferred;

	private int ref = 1000;

	AwkwardWriter(Shop shop, boolean uuids, boolean nullable, boolean deferred) {
		this.shop = shop;
		this.uuids = uuids;
		this.deferred = deferred;
		this.scripts.addAll(deferred ? DEFERRED : List.of());
		this.scripts.addAll(nullable ? NULLABLE : List.of());
	}

	/** PostgreSQL runs such a statement after the one that it is attached to. */
	private static String with(String statement) {
		return "WITH later AS (" + statement.replace(";", ") ");
	}

	/**
	 * @param key the key column that this release knows
	 */
	void write(String key) throws SQLException {
		try (Connection db = connect(); Connection other = connect()) {
			for (String script : this.scripts) {
				execute(db, spell(script, key));
				db.commit();
			}
			if (this.deferred) {
				// Neither transaction can see the other's row when it writes its own.
				String[] halves = spell(LINE + "|" + ORDER, key).split("\\|", -1);
				execute(db, halves[0]);
				execute(other, halves[1]);
				other.commit();
				db.commit();
			}
		}
	}

	private Connection connect() throws SQLException {
		Connection db = this.shop.database.getConnection();
		execute(db, "SET search_path = ''; CREATE TEMPORARY TABLE orders (unrelated int)");
		db.setAutoCommit(false);
		return db;
	}

	private String spell(String script, String key) {
		this.ref += 2;
		return "SET LOCAL ROLE writer;" + script.replace("KEY", key)
			.replace(":ref", Integer.toString(this.ref))
			.replace(":new", value(key, this.ref))
			.replace(":other", value(key, this.ref + 1));
	}

	private String value(String key, int number) {
		if (key.equals("firn_id")) {
			return Long.toString(this.shop.ids.nextId());
		}
		return this.uuids ? "'" + new UUID(0, number) + "'" : Integer.toString(number);
	}

	private static void execute(Connection db, String sql) throws SQLException {
		try (Statement statement = db.createStatement()) {
			statement.execute(sql);
		}
		catch (SQLException ex) {
			throw new SQLException(sql, ex.getSQLState(), ex);
		}
	}

}
