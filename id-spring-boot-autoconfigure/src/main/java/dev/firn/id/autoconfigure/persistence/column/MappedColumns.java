package dev.firn.id.autoconfigure.persistence.column;

import java.util.List;

/**
 * A bean that knows where one of the application's stores keeps the counters' numbers.
 */
@FunctionalInterface
public interface MappedColumns {

	/**
	 * Is asked on a background thread, and only when a counter is new or its store is a
	 * copy. That can be early in start-up, so it first creates the beans that add
	 * mappings.
	 */
	List<CounterColumn> find();

}
