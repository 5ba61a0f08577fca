package dev.firn.id.jdbc;

import java.nio.file.Path;
import java.sql.SQLException;

import dev.firn.id.servers.Engine;
import org.hsqldb.server.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

class HsqldbIT extends StandardSqlContract.OnHsqldb {

	@TempDir
	static Path directory;

	HsqldbIT() {
		super(Engine.HSQLDB, directory);
	}

	@Override
	protected boolean hasClock() {
		return this.url.contains(":hsql:");
	}

	@Test
	void aCrashLosesNoConfirmedWrite() throws SQLException {
		assertDurableAcrossARestart();
	}

	@ParameterizedTest
	@CsvSource({ "'', SET FILES WRITE DELAY FALSE, SET FILES WRITE DELAY FALSE",
			";hsqldb.write_delay=false;hsqldb.log_data=false, SET FILES LOG FALSE, SET FILES LOG TRUE" })
	void aLogThatIsLateOrOffIsWarnedOfUntilItIsMended(String settings, String warning, String remedy, @TempDir Path own)
			throws SQLException {
		this.url = "jdbc:hsqldb:" + own.resolve("db") + ";shutdown=true" + settings;
		this.pool = pool((config) -> config.setMaximumPoolSize(1));
		assertThat(warningsAfterAWrite()).singleElement().asString().contains(warning);
		runAsOperator(remedy);
		assertThat(warningsAfterAWrite()).isEmpty();
		disconnect();
	}

	@ParameterizedTest
	@ValueSource(strings = { "mem:one", "MEM:two;hsqldb.write_delay=false", "." })
	void memoryIsNeverTakenForDurable(String name) {
		assertInMemory("jdbc:hsqldb:" + name, true);
	}

	@Test
	void aServerHasAClockOfItsOwnAndDoesNotHideThatItIsInMemory() {
		Server server = new Server();
		server.setAddress("127.0.0.1");
		server.setPort(0);
		server.setLogWriter(null);
		server.setDatabaseName(0, "shop");
		server.setDatabasePath(0, "mem:served;user=firn;password=firn;hsqldb.write_delay=false");
		server.start();
		try {
			assertInMemory("jdbc:hsqldb:hsql://127.0.0.1:" + server.getLocalPort() + "/shop", false);
			this.pool = pool((config) -> config.setConnectionInitSql(farTimeZone()));
			assertServes(ledger());
			assertTimeIsInUnixMilliseconds();
		}
		finally {
			disconnect();
			server.shutdown();
		}
	}

}
