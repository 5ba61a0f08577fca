package dev.firn.id.series;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Function;

import com.zaxxer.hikari.HikariDataSource;

/** A database of documents, reached as an application without Spring would. */
final class Books implements AutoCloseable {

	private final HikariDataSource pool = new HikariDataSource();

	private final String url;

	Books(String url) {
		this.url = url;
		this.pool.setJdbcUrl(url);
		this.pool.setUsername("firn");
		this.pool.setPassword("firn");
		this.pool.setMinimumIdle(0);
	}

	HikariDataSource pool() {
		return this.pool;
	}

	DocumentNumbers start(DocumentNumbers.Builder builder) {
		DocumentNumbers numbers = builder.build();
		numbers.prepare(this.pool, true);
		return numbers;
	}

	DocumentNumbers start(SeriesSettings series) {
		return start(DocumentNumbers.builder().series(series));
	}

	Connection begin() throws SQLException {
		Connection connection = this.pool.getConnection();
		connection.setAutoCommit(false);
		return connection;
	}

	<T> T commit(Function<Connection, T> work) {
		try (Connection connection = begin()) {
			T result = work.apply(connection);
			connection.commit();
			return result;
		}
		catch (SQLException ex) {
			throw new IllegalStateException(ex);
		}
	}

	String next(Series series) {
		return commit((connection) -> series.using(connection).next());
	}

	void execute(String... statements) throws SQLException {
		try (Connection connection = DriverManager.getConnection(this.url, "firn", "firn");
				Statement statement = connection.createStatement()) {
			for (String sql : statements) {
				statement.execute(sql);
			}
		}
	}

	@Override
	public void close() {
		this.pool.close();
	}

}
