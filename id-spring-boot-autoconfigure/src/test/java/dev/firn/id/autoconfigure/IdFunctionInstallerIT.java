package dev.firn.id.autoconfigure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

import javax.sql.DataSource;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.incident.Incident;
import dev.firn.id.incident.Incidents;
import dev.firn.id.jdbc.JdbcLedger;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.postgres.IdFunction;
import dev.firn.id.servers.PostgresServer;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

import static org.assertj.core.api.Assertions.assertThat;

@ExtendWith(OutputCaptureExtension.class)
class IdFunctionInstallerIT {

	private static final String RESERVED = "SELECT node_number FROM firn_node WHERE ceiling_ms = " + Long.MAX_VALUE;

	private static PostgresServer server;

	private final String database = server.createDatabase();

	private final ApplicationContextRunner application = Applications
		.withDatabase("spring.datasource.url=" + server.url(this.database),
				"spring.datasource.username=" + server.user(), "spring.datasource.hikari.maximum-pool-size=1")
		.withConfiguration(AutoConfigurations.of(SchemesAutoConfiguration.class));

	private final ApplicationContextRunner installing = this.application
		.withPropertyValues("firn.postgres.install=true");

	@BeforeAll
	static void startServer() {
		PostgresServer.assumeInstalled();
		server = PostgresServer.start();
	}

	@AfterAll
	static void stopServer() {
		if (server != null) {
			server.close();
		}
	}

	@Test
	void replicasAndRestartsReplaceAMigrationsPlaceholderAndKeepOneNumber() {
		sql("CREATE FUNCTION firn_next_id() RETURNS bigint LANGUAGE sql AS 'SELECT NULL::bigint';"
				+ "CREATE TABLE orders (id bigint PRIMARY KEY DEFAULT firn_next_id())");
		ApplicationContextRunner replica = this.installing
			.withPropertyValues("spring.datasource.hikari.auto-commit=false");
		Executor threads = (work) -> new Thread(work).start();
		Stream.generate(() -> CompletableFuture.runAsync(() -> start(replica), threads))
			.limit(3)
			.toList()
			.forEach(CompletableFuture::join);
		start(replica);
		assertThat(reserved()).containsExactly(numberOf("INSERT INTO orders DEFAULT VALUES RETURNING id"));
	}

	@Test
	void functionWhoseNumberIsNotReservedRefusesTheStartUntilItIsInstalledAfresh() {
		start(this.installing);
		sql("DELETE FROM firn_node");
		assertThat(Applications.report(this.installing)).contains("not reserved", "DROP SEQUENCE firn_next_id_state");
		sql("DROP SEQUENCE firn_next_id_state");
		start(this.installing);
		assertThat(reserved()).containsExactly(numberOf("SELECT firn_next_id()"));
	}

	@Test
	void cloneThatSharesItsOriginalsLedgerGetsOneNewNumberAndKeepsItsGrants() {
		String ledger = server.createDatabase();
		start(withLedgerIn(ledger, this.installing));
		sql("GRANT SELECT, UPDATE ON SEQUENCE firn_next_id_state TO PUBLIC");
		int original = numberOf("SELECT firn_next_id()");
		String clone = cloneOfTheDatabase();
		ApplicationContextRunner replica = withLedgerIn(ledger, this.installing)
			.withPropertyValues("spring.datasource.url=" + server.url(clone));
		Stream.generate(() -> CompletableFuture.runAsync(() -> start(replica), (work) -> new Thread(work).start()))
			.limit(2)
			.toList()
			.forEach(CompletableFuture::join);
		start(replica);
		int own = IdLayout.DEFAULT.decode(Long.parseLong(server.psql(clone, "SELECT firn_next_id()"))).node();
		assertThat(server.psql(ledger, RESERVED).lines().map(Integer::valueOf)).containsExactlyInAnyOrder(original,
				own);
		assertThat(server.psql(clone, "SELECT has_sequence_privilege('public', 'firn_next_id_state', 'UPDATE')"))
			.isEqualTo("t");
	}

	@Test
	void copyThatOnlyTheLedgersSealShowsGetsOneNewNumberAndAnIncident() {
		start(this.installing);
		int original = numberOf("SELECT firn_next_id()");
		sql("CREATE TABLE dumped AS SELECT * FROM firn_namespace; DELETE FROM firn_namespace; INSERT INTO firn_namespace SELECT * FROM dumped");
		for (int reported : List.of(1, 0)) {
			this.installing.run((context) -> {
				Incidents incidents = context.getBean(SnowflakeGenerator.class).incidents();
				assertThat(incidents.latest()).extracting(Incident::kind).containsExactly(Incident.Kind.STORE_COPIED);
				assertThat(incidents.count(Incident.Kind.STORE_COPIED)).isEqualTo(reported);
			});
		}
		assertThat(reserved()).containsExactlyInAnyOrder(original, numberOf("SELECT firn_next_id()"));
	}

	@Test
	void routineWorkIsNoCopyAndAFunctionWithNoRecordOfItsOriginGetsOne() {
		start(this.installing);
		sql("COMMENT ON FUNCTION firn_next_id() IS NULL");
		start(this.installing);
		sql("GRANT USAGE ON SEQUENCE firn_next_id_state TO PUBLIC");
		sql("VACUUM (FULL, FREEZE)");
		start(this.installing);
		assertThat(reserved()).hasSize(1);
		assertThat(sql("SELECT obj_description('firn_next_id'::regproc, 'pg_proc')")).startsWith("firn v1 sequence=");
	}

	@Test
	void copyOfAFunctionThatWasInstalledByHandIsToldWhatToRun(@TempDir Path directory, CapturedOutput output)
			throws IOException {
		Path first = directory.resolve("first.sql");
		Path second = directory.resolve("second.sql");
		start(this.application.withPropertyValues("firn.postgres.script=" + first));
		sql(Files.readString(first));
		String clone = cloneOfTheDatabase();
		ApplicationContextRunner copied = this.application
			.withPropertyValues("spring.datasource.url=" + server.url(clone));
		server.psql(clone, Files.readString(first));
		String advice = "start once with firn.postgres.script set to a new file";
		start(copied);
		assertThat(output).contains(advice);
		start(copied.withPropertyValues("firn.postgres.script=" + second));
		server.psql(clone, Files.readString(second));
		int mended = output.length();
		start(copied);
		assertThat(output.getAll().substring(mended)).doesNotContain(advice);
		assertThat(IdLayout.DEFAULT.decode(Long.parseLong(server.psql(clone, "SELECT firn_next_id()"))).node())
			.isNotEqualTo(numberOf("SELECT firn_next_id()"));
	}

	@Test
	void copyWhoseNumberIsFixedStartsAndSaysWhatToChange(CapturedOutput output) {
		ApplicationContextRunner fixed = this.installing.withPropertyValues("firn.postgres.number=1023");
		start(fixed);
		start(fixed.withPropertyValues("spring.datasource.url=" + server.url(cloneOfTheDatabase())));
		assertThat(output).contains("has the node number of the original", "firn.postgres.number");
	}

	private String cloneOfTheDatabase() {
		String clone = this.database + "_clone";
		server.psql("postgres", "CREATE DATABASE " + clone + " TEMPLATE " + this.database);
		return clone;
	}

	private static ApplicationContextRunner withLedgerIn(String database, ApplicationContextRunner runner) {
		return runner.withBean(Ledger.class, () -> new JdbcLedger(
				new DriverManagerDataSource(server.url(database), server.user(), server.password())));
	}

	@Test
	void failuresKeepNoNumber(@TempDir Path directory) {
		start(this.application);
		sql("CREATE ROLE app LOGIN; GRANT SELECT, INSERT, UPDATE ON firn_node, firn_namespace TO app;"
				+ "REVOKE CREATE ON SCHEMA public FROM PUBLIC");
		assertThat(Applications.report(this.installing.withPropertyValues("spring.datasource.username=app")))
			.contains("permission denied", "firn.postgres.script");
		assertThat(Applications
			.report(this.application.withPropertyValues("firn.postgres.script=" + directory.resolve("no/id.sql"))))
			.contains("cannot be written");
		assertThat(Applications.report(this.installing.withPropertyValues("firn.postgres.number=1024")))
			.contains("firn.postgres.number: 1024 is out of range");
		assertThat(Applications
			.report(this.installing.withPropertyValues("firn.node.source=static", "firn.node.number=1")))
			.contains("firn.node.source is static");
		assertThat(reserved()).isEmpty();
	}

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void aDataSourceThatFailsOnceTheNumberIsReservedKeepsNone(boolean checked) {
		start(this.application);
		installingThrough((connection) -> {
			if (reserved().isEmpty()) {
				return connection;
			}
			connection.close();
			if (checked) {
				throw new SQLException("down");
			}
			throw new IllegalStateException("down");
		}).run((context) -> assertThat(context).getFailure().hasStackTraceContaining("down"));
		assertThat(reserved()).isEmpty();
	}

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void aCommitInDoubtKeepsItsNumberAndIsTriedAgain(boolean landed) {
		start(this.application);
		AtomicBoolean lost = new AtomicBoolean();
		start(installingThrough((connection) -> {
			ProxyFactory proxy = new ProxyFactory(Connection.class, (MethodInterceptor) (call) -> {
				if (call.getMethod().getName().equals("commit") && !lost.get()
						&& IdFunction.installedNumber(connection, IdLayout.DEFAULT).isPresent()) {
					lost.set(true);
					if (landed) {
						connection.commit();
					}
					throw new SQLException("The connection was reset", "08006");
				}
				return call.proceed();
			});
			proxy.setTarget(connection);
			return (Connection) proxy.getProxy();
		}));
		assertThat(lost).isTrue();
		assertThat(reserved()).containsExactly(numberOf("SELECT firn_next_id()"));
	}

	@Test
	void anInstallationThatHangsEndsTheStartAndKeepsNoNumber() throws SQLException {
		try (Connection other = DriverManager.getConnection(server.url(this.database), server.user(), "");
				Statement statement = other.createStatement()) {
			other.setAutoCommit(false);
			statement.execute("SET idle_in_transaction_session_timeout = '30s'; CREATE SEQUENCE firn_next_id_state");
			assertThat(Applications.report(this.installing)).contains("statement timeout");
		}
		assertThat(reserved()).isEmpty();
	}

	/** Meddles with the installer's connections: the ledger's are on other threads. */
	private ApplicationContextRunner installingThrough(Meddler meddler) {
		Thread starting = Thread.currentThread();
		return this.installing.withBean(DataSource.class,
				() -> new DriverManagerDataSource(server.url(this.database), server.user(), server.password()) {
					@Override
					public Connection getConnection() throws SQLException {
						Connection connection = super.getConnection();
						return Thread.currentThread().equals(starting) ? meddler.apply(connection) : connection;
					}
				});
	}

	@Test
	void scriptIsWrittenOnceForAnAdministratorToRun(@TempDir Path directory) throws IOException {
		Path file = directory.resolve("id.sql");
		ApplicationContextRunner writing = this.application.withPropertyValues("firn.postgres.script=" + file,
				"firn.node.number=1", "firn.postgres.number=1000");
		start(writing);
		start(writing);
		sql(Files.readString(file));
		assertThat(reserved()).containsExactly(1_000).containsExactly(numberOf("SELECT firn_next_id()"));
	}

	@Test
	void nodesWhosePoolsWereLeftInTenantsSchemasShareOneFunctionLedgerAndCounter() {
		sql("CREATE SCHEMA \"Our Shop\"; CREATE SCHEMA a; CREATE SCHEMA b");
		List<Long> counted = new ArrayList<>();
		for (String tenant : List.of("a", "b")) {
			this.installing.withPropertyValues("spring.datasource.hikari.schema=Our Shop")
				.withBean(BeanPostProcessor.class, () -> leavingThePoolIn(tenant))
				.run((context) -> {
					counted.add(context.getBean(BlockCounters.class).next("orders"));
					assertThat(new JdbcTemplate(context.getBean(DataSource.class))
						.queryForObject("SELECT current_schema()", String.class)).isEqualTo(tenant);
				});
		}
		assertThat(counted).doesNotHaveDuplicates();
		assertThat(sql("SELECT DISTINCT relnamespace::regnamespace FROM pg_class WHERE relname LIKE 'firn%'").strip())
			.isEqualTo("\"Our Shop\"");
		assertThat(numberOf("SELECT \"Our Shop\".firn_next_id()")).hasToString(
				sql("SELECT node_number FROM \"Our Shop\".firn_node WHERE ceiling_ms = " + Long.MAX_VALUE).strip());
	}

	private static BeanPostProcessor leavingThePoolIn(String schema) {
		return new BeanPostProcessor() {
			@Override
			public Object postProcessAfterInitialization(Object bean, String name) {
				if (bean instanceof DataSource pool) {
					new JdbcTemplate(pool).execute("SET search_path TO " + schema);
				}
				return bean;
			}
		};
	}

	private static void start(ApplicationContextRunner runner) {
		runner.run((context) -> assertThat(context).hasNotFailed());
	}

	private List<Integer> reserved() {
		return sql(RESERVED).lines().map(Integer::valueOf).toList();
	}

	private int numberOf(String query) {
		return IdLayout.DEFAULT.decode(Long.parseLong(sql(query))).node();
	}

	private String sql(String sql) {
		return server.psql(this.database, sql);
	}

	private interface Meddler {

		Connection apply(Connection connection) throws SQLException;

	}

}
