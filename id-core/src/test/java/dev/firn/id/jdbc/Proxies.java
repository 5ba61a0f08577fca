package dev.firn.id.jdbc;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

import javax.sql.DataSource;

/** Real JDBC objects with one method changed. */
public final class Proxies {

	private Proxies() {
	}

	static <T> T replacing(Class<T> type, T target, String name, Callable<?> replacement) {
		return type.cast(Proxy.newProxyInstance(Proxies.class.getClassLoader(), new Class<?>[] { type }, (proxy, method,
				arguments) -> method.getName().equals(name) ? replacement.call() : invoke(target, method, arguments)));
	}

	/** Makes a real server lack a name, by misspelling it in every statement. */
	static DataSource misspelling(DataSource pool, String names) {
		return preparing(pool, (sql) -> sql.replaceAll(names, "no_$0"));
	}

	/** Shows each statement to the listener, and prepares it when that returns. */
	public static DataSource announcing(DataSource pool, Consumer<String> listener) {
		return preparing(pool, (sql) -> {
			listener.accept(sql);
			return sql;
		});
	}

	/** Answers -1 to each update, as SQL Server does under NOCOUNT. */
	static DataSource countingNoRows(DataSource pool) {
		return withStatements(pool, (connection, sql) -> {
			PreparedStatement real = connection.prepareStatement(sql);
			return replacing(PreparedStatement.class, real, "executeUpdate", () -> {
				real.executeUpdate();
				return -1;
			});
		});
	}

	private static DataSource preparing(DataSource pool, UnaryOperator<String> change) {
		return withStatements(pool, (connection, sql) -> connection.prepareStatement(change.apply(sql)));
	}

	private static DataSource withStatements(DataSource pool, Preparer preparer) {
		return replacing(DataSource.class, pool, "getConnection", () -> {
			Connection connection = pool.getConnection();
			return Proxy.newProxyInstance(Proxies.class.getClassLoader(), new Class<?>[] { Connection.class },
					(proxy, method, arguments) -> method.getName().equals("prepareStatement")
							? preparer.prepare(connection, (String) arguments[0])
							: invoke(connection, method, arguments));
		});
	}

	private static Object invoke(Object target, Method method, Object[] arguments) throws Throwable {
		try {
			return method.invoke(target, arguments);
		}
		catch (InvocationTargetException ex) {
			throw ex.getCause();
		}
	}

	/** A pool of one that, unlike a real one, tidies nothing up after a borrower. */
	static DataSource lending(Connection connection) {
		return replacing(DataSource.class, null, "getConnection",
				() -> replacing(Connection.class, connection, "close", () -> null));
	}

	private interface Preparer {

		PreparedStatement prepare(Connection connection, String sql) throws SQLException;

	}

}
