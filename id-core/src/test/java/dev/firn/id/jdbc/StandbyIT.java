package dev.firn.id.jdbc;

import javax.sql.DataSource;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.StartRefusedException;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.servers.MariaDbServer;
import dev.firn.id.servers.PostgresServer;
import org.junit.jupiter.api.Test;
import org.mariadb.jdbc.MariaDbDataSource;
import org.postgresql.ds.PGSimpleDataSource;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** A database that takes no writes is named as such, with or without Firn's tables. */
class StandbyIT {

	@Test
	void postgresStandby() {
		PostgresServer.assumeInstalled();
		try (PostgresServer primary = PostgresServer.start()) {
			primary.psql("postgres", "CREATE DATABASE empty");
			use(postgres(primary, "postgres"));
			try (PostgresServer standby = primary.startStandby()) {
				isNamedAStandby(postgres(standby, "postgres"));
				isNamedAStandby(postgres(standby, "empty"));
			}
		}
	}

	@Test
	void mariaDbReplica() throws Exception {
		MariaDbServer.assumeInstalled();
		try (MariaDbServer server = MariaDbServer.start()) {
			// The administrator could write all the same.
			server.sql("mysql", "CREATE DATABASE used; CREATE DATABASE empty; CREATE USER app@'127.0.0.1'; "
					+ "GRANT ALL ON used.* TO app@'127.0.0.1'; GRANT ALL ON empty.* TO app@'127.0.0.1'");
			use(mariaDb(server, "used"));
			server.sql("mysql", "SET GLOBAL read_only = ON");
			isNamedAStandby(mariaDb(server, "used"));
			isNamedAStandby(mariaDb(server, "empty"));
		}
	}

	private static void use(DataSource database) {
		SnowflakeGenerator.builder().ledger(new JdbcLedger(database)).start().close();
		new JdbcBlockStore(database).take("orders", 1, 1);
	}

	private static void isNamedAStandby(DataSource database) {
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(() -> use(database))
			.withMessageContainingAll("standby", "primary")
			.withMessageNotContaining("grant this user");
		assertThatExceptionOfType(LedgerException.class)
			.isThrownBy(() -> new JdbcBlockStore(database).take("orders", 1, 1))
			.withMessageContainingAll("standby", "primary")
			.withMessageNotContaining("grant this user");
	}

	private static DataSource postgres(PostgresServer server, String database) {
		PGSimpleDataSource dataSource = new PGSimpleDataSource();
		dataSource.setUrl(server.url(database));
		dataSource.setUser(server.user());
		return dataSource;
	}

	private static DataSource mariaDb(MariaDbServer server, String database) throws Exception {
		MariaDbDataSource dataSource = new MariaDbDataSource(server.url(database));
		dataSource.setUser("app");
		return dataSource;
	}

}
