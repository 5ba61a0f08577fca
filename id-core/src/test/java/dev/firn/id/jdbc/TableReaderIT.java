package dev.firn.id.jdbc;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

import javax.sql.DataSource;

import com.zaxxer.hikari.HikariDataSource;
import dev.firn.id.servers.MySqlServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** Reading another's table, on each kind of database. */
class TableReaderIT {

	@ParameterizedTest
	@ValueSource(strings = { "jdbc:h2:%s", "jdbc:hsqldb:mem:%s", "jdbc:sqlite:%s" })
	void embedded(String url, @TempDir Path directory) throws SQLException {
		check(url.formatted(directory.resolve("db")), "sa", "");
	}

	@Test
	void mySql() throws SQLException {
		try (MySqlServer server = MySqlServer.startOrSkip()) {
			check(server.url(server.createDatabase()), server.user(), server.password());
		}
	}

	private static void check(String url, String user, String password) throws SQLException {
		try (HikariDataSource pool = new HikariDataSource()) {
			pool.setJdbcUrl(url);
			pool.setUsername(user);
			pool.setPassword(password);
			pool.setMaximumPoolSize(1);
			TableReader reader = new TableReader(pool);
			assertThat(reader.hasRows("box")).isFalse();
			run(pool, "CREATE TABLE box (id BIGINT)");
			assertThat(reader.hasRows("box")).isFalse();
			run(pool, "INSERT INTO box VALUES (3), (70)");
			assertThat(reader.hasRows("box")).isTrue();
			List<Long> ids = new ArrayList<>();
			reader.read("SELECT t.id FROM box t", (row) -> ids.add(row.getLong(1)));
			assertThat(ids).containsExactlyInAnyOrder(3L, 70L);
			assertThatExceptionOfType(SQLException.class)
				.isThrownBy(() -> reader.read("SELECT t.other FROM box t", (row) -> true));
		}
	}

	private static void run(DataSource pool, String sql) throws SQLException {
		try (Connection connection = pool.getConnection(); Statement statement = connection.createStatement()) {
			statement.execute(sql);
		}
	}

}
