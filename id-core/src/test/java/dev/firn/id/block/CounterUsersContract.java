package dev.firn.id.block;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** For a database that has users. {@link CounterLossContract} has the steps. */
interface CounterUsersContract {

	void assertServesAUserWithoutReceipts(boolean exist) throws Exception;

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	default void aUserWhoMayNotCreateOrReadReceiptsIsServedWithAWarningUntilThen(boolean exist) throws Exception {
		assertServesAUserWithoutReceipts(exist);
	}

}
