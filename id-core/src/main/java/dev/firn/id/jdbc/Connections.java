package dev.firn.id.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

import javax.sql.DataSource;

import dev.firn.id.internal.sql.Lender;
import dev.firn.id.internal.sql.Link;
import dev.firn.id.internal.sql.SqlFunction;
import org.jspecify.annotations.Nullable;

/**
 * Lends a connection of the pool, or one beside it while the pool is busy: those who hold
 * the pool may be waiting for this very call. It lasts for one call, so nothing is left
 * to close at a checkpoint or to outlive a password.
 */
final class Connections implements Lender {

	/** As many as there are threads that fetch blocks. */
	private final Semaphore beside = new Semaphore(4);

	private final DataSource dataSource;

	private final WrappedPool wrapped;

	private final int timeoutSeconds;

	private volatile @Nullable String warning;

	Connections(DataSource dataSource, int timeoutSeconds) {
		this.dataSource = dataSource;
		this.wrapped = new WrappedPool(dataSource);
		this.timeoutSeconds = timeoutSeconds;
	}

	@Override
	public <T> T pooled(SqlFunction<Link, T> use) throws SQLException {
		try (Connection connection = this.dataSource.getConnection()) {
			if (HikariPools.isWrapped(this.dataSource)) {
				this.wrapped.remember(connection);
			}
			return JdbcLink.lend(connection, this.timeoutSeconds, use);
		}
	}

	@Override
	public <T> T any(SqlFunction<Link, T> use) throws SQLException {
		if (HikariPools.isWrapped(this.dataSource)) {
			return this.wrapped.lend((connection) -> unhindered(connection, use), () -> besideOrQueued(use, true));
		}
		Connection spare = HikariPools.borrowUnlessBusy(this.dataSource);
		if (spare == null) {
			return besideOrQueued(use, false);
		}
		try (spare) {
			return unhindered(spare, use);
		}
	}

	private <T> T unhindered(Connection connection, SqlFunction<Link, T> use) throws SQLException {
		this.warning = null;
		return JdbcLink.lend(connection, this.timeoutSeconds, use);
	}

	private <T> T besideOrQueued(SqlFunction<Link, T> use, boolean pastAWrapper) throws SQLException {
		if (this.beside.tryAcquire()) {
			try (Connection own = open()) {
				if (own != null && (!pastAWrapper || this.wrapped.leadsWhere(own))) {
					return JdbcLink.lend(own, this.timeoutSeconds, use);
				}
			}
			finally {
				this.beside.release();
			}
		}
		return pooled(use);
	}

	/**
	 * Hikari keeps whichever schema a borrower leaves behind, so its own connections
	 * cannot show what it is set up with.
	 */
	@Override
	public <T> @Nullable T fresh(SqlFunction<Link, T> use) {
		try (Connection connection = HikariPools.open(this.dataSource)) {
			return JdbcLink.lend(connection, this.timeoutSeconds, use);
		}
		catch (SQLException | RuntimeException ex) {
			// The caller then goes by the login's schema, and warns if it has to guess.
			return null;
		}
	}

	@Override
	public boolean mayChooseSchemas() {
		return !HikariPools.isBare(this.dataSource);
	}

	@Override
	public boolean leavesSchemaAlone() {
		return HikariPools.leavesSchemaAlone(this.dataSource);
	}

	@Override
	public Stream<String> warnings() {
		return Stream.ofNullable(this.warning);
	}

	private @Nullable Connection open() {
		try {
			Connection own = HikariPools.open(this.dataSource);
			this.warning = null;
			return own;
		}
		catch (SQLException ex) {
			this.warning = isServerAway(ex) ? null
					: "The pool has no connection to spare and Firn could not open one beside it, so it queues "
							+ "behind the application: " + SqlFailure.describe(ex);
			return null;
		}
	}

	/**
	 * The pool is not to blame then, and the call's own failure tells of the outage.
	 * 08004 is a server that turns one more connection away; 57P03 is one that starts or
	 * stops.
	 */
	private static boolean isServerAway(SQLException failure) {
		String state = String.valueOf(failure.getSQLState());
		return (state.startsWith("08") && !state.equals("08004")) || state.equals("57P03");
	}

}
