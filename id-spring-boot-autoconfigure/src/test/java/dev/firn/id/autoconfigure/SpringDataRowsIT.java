package dev.firn.id.autoconfigure;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import dev.firn.id.autoconfigure.persistence.data.jdbc.FirnDataJdbcAutoConfiguration;
import dev.firn.id.autoconfigure.persistence.data.mongodb.FirnDataMongoAutoConfiguration;
import dev.firn.id.autoconfigure.persistence.data.r2dbc.FirnDataR2dbcAutoConfiguration;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.entity.BlockId;
import dev.firn.id.servers.MongoServer;
import dev.firn.id.servers.PostgresServer;
import io.r2dbc.pool.ConnectionPool;
import io.r2dbc.spi.Connection;
import io.r2dbc.spi.ConnectionFactories;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.data.jdbc.JdbcRepositoriesAutoConfiguration;
import org.springframework.boot.autoconfigure.jdbc.DataSourceTransactionManagerAutoConfiguration;
import org.springframework.boot.autoconfigure.jdbc.JdbcTemplateAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.FilterType;
import org.springframework.data.annotation.Id;
import org.springframework.data.jdbc.repository.config.EnableJdbcRepositories;
import org.springframework.data.mongodb.core.MongoTemplate;
import org.springframework.data.mongodb.core.ReactiveMongoTemplate;
import org.springframework.data.mongodb.core.mapping.Document;
import org.springframework.data.mongodb.core.mapping.Field;
import org.springframework.data.r2dbc.core.R2dbcEntityTemplate;
import org.springframework.data.relational.core.mapping.Column;
import org.springframework.data.relational.core.mapping.Embedded;
import org.springframework.data.relational.core.mapping.Table;
import org.springframework.data.repository.CrudRepository;

import static org.assertj.core.api.Assertions.assertThat;

/** A counter that is new, or in a copy, beside Spring Data's rows on real servers. */
class SpringDataRowsIT {

	private static final String ROWS = """
			CREATE TABLE "Box" (id bigint PRIMARY KEY, tag_no text); INSERT INTO "Box" VALUES (70, '999'), (3, '1000');
			CREATE TABLE lid (box bigint, serial numeric); INSERT INTO lid VALUES (70, 300);
			""";

	@AutoClose
	private static PostgresServer postgres;

	private final String database = postgres.createDatabase();

	private final ApplicationContextRunner onJdbc = Moves
		.on(postgres.url(this.database), "spring.datasource.username=" + postgres.user(),
				"spring.datasource.hikari.maximum-pool-size=1")
		.withConfiguration(AutoConfigurations.of(JdbcTemplateAutoConfiguration.class,
				DataSourceTransactionManagerAutoConfiguration.class, JdbcRepositoriesAutoConfiguration.class,
				FirnDataJdbcAutoConfiguration.class))
		.withUserConfiguration(Repositories.class);

	@BeforeAll
	static void startServer() {
		PostgresServer.assumeInstalled();
		postgres = PostgresServer.start("fsync=off");
	}

	private static List<Long> next(ApplicationContext context, String... counters) {
		return Stream.of(counters).map(context.getBean(BlockCounters.class)::next).toList();
	}

	@Test
	void jdbcAggregatesWithTheirChildrenAndEmbeddedValues() {
		postgres.psql(this.database, ROWS);
		this.onJdbc.run((context) -> {
			assertThat(context.getBean("beforeTheRepository")).isEqualTo(71L);
			assertThat(next(context, "tags", "lids")).containsExactly(1001L, 301L);
		});
	}

	@Test
	void afterADumpIsRestoredTheLiftClearsRowsThatAreBeyondTheLeap() {
		this.onJdbc.run((context) -> assertThat(context.getBean("beforeTheRepository")).isEqualTo(1L));
		String copy = postgres.createDatabase();
		postgres.psql(copy, postgres.client("pg_dump", this.database, "--inserts").replaceAll("(?m)^\\\\.*", ""));
		postgres.psql(copy, ROWS + "INSERT INTO \"Box\" VALUES (90000000)");
		this.onJdbc.withPropertyValues("spring.datasource.url=" + postgres.url(copy))
			.run((context) -> assertThat(context.getBean("beforeTheRepository", Long.class)).isGreaterThan(90_000_000));
	}

	@Test
	void aTableThatThisUserMayNotReadIsNotTakenForEmpty() {
		postgres.psql(this.database, ROWS + "CREATE ROLE writer LOGIN; GRANT ALL ON SCHEMA public TO writer;"
				+ "GRANT INSERT ON \"Box\", lid TO writer");
		ApplicationContextRunner writer = this.onJdbc.withPropertyValues("spring.datasource.username=writer");
		assertThat(Applications.report(writer)).contains("permission denied", "firn.block.counters.boxes.start");
		writer
			.withPropertyValues("firn.block.counters.boxes.start=80", "firn.block.counters.tags.start=2000",
					"firn.block.counters.lids.start=400")
			.run((context) -> assertThat(context.getBean("beforeTheRepository")).isEqualTo(80L));
	}

	@Test
	void r2dbcRowsWhileACallerHoldsTheOnlyConnection() {
		postgres.psql(this.database, "CREATE TABLE crate (id bigint); INSERT INTO crate VALUES (70)");
		ConnectionPool pool = (ConnectionPool) ConnectionFactories.get("r2dbc:pool:postgresql://" + postgres.user()
				+ "@127.0.0.1:" + postgres.port() + "/" + this.database + "?initialSize=1&maxSize=1");
		Connection held = pool.create().block();
		R2dbcEntityTemplate template = new R2dbcEntityTemplate(pool);
		Stream.of(Crate.class, NoTableYet.class)
			.forEach(template.getConverter().getMappingContext()::getPersistentEntity);
		try {
			Moves.on(Applications.newDatabase())
				.withConfiguration(AutoConfigurations.of(FirnDataR2dbcAutoConfiguration.class))
				.withBean(R2dbcEntityTemplate.class, () -> template)
				.run((context) -> assertThat(next(context, "crates")).containsExactly(71L));
		}
		finally {
			Mono.from(held.close()).then(pool.disposeLater()).block();
		}
	}

	@Test
	void mongoDocumentsAtAnyDepthThroughEitherDriver() {
		try (MongoServer server = Mongos.startPrimary();
				MongoClient client = MongoClients.create(server.uri("shop"));
				var reactiveClient = com.mongodb.reactivestreams.client.MongoClients.create(server.uri("shop"))) {
			MongoTemplate blocking = new MongoTemplate(client, "shop");
			ReactiveMongoTemplate reactive = new ReactiveMongoTemplate(reactiveClient, "shop");
			blocking.insert("{_id: 70, code: '999', pages: [{n: 5}, {n: 300}], byName: {a: {n: 8}}}", "books");
			blocking.insert("{_id: 3, code: '0000000000000001000', pages: []}", "books");
			blocking.insert("{code: 'none'}", "books");
			ApplicationContextRunner application = Applications.withDatabase("firn.block.timeout=1m")
				.withConfiguration(
						AutoConfigurations.of(SchemesAutoConfiguration.class, FirnDataMongoAutoConfiguration.class));

			blocking.getCollectionName(Book.class);
			application.withBean(MongoTemplate.class, () -> blocking)
				.run((context) -> assertThat(next(context, "books", "codes", "pages")).containsExactly(71L, 1001L,
						301L));

			blocking.insert("{_id: 4, byName: {a: {n: 9}, b: {n: 400}}}", "books");
			reactive.getCollectionName(Book.class);
			application.withBean(ReactiveMongoTemplate.class, () -> reactive)
				.withPropertyValues("spring.datasource.url=" + Applications.newDatabase())
				.run((context) -> assertThat(next(context, "books", "codes", "pages")).containsExactly(71L, 1001L,
						401L));
		}
	}

	@Configuration(proxyBeanMethods = false)
	@AutoConfigurationPackage(basePackages = "com.example.none")
	@EnableJdbcRepositories(considerNestedRepositories = true,
			includeFilters = @ComponentScan.Filter(type = FilterType.ASSIGNABLE_TYPE, classes = Boxes.class))
	static class Repositories {

		@Bean
		Long beforeTheRepository(BlockCounters counters) {
			return counters.next("boxes");
		}

	}

	interface Boxes extends CrudRepository<Box, Long> {

	}

	@Table("Box")
	record Box(@Id @BlockId("boxes") Long id, @Embedded.Nullable(prefix = "tag_") Tag tag, Set<Lid> lids) {
	}

	record Tag(@Column("no") @BlockId(value = "tags", nonKey = true) String number) {
	}

	record Lid(@BlockId(value = "lids", nonKey = true) Long serial) {
	}

	record Crate(@Id @BlockId("crates") Long id) {
	}

	record NoTableYet(@Id @BlockId("crates") Long id) {
	}

	@Document("books")
	record Book(@Id @BlockId("books") Long id, @BlockId(value = "codes", nonKey = true) String code, List<Page> pages,
			Map<String, Page> byName) {
	}

	record Page(@Field("n") @BlockId(value = "pages", nonKey = true) Long number) {
	}

}
