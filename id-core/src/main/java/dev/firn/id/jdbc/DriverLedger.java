package dev.firn.id.jdbc;

import dev.firn.id.internal.sql.Lender;
import dev.firn.id.ledger.Ledger;

/**
 * Not for applications: public only so that the starter can run {@link JdbcLedger} on an
 * R2DBC driver.
 */
public final class DriverLedger {

	private DriverLedger() {
	}

	/** The lender must lead to PostgreSQL, MySQL, MariaDB or H2. */
	public static Ledger on(Lender lender, String tablePrefix, boolean createTables) {
		return new JdbcLedger(
				new Database(lender, new Schema("schema", tablePrefix, createTables), Database.TIMEOUT_SECONDS));
	}

}
