package dev.firn.id.jdbc;

import org.junit.jupiter.api.Test;

/** For a database that has IF NOT EXISTS. {@link JdbcLedgerContract} has the steps. */
interface RepeatableDdlContract {

	void assertTheShippedDdlRunsTwice() throws Exception;

	@Test
	default void theShippedDdlCanBeRunTwiceAndIsAllThatIsNeeded() throws Exception {
		assertTheShippedDdlRunsTwice();
	}

}
