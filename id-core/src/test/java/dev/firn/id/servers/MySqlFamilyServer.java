package dev.firn.id.servers;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** What MySQL and MariaDB have in common, which includes MariaDB's client. */
public abstract class MySqlFamilyServer extends LocalServer {

	private final AtomicInteger databases = new AtomicInteger();

	private final String scheme;

	private String owner = System.getProperty("user.name");

	MySqlFamilyServer(String scheme) {
		this.scheme = scheme;
	}

	/** The JDBC URL of the database {@code firn}, for the server's own driver. */
	public String url() {
		return url("firn");
	}

	public String url(String database) {
		return "jdbc:" + this.scheme + "://127.0.0.1:" + port() + "/" + database;
	}

	/** A user with all privileges. */
	public String user() {
		return "firn";
	}

	public String password() {
		return "firn";
	}

	/** Creates an empty database, and returns its name for {@link #url(String)}. */
	public String createDatabase() {
		String name = "db" + this.databases.incrementAndGet();
		sql("mysql", "CREATE DATABASE " + name);
		return name;
	}

	/** Runs statements as root, and returns the rows without headings. */
	public String sql(String database, String sql) {
		return Programs.run(List.of(Programs.path("mariadb"), "--no-defaults", "-NB", "-h", "127.0.0.1", "-P",
				Integer.toString(port()), "-u", "root", "-D", database, "--execute=" + sql));
	}

	/** Returns the statements that make a database's tables and rows again. */
	public String dump(String database) {
		return Programs.run(List.of(Programs.path("mariadb-dump"), "--no-defaults", "--compact", "-h", "127.0.0.1",
				"-P", Integer.toString(port()), "-u", "root", database));
	}

	/** Reads a table, which a Galera member refuses until it has joined. */
	@Override
	void ping() {
		sql("mysql", "SELECT COUNT(*) FROM db");
	}

	final void startForTheFirstTime() {
		startAgain();
		sql("mysql", "CREATE DATABASE firn; CREATE USER firn IDENTIFIED BY 'firn'; GRANT ALL ON *.* TO firn");
	}

	/** Hands the stopped server over to the user {@code mysql}, if we are root. */
	final void dropRoot() {
		if (Programs.ROOT) {
			this.owner = "mysql";
			Programs.run(List.of("chown", "-R", this.owner, directory().toString()));
		}
	}

	final List<String> listening(String program, Stream<String> settings) {
		return withData(program, Stream.concat(
				Stream.of("port=" + port(), "bind-address=127.0.0.1", "socket=" + directory().resolve("socket")),
				settings));
	}

	final List<String> withData(String program, Stream<String> options) {
		Stream<String> common = Stream.of("no-defaults", "datadir=" + directory().resolve("data"),
				"tmpdir=" + directory(), "user=" + this.owner, "innodb-log-file-size=8M");
		return Stream.concat(Stream.of(program), Stream.concat(common, options).map((option) -> "--" + option))
			.toList();
	}

}
