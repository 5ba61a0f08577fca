package dev.firn.id.internal.sql;

import java.sql.SQLException;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;

/** Lends a connection to one database for the length of a call. */
public interface Lender {

	/** Lends one of the pool's connections, and queues for it if need be. */
	<T> T pooled(SqlFunction<Link, T> use) throws SQLException;

	/** May lend a connection beside the pool while that is busy. */
	default <T> T any(SqlFunction<Link, T> use) throws SQLException {
		return pooled(use);
	}

	/**
	 * Lends a connection that no borrower has had. Returns null if there is no way to
	 * open one.
	 */
	<T> @Nullable T fresh(SqlFunction<Link, T> use) throws SQLException;

	/** Whether a wrapper around the pool may choose the schema of its connections. */
	boolean mayChooseSchemas();

	/** Whether the pool is known to leave a new connection as its login set it up. */
	default boolean leavesSchemaAlone() {
		return false;
	}

	default Stream<String> warnings() {
		return Stream.empty();
	}

}
