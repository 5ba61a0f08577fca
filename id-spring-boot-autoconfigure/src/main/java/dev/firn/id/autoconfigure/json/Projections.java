package dev.firn.id.autoconfigure.json;

import java.lang.reflect.Method;

/**
 * Spring Data's interface projections, whose getters stand for an entity's properties and
 * so are ids where those are. The defaults serve where there is no Spring Data.
 */
public interface Projections {

	static Projections none() {
		return new Projections() {
		};
	}

	/** Whether this is a projection's interface, or the class of its proxy. */
	default boolean mayBeOne(Class<?> type) {
		return false;
	}

	/** Whether the getter of this projection stands for an id that is a string. */
	default boolean isStringId(Object projection, Method getter) {
		return false;
	}

	/** The same, from what repositories declare about the interface. */
	default boolean isDeclaredStringId(Class<?> projection, Method getter) {
		return false;
	}

}
