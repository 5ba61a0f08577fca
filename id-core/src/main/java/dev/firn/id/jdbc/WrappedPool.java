package dev.firn.id.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;

import javax.sql.DataSource;

import dev.firn.id.internal.host.Host;
import dev.firn.id.internal.host.SystemHost;
import dev.firn.id.internal.sql.SqlFunction;
import org.jspecify.annotations.Nullable;

/**
 * A Hikari pool behind a wrapper. Most wrappers only trace or log, but one may refuse a
 * call or send it elsewhere, and only its behaviour tells. So the wrapper is asked first,
 * on another thread, and is passed by only while that thread waits for a busy pool.
 */
final class WrappedPool {

	/** Long enough for a wrapper to refuse, or to lend a connection that is idle. */
	private static final long PATIENCE_MILLIS = 20;

	private final Host host = new SystemHost("firn-borrower");

	private final DataSource wrapper;

	/** Where the wrapper's latest connection led. */
	private volatile @Nullable String destination;

	private volatile @Nullable Future<?> leftWaiting;

	WrappedPool(DataSource wrapper) {
		this.wrapper = wrapper;
	}

	/** Runs exactly one of the two: the use of a connection, or else the detour. */
	<T> T lend(SqlFunction<Connection, T> use, Detour<T> detour) throws SQLException {
		Future<?> earlier = this.leftWaiting;
		if (earlier != null && !earlier.isDone() && HikariPools.keepsWaiting(this.wrapper)) {
			return detour.take();
		}
		AtomicBoolean undecided = new AtomicBoolean(true);
		// Tracing wrappers expect one thread to borrow, use and close a connection.
		FutureTask<T> borrower = new FutureTask<>(() -> {
			try (Connection connection = this.wrapper.getConnection()) {
				remember(connection);
				return undecided.getAndSet(false) ? use.apply(connection) : null;
			}
		});
		this.host.execute(borrower);
		while (true) {
			try {
				return this.host.await(borrower, PATIENCE_MILLIS);
			}
			catch (TimeoutException ex) {
				if (undecided.get() && HikariPools.keepsWaiting(this.wrapper) && undecided.getAndSet(false)) {
					this.leftWaiting = borrower;
					return detour.take();
				}
			}
			catch (ExecutionException ex) {
				if (ex.getCause() instanceof Error error) {
					throw error;
				}
				if (ex.getCause() instanceof SQLException failure) {
					throw failure;
				}
				throw (ex.getCause() instanceof RuntimeException failure) ? failure : new IllegalStateException(ex);
			}
		}
	}

	/** Notes where a connection of the wrapper's leads. A lazy one is fetched for it. */
	void remember(Connection lent) throws SQLException {
		this.destination = destinationOf(lent);
	}

	/** Tells whether the wrapper leads to the database of this connection. */
	boolean leadsWhere(Connection other) throws SQLException {
		return destinationOf(other).equals(this.destination);
	}

	/** Only in standard SQL does a table's full name leave the catalog open. */
	private static String destinationOf(Connection connection) throws SQLException {
		return connection.getMetaData().getURL()
				+ ((Dialect.of(connection) instanceof StandardDialect) ? " " + connection.getCatalog() : "");
	}

	interface Detour<T> {

		T take() throws SQLException;

	}

}
