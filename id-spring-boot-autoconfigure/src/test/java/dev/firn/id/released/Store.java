package dev.firn.id.released;

import java.util.function.Consumer;

import dev.firn.id.ledger.Ledger;

/** An empty store of our own, which is filled from a dump. */
interface Store extends AutoCloseable {

	/** The name of its file among those of a {@link Release}. */
	String fixture();

	/** Writes a dump into it, without Firn. */
	void load(String dump) throws Exception;

	void withLedger(Consumer<Ledger> use);

	@Override
	default void close() {
	}

}
