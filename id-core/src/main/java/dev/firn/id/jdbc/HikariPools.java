package dev.firn.id.jdbc;

import java.lang.System.Logger.Level;
import java.lang.reflect.InvocationTargetException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import java.util.Objects;
import java.util.Set;

import javax.sql.DataSource;

import org.jspecify.annotations.Nullable;

/**
 * Looks into a Hikari pool, and opens a connection as it would, but one that no borrower
 * has had or is waiting for. By reflection, since this module needs only the JDK.
 */
final class HikariPools {

	private static final String POOL = "com.zaxxer.hikari.HikariDataSource";

	/** These neither refuse a borrower nor send a writer elsewhere. */
	private static final Set<String> TRANSPARENT = Set.of(
			"org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy",
			"org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy");

	/** The wait for an idle connection that another borrower took first. */
	private static final long RACE_MILLIS = 100;

	private HikariPools() {
	}

	/** Tells whether this is the pool itself, with no wrapper that may choose schemas. */
	static boolean isBare(DataSource dataSource) {
		return dataSource.getClass().getName().equals(POOL);
	}

	/** Tells whether this is a bare pool with no setting that could choose a schema. */
	static boolean leavesSchemaAlone(DataSource dataSource) {
		try {
			return isBare(dataSource) && get(dataSource, "getSchema") == null
					&& get(dataSource, "getConnectionInitSql") == null && get(dataSource, "getDataSource") == null;
		}
		catch (ReflectiveOperationException ex) {
			warnOfMismatch(ex);
			return false;
		}
	}

	/** Tells whether a pool is behind a wrapper that might refuse or redirect a call. */
	static boolean isWrapped(DataSource dataSource) {
		try {
			return inPlainSight(dataSource) == null && dataSource.isWrapperFor(poolClass(dataSource));
		}
		catch (ReflectiveOperationException | SQLException | RuntimeException ex) {
			// There is no HikariCP, or the wrapper does not tell what it wraps.
			return false;
		}
	}

	/** Tells whether a borrower who is waiting for a wrapped pool may wait for long. */
	static boolean keepsWaiting(DataSource dataSource) {
		try {
			Object pool = dataSource.unwrap(poolClass(dataSource));
			Object running = running(pool);
			return running != null && isBusy(pool, running, 1);
		}
		catch (InvocationTargetException | SQLException | RuntimeException ex) {
			// The pool is in trouble, which an ordinary call reports.
			return false;
		}
		catch (ReflectiveOperationException ex) {
			warnOfMismatch(ex);
			return false;
		}
	}

	private static void warnOfMismatch(ReflectiveOperationException cause) {
		System.getLogger(JdbcLedger.class.getName())
			.log(Level.WARNING,
					"Firn cannot look into this version of HikariCP, so its call may queue behind the application's: "
							+ cause);
	}

	/**
	 * Borrows a connection, or returns null if that means queueing for a Hikari pool with
	 * nothing in front of it that might refuse or redirect the call.
	 */
	static @Nullable Connection borrowUnlessBusy(DataSource dataSource) throws SQLException {
		try {
			Object pool = inPlainSight(dataSource);
			Object running = (pool != null) ? running(pool) : null;
			if (pool != null && running != null) {
				Connection idle = (count(running, "getIdleConnections") > 0) ? borrowAtOnce(running) : null;
				if (idle != null || isBusy(pool, running, 0)) {
					return idle;
				}
			}
		}
		catch (InvocationTargetException ex) {
			// The pool is in trouble, which an ordinary call reports.
		}
		catch (ReflectiveOperationException ex) {
			warnOfMismatch(ex);
		}
		return dataSource.getConnection();
	}

	private static @Nullable Object inPlainSight(DataSource dataSource) throws ReflectiveOperationException {
		Object pool = dataSource;
		while (TRANSPARENT.contains(pool.getClass().getName())) {
			pool = require(pool, "getTargetDataSource");
		}
		return pool.getClass().getMethod("getConnection").getDeclaringClass().getName().equals(POOL) ? pool : null;
	}

	/** Null if the pool is not started, closed, or suspended as for a checkpoint. */
	private static @Nullable Object running(Object pool) throws ReflectiveOperationException {
		Object running = get(pool, "getHikariPoolMXBean");
		return (running != null && running.getClass().getField("poolState").getInt(running) == 0) ? running : null;
	}

	private static boolean isBusy(Object pool, Object running, int ownWaiters) throws ReflectiveOperationException {
		return count(running, "getThreadsAwaitingConnection") > ownWaiters
				|| count(running, "getActiveConnections") >= count(pool, "getMaximumPoolSize");
	}

	private static Class<?> poolClass(DataSource dataSource) throws ClassNotFoundException {
		return Class.forName(POOL, false,
				(isBare(dataSource) ? dataSource.getClass() : HikariPools.class).getClassLoader());
	}

	private static @Nullable Connection borrowAtOnce(Object running) throws ReflectiveOperationException {
		try {
			return (Connection) running.getClass().getMethod("getConnection", long.class).invoke(running, RACE_MILLIS);
		}
		catch (InvocationTargetException ex) {
			if (ex.getCause() instanceof SQLTransientConnectionException) {
				return null;
			}
			throw ex;
		}
	}

	/** Fails if there is no started Hikari pool, or no connection to spare. */
	static Connection open(DataSource dataSource) throws SQLException {
		try {
			Object pool = dataSource.unwrap(poolClass(dataSource));
			DataSource driver = (DataSource) require(require(pool, "getHikariPoolMXBean"), "getUnwrappedDataSource");
			Object login = login(pool);
			Connection connection = (get(login, "getUsername") instanceof String user)
					? driver.getConnection(user, (String) get(login, "getPassword")) : driver.getConnection();
			try {
				setUp(connection, pool);
				return connection;
			}
			catch (Throwable ex) {
				connection.close();
				throw ex;
			}
		}
		catch (ReflectiveOperationException | RuntimeException ex) {
			throw new SQLException("The pool's settings cannot be used: " + ex, ex);
		}
	}

	/** Asked for each connection, since credentials rotate. */
	private static Object login(Object pool) throws ReflectiveOperationException {
		try {
			Object provider = get(pool, "getCredentialsProvider");
			// By the interface, since the provider's own class need not be public.
			return (provider == null) ? pool
					: pool.getClass()
						.getMethod("getCredentialsProvider")
						.getReturnType()
						.getMethod("getCredentials")
						.invoke(provider);
		}
		catch (NoSuchMethodException ex) {
			// Before HikariCP 7.
			return pool;
		}
	}

	private static void setUp(Connection connection, Object pool) throws ReflectiveOperationException, SQLException {
		if ("jdbc:h2:mem:".equals(connection.getMetaData().getURL())) {
			throw new SQLException("Each connection to an unnamed H2 database has a database of its own");
		}
		Dialect dialect = Dialect.of(connection);
		if (!dialect.admitsSecondWriter()) {
			throw new SQLException("The database has one writer at a time");
		}
		dialect.limitSilence(connection, Database.TIMEOUT_SECONDS * 2_000);
		if ((Boolean) require(pool, "isReadOnly")) {
			connection.setReadOnly(true);
		}
		if (get(pool, "getCatalog") instanceof String catalog) {
			connection.setCatalog(catalog);
		}
		if (get(pool, "getSchema") instanceof String schema) {
			connection.setSchema(schema);
		}
		if (get(pool, "getConnectionInitSql") instanceof String sql) {
			try (Statement statement = connection.createStatement()) {
				statement.execute(sql);
			}
		}
	}

	private static int count(Object bean, String getter) throws ReflectiveOperationException {
		return (Integer) require(bean, getter);
	}

	private static Object require(Object bean, String getter) throws ReflectiveOperationException {
		return Objects.requireNonNull(get(bean, getter), getter);
	}

	private static @Nullable Object get(Object bean, String getter) throws ReflectiveOperationException {
		return bean.getClass().getMethod(getter).invoke(bean);
	}

}
