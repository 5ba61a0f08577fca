package dev.firn.id.jdbc;

import org.junit.jupiter.api.Test;

/**
 * For a database that limits a wait for a lock. {@link JdbcLedgerContract} has the steps.
 */
interface LockTimeOutContract {

	void assertALockedRowTimesOut() throws Exception;

	@Test
	default void aLockedRowEndsInATimeOut() throws Exception {
		assertALockedRowTimesOut();
	}

}
