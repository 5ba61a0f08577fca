package com.example.sources;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import javax.sql.DataSource;

import com.alibaba.druid.pool.DruidDataSource;
import com.alibaba.druid.wall.WallFilter;
import com.baomidou.dynamic.datasource.DynamicRoutingDataSource;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.incident.Incident;
import dev.firn.id.servers.MariaDbServer;
import dev.firn.id.servers.PostgresServer;
import net.ttddyy.dsproxy.support.ProxyDataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;
import static org.awaitility.Awaitility.await;

@ExtendWith(OutputCaptureExtension.class)
class DataSourceTests {

	@AutoClose
	private static PostgresServer postgres;

	@AutoClose
	private static MariaDbServer mariaDb;

	@BeforeAll
	static void startServers() {
		PostgresServer.assumeInstalled();
		MariaDbServer.assumeInstalled();
		postgres = PostgresServer.start();
		mariaDb = MariaDbServer.start();
	}

	@ParameterizedTest
	@ValueSource(strings = { "PostgreSQL", "MariaDB" })
	void druidsFirewallRefusesNothingAndHidesNoRestore(String product) {
		boolean onMariaDb = product.equals("MariaDB");
		String database = onMariaDb ? mariaDb.createDatabase() : postgres.createDatabase();
		String url = onMariaDb ? mariaDb.url(database) : postgres.url(database);
		List<Long> numbers = issueBehindDruid(url, List.of());
		Supplier<String> restore = onMariaDb ? copyOnMariaDb(database) : dumpOfPostgres(database);
		numbers.addAll(issueBehindDruid(url, List.of()));
		numbers.addAll(issueBehindDruid(restore.get(), List.of(Incident.Kind.STORE_COPIED)));
		assertThat(numbers).doesNotHaveDuplicates();
	}

	private static Supplier<String> dumpOfPostgres(String database) {
		String dump = postgres.client("pg_dump", database, "--clean", "--inserts").replaceAll("(?m)^\\\\.*", "");
		return () -> {
			postgres.psql(database, dump);
			return postgres.url(database);
		};
	}

	/** MariaDB shows a copy only on another server or under another name. */
	private static Supplier<String> copyOnMariaDb(String database) {
		String copy = mariaDb.createDatabase();
		for (String table : List.of("firn_namespace", "firn_node", "firn_block", "firn_receipt")) {
			mariaDb.sql(copy, "CREATE TABLE %2$s LIKE %1$s.%2$s; INSERT INTO %2$s SELECT * FROM %1$s.%2$s"
				.formatted(database, table));
		}
		return () -> mariaDb.url(copy);
	}

	private static List<Long> issueBehindDruid(String url, List<Incident.Kind> expected) {
		List<Long> numbers;
		WallFilter wall;
		try (var context = start("spring.profiles.active=druid", "spring.datasource.url=" + url)) {
			numbers = new ArrayList<>(issue(context));
			wall = (WallFilter) context.getBean(DruidDataSource.class).getProxyFilters().get(1);
			for (var incidents : List.of(context.getBean(BlockCounters.class).incidents(),
					context.getBean(SnowflakeGenerator.class).incidents())) {
				await().atMost(Duration.ofMinutes(1))
					.untilAsserted(() -> assertThat(incidents.latest().stream().map(Incident::kind).distinct().toList())
						.isEqualTo(expected));
			}
		}
		assertThat(wall.getProvider().getCheckCount()).isPositive();
		assertThat(wall.getProvider().getViolationCount()).as("%s", wall.getProvider().getBlackList()).isZero();
		return numbers;
	}

	@Test
	void aTracedPoolThatIsFullStarvesNoCounter() throws SQLException {
		try (var context = start("spring.profiles.active=traced", "spring.datasource.url=" + newDatabase(),
				"spring.datasource.hikari.maximum-pool-size=1")) {
			assertThat(context.getBean(DataSource.class)).isInstanceOf(ProxyDataSource.class);
			Connection held = context.getBean(DataSource.class).getConnection();
			try (held) {
				assertThat(issue(context)).doesNotHaveDuplicates();
				assertThat(context.getBean(SnowflakeGenerator.class).fleet().members()).hasSize(1);
			}
		}
	}

	@Test
	void aSinglePrimaryOfDynamicDatasourceKeepsTheTablesEvenAsAMemberOfAGroup() {
		String first = postgres.createDatabase();
		String second = postgres.createDatabase();
		try (var context = start(dynamic("master_2", first, second))) {
			assertThat(issue(context)).doesNotHaveDuplicates();
		}
		assertKeptIn(second, first);
	}

	@Test
	void aGroupAsPrimaryIsRefusedUntilFirnHasADataSourceOfItsOwn(CapturedOutput output) {
		String first = postgres.createDatabase();
		String second = postgres.createDatabase();
		String[] settings = dynamic("master", first, second);
		assertRefused(output, "primary, 'master', is a group", settings);
		try (var context = startWithRemedy(first, settings)) {
			assertThat(context.getBean(DataSource.class)).isInstanceOf(DynamicRoutingDataSource.class);
			assertThat(issue(context)).doesNotHaveDuplicates();
		}
		assertKeptIn(first, second);
	}

	@Test
	void shardingSphereIsRefusedUntilFirnHasADataSourceOfItsOwn(@TempDir Path directory, CapturedOutput output)
			throws IOException {
		List<String> shards = List.of(postgres.createDatabase(), postgres.createDatabase());
		shards.forEach((shard) -> postgres.psql(shard, "CREATE TABLE orders (id BIGINT PRIMARY KEY)"));
		String[] settings = {
				"spring.datasource.driver-class-name=org.apache.shardingsphere.driver.ShardingSphereDriver",
				"spring.datasource.url=jdbc:shardingsphere:absolutepath:" + shardingRules(directory, shards) };
		assertRefused(output, "ShardingSphere", settings);
		try (var context = startWithRemedy(shards.get(0), settings)) {
			issue(context).forEach((number) -> context.getBean(JdbcTemplate.class)
				.update("INSERT INTO orders (id) VALUES (?)", number));
		}
		assertThat(shards).map((shard) -> postgres.psql(shard, "SELECT COUNT(*) FROM orders")).containsOnly("20");
		assertThat(output.getAll()).doesNotContain("Could not read");
		assertKeptIn(shards.get(0), shards.get(1));
	}

	private static Path shardingRules(Path directory, List<String> shards) throws IOException {
		String pool = "{dataSourceClassName: com.zaxxer.hikari.HikariDataSource, username: firn, password: firn";
		return Files.writeString(directory.resolve("shards.yaml"), """
				dataSources:
				  shard0: %1$s, jdbcUrl: "%2$s", maximumPoolSize: 2}
				  shard1: %1$s, jdbcUrl: "%3$s", maximumPoolSize: 2}
				rules:
				- !SHARDING
				  tables:
				    orders:
				      actualDataNodes: shard0.orders, shard1.orders
				      databaseStrategy:
				        standard: {shardingColumn: id, shardingAlgorithmName: parity}
				  shardingAlgorithms:
				    parity: {type: INLINE, props: {algorithm-expression: "shard${id %% 2}"}}
				""".formatted(pool, postgres.url(shards.get(0)), postgres.url(shards.get(1))));
	}

	private static String[] dynamic(String primary, String first, String second) {
		Stream<String> members = Stream.of("master_1.url=" + postgres.url(first), "master_1.username=firn",
				"master_2.url=" + postgres.url(second), "master_2.username=firn");
		return Stream.concat(Stream.of("enabled=true", "primary=" + primary), members.map("datasource."::concat))
			.map("spring.datasource.dynamic."::concat)
			.toArray(String[]::new);
	}

	/** Uses the ledger, and takes eight blocks of the counter. */
	private static List<Long> issue(ApplicationContext context) {
		SnowflakeGenerator ids = context.getBean(SnowflakeGenerator.class);
		BlockCounters counters = context.getBean(BlockCounters.class);
		List<Long> numbers = LongStream.generate(() -> counters.next("orders")).limit(40).boxed().toList();
		assertThat(ids.nextId()).isPositive();
		assertThat(ids.status().warnings()).isEmpty();
		assertThat(counters.warnings()).isEmpty();
		return numbers;
	}

	private static void assertRefused(CapturedOutput output, String cause, String... settings) {
		assertThatException().isThrownBy(() -> start(settings).close());
		assertThat(output.getAll()).containsSubsequence("APPLICATION FAILED TO START", cause, "@FirnDataSource");
	}

	private static void assertKeptIn(String database, String other) {
		assertThat(postgres.psql(database, "SELECT COUNT(*) FROM firn_node WHERE released")).isEqualTo("1");
		assertThat(postgres.psql(database, "SELECT last_taken >= 40 FROM firn_block WHERE counter_name = 'orders'"))
			.isEqualTo("t");
		assertThat(postgres.psql(other, "SELECT tablename FROM pg_tables WHERE tablename LIKE 'firn%'")).isEmpty();
	}

	private static String newDatabase() {
		return postgres.url(postgres.createDatabase());
	}

	private static ConfigurableApplicationContext startWithRemedy(String database, String... settings) {
		Stream<String> remedy = Stream.of("spring.profiles.active=remedy",
				"ids.datasource.jdbc-url=" + postgres.url(database));
		return start(Stream.concat(Stream.of(settings), remedy).toArray(String[]::new));
	}

	private static ConfigurableApplicationContext start(String... settings) {
		return SpringApplication.run(SourcesApplication.class,
				Stream.of(settings).map("--"::concat).toArray(String[]::new));
	}

}
