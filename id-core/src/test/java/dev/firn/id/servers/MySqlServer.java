package dev.firn.id.servers;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

import org.junit.jupiter.api.Assumptions;

/** A MySQL of our own, from where .ci/run installs it: on the PATH, mysqld is MariaDB. */
public final class MySqlServer extends MySqlFamilyServer {

	private static final Path PROGRAM = Path.of(System.getProperty("user.home"), ".cache/firn/mysql/bin/mysqld");

	private MySqlServer() {
		super("mysql");
	}

	public static boolean isInstalled() {
		return Files.isExecutable(PROGRAM) && MariaDbServer.isInstalled();
	}

	/** Skips the calling test if MySQL is not installed. */
	public static MySqlServer startOrSkip() {
		Assumptions.assumeTrue(isInstalled(), "MySQL, or MariaDB's client, is not installed");
		return start();
	}

	public static MySqlServer start() {
		MySqlServer server = new MySqlServer();
		Programs.run(server.withData(PROGRAM.toString(), Stream.of("initialize-insecure")));
		server.startForTheFirstTime();
		server.sql("mysql", "GRANT ALL ON *.* TO firn WITH GRANT OPTION");
		return server;
	}

	@Override
	List<String> command() {
		return listening(PROGRAM.toString(), Stream.of("mysqlx=OFF"));
	}

}
