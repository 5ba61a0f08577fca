package dev.firn.id.released;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.OptionalLong;

import dev.firn.id.GeneratorBuilder;
import dev.firn.id.ManualClock;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.ledger.Ledger;

/**
 * What each {@link Release} did to its stores.
 * <ul>
 * <li>Number 7 stopped cleanly, 8 crashed, and 9 was reserved for {@code firn_next_id()},
 * which gave three invoices their ids.
 * <li>The counter {@code orders} gave two blocks of 1,000, and {@code invoices} one
 * number from 5,000,000,000. Each of two ticket servers gave ten numbers of
 * {@code orders}.
 * <li>From the second release on, {@code shipments} kept receipts, went back and was
 * lifted, and the functions that read an id were installed.
 * </ul>
 */
final class History {

	static final Instant START = Instant.parse("2025-06-01T00:00:00Z");

	static final String NAMESPACE = "orders";

	static final int TICKET_STEP = 3;

	static final long LAST_SHIPMENT = 1_006;

	private History() {
	}

	/** A node for which the store's clock is its own, whatever today's date is. */
	static GeneratorBuilder node(Ledger ledger, int number, ManualClock clock) {
		Object timed = Proxy.newProxyInstance(Ledger.class.getClassLoader(), new Class<?>[] { Ledger.class },
				(proxy, method, arguments) -> {
					try {
						return method.getName().equals("time") ? OptionalLong.of(clock.millis())
								: method.invoke(ledger, arguments);
					}
					catch (InvocationTargetException ex) {
						throw ex.getCause();
					}
				});
		return SnowflakeGenerator.builder()
			.ledger((Ledger) timed)
			.namespace(NAMESPACE)
			.number(number)
			.runway(Duration.ofSeconds(20))
			.startupWait(Duration.ZERO)
			.clock(clock);
	}

}
