package dev.firn.id.servers;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** The databases that Firn serves through standard SQL, run inside the test's JVM. */
public enum Engine {

	HSQLDB, DERBY, SQLITE,

	/** H2 in that mode and under that name, with stand-ins for the system's views. */
	ORACLE, SQL_SERVER,

	/** HSQLDB with row locks, under a name that Firn does not know. */
	UNKNOWN;

	static {
		System.setProperty("derby.stream.error.file", "target/derby.log");
		// Derby's wait for a lock ignores a statement's time-out.
		System.setProperty("derby.locks.waitTimeout", "2");
		System.setProperty("hsqldb.reconfig_logging", "false");
	}

	public String url(Path directory) {
		Path file = directory.resolve(name());
		return switch (this) {
			case HSQLDB -> "jdbc:hsqldb:file:" + file + ";hsqldb.write_delay=false;hsqldb.lock_file=false";
			case DERBY -> "jdbc:derby:" + file + ";create=true";
			case SQLITE -> "jdbc:sqlite:" + file;
			case ORACLE -> Disguise.url("Oracle", "jdbc:h2:mem:" + file + ";MODE=Oracle;DB_CLOSE_DELAY=-1"
					+ ";NON_KEYWORDS=VALUE;INIT=CREATE SCHEMA IF NOT EXISTS firn\\;SET SCHEMA firn");
			case SQL_SERVER ->
				Disguise.url("Microsoft SQL Server", "jdbc:h2:mem:" + file + ";MODE=MSSQLServer;DB_CLOSE_DELAY=-1");
			case UNKNOWN -> Disguise.url("Acme SQL", "jdbc:hsqldb:mem:" + file + ";hsqldb.tx=mvcc");
		};
	}

	/** Returns the URL of a database without tables. To make a new one takes longer. */
	public String emptied(Path directory) {
		try (Connection connection = connect(directory); Statement statement = connection.createStatement()) {
			for (String sql : emptying(connection)) {
				statement.execute(sql);
			}
			return url(directory);
		}
		catch (SQLException ex) {
			throw new IllegalStateException(ex);
		}
	}

	private List<String> emptying(Connection connection) throws SQLException {
		if (this == ORACLE) {
			return List.of("DROP ALL OBJECTS", "CREATE SCHEMA firn",
					"CREATE TABLE firn.v$parameter (name VARCHAR2(80), value VARCHAR2(80))");
		}
		if (this == SQL_SERVER) {
			return List.of("DROP ALL OBJECTS", "CREATE SCHEMA sys",
					"CREATE ALIAS SYSDATETIMEOFFSET FOR '" + Engine.class.getName() + ".now'",
					"CREATE ALIAS DB_NAME FOR '" + Engine.class.getName() + ".databaseName'",
					"CREATE TABLE sys.databases AS SELECT DB_NAME() name, 'DISABLED' delayed_durability_desc");
		}
		List<String> drops = new ArrayList<>();
		try (ResultSet tables = connection.getMetaData()
			.getTables(null, connection.getSchema(), "%", new String[] { "TABLE" })) {
			while (tables.next()) {
				drops.add("DROP TABLE " + tables.getString("TABLE_NAME"));
			}
		}
		return drops;
	}

	/** Stops the database, as abruptly as it allows. A new connection starts it again. */
	public void stop(Path directory) throws SQLException {
		if (this == DERBY) {
			try {
				DriverManager.getConnection(url(directory).replace("create", "shutdown"));
			}
			catch (SQLException ex) {
				if (!"08006".equals(ex.getSQLState())) {
					throw ex;
				}
			}
		}
		else if (this == HSQLDB) {
			try (Connection connection = connect(directory); Statement statement = connection.createStatement()) {
				statement.execute("SHUTDOWN IMMEDIATELY");
			}
		}
	}

	/** Rewords a script of the shared contracts. */
	public String spell(String sql) {
		String copy = "CREATE TABLE (\\w+) AS (SELECT [^;]*)";
		return switch (this) {
			case HSQLDB, UNKNOWN -> sql.replaceAll(copy, "CREATE TABLE $1 AS ($2) WITH DATA")
				.replaceAll("(CREATE USER| TO) (\\w+)", "$1 \"$2\"");
			case DERBY -> sql.replaceAll(copy, "CREATE TABLE $1 AS $2 WITH NO DATA; INSERT INTO $1 $2");
			case SQLITE -> sql.replace("TRUNCATE TABLE", "DELETE FROM");
			case ORACLE, SQL_SERVER -> Disguise.withoutCollation(sql).replace("= TRUE", "= 1");
		};
	}

	private Connection connect(Path directory) throws SQLException {
		return DriverManager.getConnection(url(directory), "firn", "firn");
	}

	public static OffsetDateTime now() {
		return OffsetDateTime.now(ZoneOffset.ofHoursMinutes(12, 45));
	}

	public static String databaseName() {
		return "shop";
	}

}
