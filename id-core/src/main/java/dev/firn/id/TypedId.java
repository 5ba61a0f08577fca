package dev.firn.id;

import java.io.Serializable;

/**
 * An id with a type of its own, so that an order's cannot be passed as a customer's. It
 * is a {@code bigint} in a table, and a string in JSON.
 *
 * <pre>
 * record OrderId(long value) implements TypedId {}
 * </pre>
 */
public interface TypedId extends Serializable {

	/** Returns the number. */
	long value();

}
