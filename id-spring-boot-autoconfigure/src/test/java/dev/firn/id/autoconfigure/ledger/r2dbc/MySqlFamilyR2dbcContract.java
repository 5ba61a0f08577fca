package dev.firn.id.autoconfigure.ledger.r2dbc;

import javax.sql.DataSource;

import dev.firn.id.jdbc.JdbcLedger;
import dev.firn.id.servers.MySqlFamilyServer;
import io.r2dbc.pool.ConnectionPool;
import io.r2dbc.spi.Connection;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

import org.springframework.jdbc.datasource.DriverManagerDataSource;

import static org.assertj.core.api.Assertions.assertThat;

/** MySQL and MariaDB, each with its own driver. */
abstract class MySqlFamilyR2dbcContract extends R2dbcLedgerContract {

	abstract MySqlFamilyServer server();

	@Override
	String url() {
		return server().url().replace("jdbc:", "r2dbc:").replace("//", "//firn:firn@");
	}

	@Override
	DataSource dataSource() {
		return new DriverManagerDataSource(
				"jdbc:mariadb://127.0.0.1:" + server().port() + "/firn?allowPublicKeyRetrieval=true", "firn", "firn");
	}

	@Override
	String recipeHeading() {
		return "In MySQL or MariaDB";
	}

	@Override
	String moveToIds() {
		return "USE ids";
	}

	@Test
	void lazyFlushingIsWarnedOf() {
		assertThat(warningsAfterAWrite()).isEmpty();
		runAsOperator("SET GLOBAL innodb_flush_log_at_trx_commit = 2");
		try {
			assertThat(warningsAfterAWrite()).singleElement().asString().contains("innodb_flush_log_at_trx_commit=2");
		}
		finally {
			runAsOperator("SET GLOBAL innodb_flush_log_at_trx_commit = 1");
		}
	}

	@Test
	void aWriteIsCommittedOnAConnectionWithAutoCommitOff() {
		ConnectionPool one = pool(url(), 1);
		Mono.usingWhen(one.create(), (it) -> Mono.from(it.setAutoCommit(false)), Connection::close).block();
		ledgerOn(one, "firn_", true).recordLayout(this.namespace, "kept");
		assertThat(new JdbcLedger(dataSource()).layout(this.namespace)).contains("kept");
	}

}
