package dev.firn.id.servers;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Properties;
import java.util.concurrent.Callable;

/** Makes a real database report another product's name. */
public final class Disguise {

	private static final String SCHEME = "jdbc:as:";

	static {
		try {
			DriverManager.registerDriver(
					proxy(Driver.class, new org.h2.Driver(), (method, arguments, real) -> switch (method.getName()) {
						case "acceptsURL" -> ((String) arguments[0]).startsWith(SCHEME);
						case "connect" -> connect((String) arguments[0], (Properties) arguments[1]);
						default -> real.call();
					}));
		}
		catch (SQLException ex) {
			throw new IllegalStateException(ex);
		}
	}

	private Disguise() {
	}

	public static String url(String product, String realUrl) {
		return SCHEME + product + ":" + realUrl;
	}

	private static Connection connect(String url, Properties login) throws SQLException {
		if (!url.startsWith(SCHEME)) {
			return null;
		}
		String[] parts = url.substring(SCHEME.length()).split(":", 2);
		Connection connection = DriverManager.getConnection(parts[1], login);
		return proxy(Connection.class, connection, (method, arguments, real) -> switch (method.getName()) {
			case "getMetaData" -> proxy(DatabaseMetaData.class, connection.getMetaData(), (asked, none,
					answer) -> asked.getName().equals("getDatabaseProductName") ? parts[0] : answer.call());
			case "prepareStatement" ->
				parts[1].startsWith("jdbc:h2:") ? prepareOnH2(connection, (String) arguments[0]) : real.call();
			default -> real.call();
		});
	}

	/** Hides a table until it has its key, as the databases that H2 stands in for do. */
	private static synchronized PreparedStatement prepareOnH2(Connection connection, String sql) throws SQLException {
		PreparedStatement statement = connection.prepareStatement(withoutCollation(sql));
		if (!sql.startsWith("CREATE TABLE")) {
			return statement;
		}
		return proxy(PreparedStatement.class, statement, (method, arguments, real) -> {
			synchronized (Disguise.class) {
				return real.call();
			}
		});
	}

	/** H2 cannot read that clause of SQL Server's DDL. */
	static String withoutCollation(String sql) {
		return sql.replace(" COLLATE Latin1_General_100_BIN2", "");
	}

	private static <T> T proxy(Class<T> type, T target, Handler handler) {
		return type.cast(Proxy.newProxyInstance(Disguise.class.getClassLoader(), new Class<?>[] { type },
				(proxy, method, arguments) -> {
					try {
						return handler.handle(method, arguments, () -> method.invoke(target, arguments));
					}
					catch (InvocationTargetException ex) {
						throw ex.getCause();
					}
				}));
	}

	private interface Handler {

		Object handle(Method method, Object[] arguments, Callable<Object> real) throws Exception;

	}

}
