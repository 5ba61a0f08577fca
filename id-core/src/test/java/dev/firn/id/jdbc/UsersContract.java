package dev.firn.id.jdbc;

import org.junit.jupiter.api.Test;

/** For a database that has users. {@link JdbcLedgerContract} has the steps. */
interface UsersContract {

	void assertRunsAsAUserWhoMayNotCreateTables() throws Exception;

	@Test
	default void aUserWhoMayNotCreateTablesRunsOnceTheyAreThere() throws Exception {
		assertRunsAsAUserWhoMayNotCreateTables();
	}

	void assertTheManualsGrantsServeCounters() throws Exception;

	@Test
	default void theManualsGrantsAreAllThatCountersNeed() throws Exception {
		assertTheManualsGrantsServeCounters();
	}

}
