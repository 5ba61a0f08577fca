package dev.firn.id.autoconfigure.ledger.r2dbc;

import java.nio.file.Path;
import java.sql.Connection;
import java.util.UUID;

import javax.sql.DataSource;

import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.servers.H2Races;
import io.r2dbc.spi.ConnectionFactories;
import io.r2dbc.spi.ConnectionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import org.springframework.jdbc.datasource.DriverManagerDataSource;

import static org.assertj.core.api.Assertions.assertThat;

class H2R2dbcTests extends R2dbcLedgerContract {

	private final String name = UUID.randomUUID().toString();

	@Override
	String url() {
		return "r2dbc:h2:mem://sa@/" + this.name;
	}

	@Override
	DataSource dataSource() {
		return new DriverManagerDataSource("jdbc:h2:mem:" + this.name + ";DB_CLOSE_DELAY=-1", "sa", "");
	}

	@Override
	String moveToIds() {
		return "SET SCHEMA ids";
	}

	@Override
	protected boolean hasClock() {
		return false;
	}

	@Test
	void aNumberIsWonOnceInATableThatARivalIsStillCreating() throws Exception {
		ConnectionFactory pool = pool(url() + "?LOCK_TIMEOUT=30000", 2);
		// Loads the classes, so that the writes come in time.
		ledgerOn(pool, "warm_", true).compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1));
		Ledger ledger = ledgerOn(pool, "firn_", true);
		try (Connection rival = dataSource().getConnection()) {
			H2Races.assertWonOnce(rival, ledger, this.namespace, record(7, 1), record(7, 2));
		}
	}

	@Test
	void onlyADatabaseOnDiskPassesForDurable(@TempDir Path directory) {
		assertThat(warningsAfterAWrite()).singleElement().asString().contains("in-memory H2");
		Ledger inMemory = ledger();
		inMemory.time();
		assertThat(inMemory.isLocal()).isTrue();

		Ledger onDisk = ledgerOn(ConnectionFactories.get("r2dbc:h2:file:///" + directory + "/ids"), "firn_", true);
		onDisk.recordLayout(this.namespace, "kept");
		assertThat(onDisk.warnings()).isEmpty();
		assertThat(onDisk.isLocal()).isFalse();
	}

}
