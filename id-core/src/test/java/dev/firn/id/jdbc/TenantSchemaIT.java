package dev.firn.id.jdbc;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

import javax.sql.DataSource;

import com.zaxxer.hikari.HikariDataSource;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.servers.LocalServer;
import dev.firn.id.servers.MariaDbServer;
import dev.firn.id.servers.PostgresServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** Pools whose borrowers choose a tenant's schema, and leave the connection in it. */
class TenantSchemaIT {

	private static final Namespace NAMESPACE = new Namespace("default");

	private static PostgresServer postgres;

	private static MariaDbServer mariaDb;

	private final List<AutoCloseable> opened = new ArrayList<>();

	/** MariaDB's databases are shared by the tests, so each has its own names. */
	private final String prefix = "t" + UUID.randomUUID().toString().substring(0, 8) + "_";

	private final String a = this.prefix + "A \"x\" `y` 'z' ?$1";

	private final String b = this.prefix + "b";

	private Kind kind;

	private String url;

	@BeforeAll
	static void startServers() {
		PostgresServer.assumeInstalled();
		MariaDbServer.assumeInstalled();
		postgres = PostgresServer.start();
		mariaDb = MariaDbServer.start();
	}

	@AfterAll
	static void stopServers() {
		Stream.of(postgres, mariaDb).flatMap(Stream::ofNullable).forEach(LocalServer::close);
	}

	@AfterEach
	void close() throws Exception {
		for (AutoCloseable it : this.opened) {
			it.close();
		}
	}

	@ParameterizedTest
	@EnumSource
	void tablesStayPutWhenBorrowersMoveOnAndConnectionsAreLeftAsFound(Kind kind) throws SQLException {
		create(kind);
		DataSource pool = pool();
		JdbcBlockStore store = store(pool);
		Ledger ledger = ledger(pool);
		assertThat(next(store)).isEqualTo(1);
		ledger.recordLayout(NAMESPACE, "first");
		assertThat(next(store(in(this.b, pool)))).isEqualTo(2);
		assertThat(next(store)).isEqualTo(3);
		assertThat(ledger.layout(NAMESPACE)).contains("first");
		assertThat(schemaOf(pool)).isEqualTo(this.b);
	}

	@ParameterizedTest
	@EnumSource
	void thePrintedResetReachesThePoolsTablesFromAPlainLogin(Kind kind) throws SQLException {
		create(kind);
		Ledger ledger = ledger(pool((it) -> it.setConnectionInitSql(use(this.a))));
		ledger.recordLayout(NAMESPACE, "first");
		run(pool(), ledger.resetStatement(NAMESPACE).split(";", 0));
		assertThat(ledger.layout(NAMESPACE)).isEmpty();
	}

	@ParameterizedTest
	@EnumSource
	void nodesWhosePoolsAreInDifferentSchemasFromTheStartShareTheTables(Kind kind) throws SQLException {
		create(kind);
		// As a migration for each tenant would leave them.
		ledger(pool(), this.a).layout(NAMESPACE);
		List<DataSource> nodes = List.of(in(this.a, pool()), in(this.b, pool()), in(this.a, otherPool()),
				in(this.b, wrapped(pool())), pool());
		assertThat(nodes.stream().map((node) -> next(store(node)))).containsExactly(1L, 2L, 3L, 4L, 5L);
		assertThat(nodes.stream()
			.map((node) -> ledger(node).recordLayout(NAMESPACE, "of " + System.identityHashCode(node))))
			.containsOnly("of " + System.identityHashCode(nodes.get(0)));
		assertThat(schemaOf(nodes.get(2))).isEqualTo(this.a);
	}

	@ParameterizedTest
	@EnumSource
	void aPoolsOwnSchemaIsKeptWithNoWarningEvenBesideAnotherApplications(Kind kind) throws SQLException {
		create(kind);
		next(store(pool()));
		store(pool(), this.a).take("orders", 1, 700);
		List<DataSource> nodes = List.of(pool((it) -> it.setConnectionInitSql(use(this.a))),
				pool((it) -> (kind.product == Product.MYSQL ? (Consumer<String>) it::setCatalog
						: (Consumer<String>) it::setSchema)
					.accept(this.a)));
		long expected = 701;
		for (DataSource node : nodes) {
			for (String schema : List.of(this.a, this.b)) {
				JdbcBlockStore store = store(in(schema, node));
				assertThat(next(store)).isEqualTo(expected++);
				assertThat(store.warnings()).noneMatch((warning) -> warning.contains("table-prefix"));
			}
		}
	}

	@ParameterizedTest
	@EnumSource
	void tablesInUseAreKeptWithAWarningWhereThePoolsSettingsAreHidden(Kind kind) throws SQLException {
		create(kind);
		next(store(pool()));
		store(pool(), this.a).take("orders", 1, 700);
		long expected = 701;
		for (DataSource node : List.of(otherPool(), wrapped(pool()))) {
			JdbcBlockStore store = store(in(this.a, node));
			assertThat(next(store)).isEqualTo(expected++);
			assertThat(store.warnings()).anyMatch((warning) -> warning.contains("the constructor's tablePrefix"));
		}
	}

	@ParameterizedTest
	@EnumSource
	void tablesThatHaveSplitAreRefusedUntilThePrefixChooses(Kind kind) throws SQLException {
		create(kind);
		DataSource pool = pool();
		ledger(pool).recordLayout(NAMESPACE, "first");
		String home = schemaOf(pool);
		store(pool, this.a).take("orders", 1, 700);
		JdbcBlockStore store = store(pool);
		for (String schema : List.of(this.a, home)) {
			in(schema, pool);
			assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> next(store))
				.withMessageContainingAll("rows in both", "the constructor's tablePrefix");
		}
		assertThat(next(store(pool, this.a))).isEqualTo(701);
	}

	@Test
	void aHiddenPoolThatMayHaveAThirdSchemaIsRefused() throws SQLException {
		create(Kind.H2);
		ledger(pool(), this.a).recordLayout(NAMESPACE, "first");
		JdbcBlockStore store = store(in(this.b, otherPool()));
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> next(store))
			.withMessageContainingAll("but in another", "the constructor's tablePrefix");
	}

	@ParameterizedTest
	@EnumSource(names = { "POSTGRESQL", "H2" })
	void tablesFurtherAlongTheSearchPathAreKept(Kind kind) throws SQLException {
		create(kind);
		store(pool(), this.a).take("orders", 1, 700);
		String path = kind.product.dialect().quote(this.b) + ", " + kind.product.dialect().quote(this.a);
		DataSource pool = pool((it) -> it
			.setConnectionInitSql((kind == Kind.H2 ? "SET SCHEMA_SEARCH_PATH " : "SET search_path TO ") + path));
		assertThat(next(store(pool))).isEqualTo(701);
	}

	@Test
	void theSchemaInAUrlIsKept() throws SQLException {
		create(Kind.POSTGRESQL);
		store(pool(), this.b).take("orders", 1, 700);
		this.url += "&currentSchema=" + this.b;
		assertThat(next(store(in(this.a, pool())))).isEqualTo(701);
		assertThat(next(store(in(this.a, otherPool())))).isEqualTo(702);
	}

	@ParameterizedTest
	@EnumSource
	void aTicketServerIsTheSameInAnyTenantsSchema(Kind kind) throws SQLException {
		create(kind);
		List<Long> numbers = new ArrayList<>();
		for (String schema : List.of(this.a, this.b)) {
			try (TicketServers servers = new TicketServers(2, Map.of(1, in(schema, pool())), this.prefix, true)) {
				numbers.add(servers.take("orders", 1, 1).first());
			}
		}
		assertThat(numbers).containsExactly(1L, 3L);
	}

	private void create(Kind chosen) throws SQLException {
		this.kind = chosen;
		this.url = switch (chosen) {
			case POSTGRESQL -> postgres.url() + "?user=firn";
			case MARIADB -> mariaDb.url() + "?user=firn&password=firn";
			case MYSQL_DRIVER -> mariaDb.url().replace("mariadb", "mysql") + "?user=firn&password=firn";
			case H2 -> "jdbc:h2:mem:" + this.prefix;
		};
		run(pool(), "CREATE SCHEMA " + chosen.product.dialect().quote(this.a),
				"CREATE SCHEMA " + chosen.product.dialect().quote(this.b));
	}

	private DataSource pool() {
		return pool((it) -> it.setAutoCommit(true));
	}

	private DataSource pool(Consumer<HikariDataSource> customizer) {
		HikariDataSource pool = new HikariDataSource();
		pool.setJdbcUrl(this.url);
		pool.setMaximumPoolSize(1);
		customizer.accept(pool);
		this.opened.add(pool);
		return pool;
	}

	private DataSource otherPool() throws SQLException {
		Connection connection = DriverManager.getConnection(this.url);
		this.opened.add(connection);
		return Proxies.lending(connection);
	}

	private static DataSource wrapped(DataSource pool) {
		return Proxies.replacing(DataSource.class, pool, "getConnection", pool::getConnection);
	}

	private DataSource in(String schema, DataSource pool) throws SQLException {
		run(pool, use(schema));
		return pool;
	}

	private String use(String schema) {
		return this.kind.use + this.kind.product.dialect().quote(schema);
	}

	private String schemaOf(DataSource pool) throws SQLException {
		try (Connection connection = pool.getConnection()) {
			return JdbcLedgerContract.ask(connection,
					(this.kind.product == Product.MYSQL) ? "SELECT DATABASE()" : "SELECT CURRENT_SCHEMA");
		}
	}

	private static void run(DataSource pool, String... statements) throws SQLException {
		try (Connection connection = pool.getConnection(); Statement statement = connection.createStatement()) {
			for (String sql : statements) {
				statement.execute(sql);
			}
		}
	}

	private JdbcBlockStore store(DataSource pool) {
		return new JdbcBlockStore(pool, this.prefix, true);
	}

	private JdbcBlockStore store(DataSource pool, String schema) {
		return new JdbcBlockStore(pool, this.kind.product.dialect().quote(schema) + "." + this.prefix, true);
	}

	private Ledger ledger(DataSource pool) {
		return new JdbcLedger(pool, this.prefix, true);
	}

	private Ledger ledger(DataSource pool, String schema) {
		return new JdbcLedger(pool, this.kind.product.dialect().quote(schema) + "." + this.prefix, true);
	}

	private static long next(JdbcBlockStore store) {
		return store.take("orders", 1, 1).first();
	}

	enum Kind {

		POSTGRESQL(Product.POSTGRESQL, "SET search_path TO "), MARIADB(Product.MYSQL, "USE "),
		MYSQL_DRIVER(Product.MYSQL, "USE "), H2(Product.H2, "SET SCHEMA ");

		private final Product product;

		private final String use;

		Kind(Product product, String use) {
			this.product = product;
			this.use = use;
		}

	}

}
