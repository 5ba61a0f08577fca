package dev.firn.id.released;

import java.util.UUID;
import java.util.function.Function;

import javax.sql.DataSource;

import dev.firn.id.servers.MariaDbServer;
import dev.firn.id.servers.PostgresServer;

import org.springframework.jdbc.datasource.DriverManagerDataSource;

/**
 * A running database server.
 *
 * @param databases makes an empty database for the fixture of a name
 */
record SqlServer(String platform, Function<String, SqlStore> databases, Runnable stop) implements AutoCloseable {

	private static final String POSTGRESQL = "postgresql";

	static SqlServer postgres() {
		PostgresServer server = PostgresServer.start("fsync=off");
		return new SqlServer(POSTGRESQL, (fixture) -> {
			String name = server.createDatabase();
			return new SqlStore(fixture,
					new DriverManagerDataSource(server.url(name), server.user(), server.password()));
		}, server::close);
	}

	static SqlServer mariaDb() {
		MariaDbServer server = MariaDbServer.start();
		return new SqlServer("mariadb", (fixture) -> {
			String name = server.createDatabase();
			return new SqlStore(fixture, new DriverManagerDataSource(server.url(name) + "?allowMultiQueries=true",
					server.user(), server.password()));
		}, server::close);
	}

	static SqlServer h2() {
		return new SqlServer("h2", (fixture) -> {
			DataSource database = new DriverManagerDataSource(newH2Url());
			return new SqlStore(fixture, database);
		}, () -> {
		});
	}

	static String newH2Url() {
		return "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1";
	}

	boolean isPostgres() {
		return this.platform.equals(POSTGRESQL);
	}

	/** A new database, for a ledger and counters. */
	SqlStore application() {
		return this.databases.apply(this.platform + ".sql");
	}

	/** A new database, for the ticket server at an offset. */
	SqlStore ticketServer(int offset) {
		return this.databases.apply(this.platform + "-tickets-" + offset + ".sql");
	}

	@Override
	public void close() {
		this.stop.run();
	}

}
