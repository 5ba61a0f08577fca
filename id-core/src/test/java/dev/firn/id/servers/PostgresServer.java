package dev.firn.id.servers;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

import org.junit.jupiter.api.Assumptions;

/** A PostgreSQL of our own. Only {@link #assumeInstalled} needs JUnit. */
public final class PostgresServer extends LocalServer {

	private final AtomicInteger databases = new AtomicInteger();

	private final List<String> settings;

	private PostgresServer(List<String> settings) {
		this.settings = settings;
	}

	/** Starts a server with further settings, such as {@code max_connections=200}. */
	public static PostgresServer start(String... settings) {
		PostgresServer server = new PostgresServer(List.of(settings));
		Programs.run(server.asPostgresUser(Stream.of(program("initdb").toString(), "-D", server.data(), "-U",
				server.user(), "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")));
		server.startAgain();
		return server;
	}

	/** Starts a copy that follows this server asynchronously. */
	public PostgresServer startStandby() {
		PostgresServer standby = copyFiles("--write-recovery-conf");
		standby.startAgain();
		return standby;
	}

	/** Makes a standby the primary, once it has all that the old one has written. */
	public void takeOverFrom(PostgresServer primary) {
		String end = primary.psql("postgres", "SELECT pg_current_wal_flush_lsn()");
		awaitTrue("pg_last_wal_replay_lsn() >= '" + end + "'");
		primary.stop();
		psql("postgres", "SELECT pg_promote()");
	}

	/**
	 * Takes a base backup, for {@link #recover}. Start this server with
	 * {@code wal_keep_size}, so that its own log can serve as the archive.
	 */
	public PostgresServer baseBackup() {
		return copyFiles("--no-manifest");
	}

	/**
	 * Starts a base backup, and rolls it forward to one of its source's restore points.
	 */
	public void recover(PostgresServer source, String restorePoint) {
		try {
			Files.writeString(Path.of(data(), "postgresql.auto.conf"),
					"restore_command = 'cp " + source.data() + "/pg_wal/%f %p'\nrecovery_target_name = '" + restorePoint
							+ "'\nrecovery_target_action = promote\n");
			Files.createFile(Path.of(data(), "recovery.signal"));
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
		startAgain();
		awaitTrue("NOT pg_is_in_recovery()");
	}

	private PostgresServer copyFiles(String option) {
		PostgresServer copy = new PostgresServer(this.settings);
		Programs.run(copy.asPostgresUser(Stream.of(program("pg_basebackup").toString(), "-D", copy.data(), "-h",
				"127.0.0.1", "-p", Integer.toString(port()), "-U", user(), option, "--checkpoint=fast", "--no-sync")));
		return copy;
	}

	private void awaitTrue(String condition) {
		long deadline = System.nanoTime() + Duration.ofMinutes(2).toNanos();
		while (!psql("postgres", "SELECT " + condition).equals("t")) {
			if (System.nanoTime() - deadline > 0) {
				throw new IllegalStateException("Waited in vain for " + condition);
			}
			LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
		}
	}

	public static boolean isInstalled() {
		return binaries().isPresent();
	}

	/** Skips the calling test if PostgreSQL is not installed. */
	public static void assumeInstalled() {
		Assumptions.assumeTrue(isInstalled(), "PostgreSQL is not installed");
	}

	/** Returns the path of one of PostgreSQL's programs, such as psql or pgbench. */
	public static Path program(String name) {
		return binaries().orElseThrow(() -> new IllegalStateException("PostgreSQL is not installed")).resolve(name);
	}

	private static Optional<Path> binaries() {
		return Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
			.flatMap(Arrays::stream)
			.map((version) -> version.toPath().resolve("bin/initdb"))
			.filter(Files::isExecutable)
			.max(Comparator.naturalOrder())
			.or(() -> Programs.find("initdb"))
			.map(Path::getParent);
	}

	/** The JDBC URL of the database {@code postgres}. */
	public String url() {
		return url("postgres");
	}

	public String url(String database) {
		return "jdbc:postgresql://127.0.0.1:" + port() + "/" + database;
	}

	/** The superuser. */
	public String user() {
		return "firn";
	}

	/** Any password will do, for any user. */
	public String password() {
		return "firn";
	}

	/** Creates an empty database, and returns its name for {@link #url(String)}. */
	public String createDatabase() {
		String name = "db" + this.databases.incrementAndGet();
		psql("postgres", "CREATE DATABASE " + name);
		return name;
	}

	/**
	 * Empties the database of {@link #url()}. A new one would have hundreds of files,
	 * which recovery from a crash must sync.
	 */
	public void emptyDatabase() {
		psql("postgres", "DROP SCHEMA public CASCADE; CREATE SCHEMA public; GRANT USAGE ON SCHEMA public TO PUBLIC");
	}

	/** Runs statements as the superuser, and returns the rows without headings. */
	public String psql(String database, String sql) {
		return client("psql", database, "-XqAt", "-c", sql);
	}

	/** Runs a program such as pg_dump as the superuser, and returns what it printed. */
	public String client(String name, String database, String... arguments) {
		Stream<String> connect = Stream.of(program(name).toString(), "-h", "127.0.0.1", "-p", Integer.toString(port()),
				"-U", user(), "-d", database);
		return Programs.run(Stream.concat(connect, Stream.of(arguments)).toList());
	}

	@Override
	List<String> command() {
		Stream<String> all = Stream.concat(Stream.of("port=" + port(), "listen_addresses=127.0.0.1",
				"unix_socket_directories=", "dynamic_shared_memory_type=mmap"), this.settings.stream());
		return asPostgresUser(Stream.concat(Stream.of(program("postgres").toString(), "-D", data()),
				all.flatMap((setting) -> Stream.of("-c", setting))));
	}

	@Override
	void ping() {
		psql("postgres", "SELECT 1");
	}

	/** What {@code pg_ctl stop -m immediate} sends. */
	@Override
	String crashSignal() {
		return "QUIT";
	}

	private String data() {
		return directory().resolve("data").toString();
	}

}
