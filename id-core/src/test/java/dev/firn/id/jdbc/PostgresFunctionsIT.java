package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.time.Instant;
import java.util.List;

import dev.firn.id.IdLayout;
import dev.firn.id.StartRefusedException;
import dev.firn.id.servers.PostgresServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class PostgresFunctionsIT extends LayoutFunctionsContract {

	@AutoClose
	private static PostgresServer server;

	@BeforeAll
	static void startServer() {
		PostgresServer.assumeInstalled();
		server = PostgresServer.start("fsync=off");
	}

	@Override
	String createDatabase() {
		server.emptyDatabase();
		return server.url();
	}

	@Override
	String script(IdLayout layout) {
		return LayoutFunctions.postgresScript(layout);
	}

	@Override
	List<String> zones() {
		return List.of("SET TIME ZONE 'UTC'", "SET TIME ZONE 'Pacific/Chatham'", "SET TIME ZONE 'America/St_Johns'");
	}

	@Override
	String literal(Instant instant) {
		return "TIMESTAMPTZ '" + instant + "'";
	}

	@Override
	List<String> rangeScan() {
		return List.of("On PostgreSQL", "orders_pkey.*\\s+Index Cond: \\(id >= CASE WHEN");
	}

	@Override
	String use() {
		return "SET search_path TO ";
	}

	@Override
	String plan(String query) throws SQLException {
		run("ANALYZE");
		return super.plan(query);
	}

	@Test
	void allAreInlinedAndMayBeIndexed() throws SQLException {
		install(IdLayout.DEFAULT);
		run("CREATE TABLE orders (id bigint, made timestamptz GENERATED ALWAYS AS (firn_time(id)) STORED)");
		run("CREATE INDEX ON orders (firn_node_number(id), firn_min_id(made))");
		assertThat(plan("VERBOSE SELECT firn_time(id), firn_node_number(id), firn_min_id(made) FROM orders"))
			.contains("Output: CASE")
			.doesNotContain("firn_");
		assertThat(run("SELECT firn_min_id('-infinity')")).containsExactly("0");
	}

	@Test
	void aFunctionOfTheUsersOwnIsRefusedAndKept() throws SQLException {
		run("CREATE FUNCTION firn_time(bigint) RETURNS integer LANGUAGE sql AS 'SELECT 42'");
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(() -> install(IdLayout.DEFAULT))
			.withMessageContainingAll("firn_time()", "not Firn's");
		assertThat(run("SELECT firn_time(1)")).containsExactly("42");
	}

	@Test
	void aUserWhoMayNotCreateThemStartsOnceTheyAreThere() throws SQLException {
		run("CREATE USER plain");
		this.pool = pool("plain", 1);
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(() -> install(IdLayout.DEFAULT))
			.withMessageContainingAll("permission denied", "administrator");
		server.psql("postgres", script(IdLayout.DEFAULT));
		install(IdLayout.DEFAULT);
		assertReadsTheDefaultLayout();
	}

	@Test
	void theManualPartitionsATableByMonth() throws Exception {
		install(IdLayout.DEFAULT);
		run("SET TIME ZONE 'Pacific/Chatham'");
		run(manual("The table"));
		run(manual("Months to come"));
		run(manual("Months to come"));
		long april = IdLayout.DEFAULT.minIdAt(Instant.parse("2025-04-01T00:00:00Z"));
		long may = IdLayout.DEFAULT.minIdAt(Instant.parse("2025-05-01T00:00:00Z"));
		assertThat(run("INSERT INTO events VALUES (%d), (%d), (%d), (%d) RETURNING tableoid::regclass"
			.formatted(april - 1, april, may - 1, may)))
			.containsExactly("events_2025_03", "events_2025_04", "events_2025_04", "events_2025_05");
		run("CREATE TABLE notes (event bigint REFERENCES events); ANALYZE");
		assertThat(run(manual("Pruning"))).isEqualTo(manual("Its plan").lines().toList());
		assertThat(plan("SELECT * FROM events WHERE id = " + may)).containsOnlyOnce("events_2025").contains("_05");
		assertThat(plan("SELECT * FROM events WHERE id >= firn_min_id(now() - interval '1 day')"))
			.contains("Subplans Removed")
			.doesNotContain("events_2025");
		run("SET TIME ZONE 'UTC'");
		run(manual("Months to come"));
		run("INSERT INTO events VALUES (" + IdLayout.DEFAULT.minIdAt(Instant.now()) + ")");
		for (String statement : manual("Dropping a month").lines().toList()) {
			run(statement);
		}
		assertThat(run("SELECT MIN(id), COUNT(*) FROM events")).containsExactly(april + " 4");
	}

}
