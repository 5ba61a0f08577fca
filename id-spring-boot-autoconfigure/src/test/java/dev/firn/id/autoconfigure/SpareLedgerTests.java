package dev.firn.id.autoconfigure;

import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;

import javax.sql.DataSource;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.ledger.mongodb.MongoLedgerAutoConfiguration;
import dev.firn.id.autoconfigure.ledger.r2dbc.R2dbcLedgerAutoConfiguration;
import dev.firn.id.autoconfigure.node.NodePlan;
import dev.firn.id.block.Block;
import dev.firn.id.block.BlockStore;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.MemoryLedger;
import io.r2dbc.spi.Connection;
import io.r2dbc.spi.ConnectionFactories;
import io.r2dbc.spi.ConnectionFactory;
import io.r2dbc.spi.ConnectionFactoryMetadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Mono;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.r2dbc.R2dbcAutoConfiguration;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.mongodb.MongoDatabaseFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.r2dbc.connection.lookup.AbstractRoutingConnectionFactory;

import static org.assertj.core.api.Assertions.assertThat;

/** When R2DBC and MongoDB keep the ledger. No test here reaches a MongoDB server. */
class SpareLedgerTests {

	private final String database = UUID.randomUUID().toString();

	private final ApplicationContextRunner bare = Applications.firn()
		.withConfiguration(
				AutoConfigurations.of(R2dbcLedgerAutoConfiguration.class, MongoLedgerAutoConfiguration.class));

	private final ApplicationContextRunner onR2dbc = this.bare
		.withConfiguration(AutoConfigurations.of(R2dbcAutoConfiguration.class))
		.withPropertyValues("spring.r2dbc.url=" + url(this.database));

	private final ApplicationContextRunner onBoth = this.onR2dbc.withBean(MongoDatabaseFactory.class,
			SpareLedgerTests::unusable);

	private static String url(String database) {
		return "r2dbc:h2:mem://sa@/" + database + "?DB_CLOSE_DELAY=-1";
	}

	private static MongoDatabaseFactory unusable() {
		return (MongoDatabaseFactory) Proxy.newProxyInstance(SpareLedgerTests.class.getClassLoader(),
				new Class<?>[] { MongoDatabaseFactory.class }, (proxy, method, arguments) -> {
					if (method.getDeclaringClass() != Object.class) {
						throw new IllegalStateException("No tenant has been chosen.");
					}
					return method.invoke("MongoDB", arguments);
				});
	}

	private static void assertSource(ApplicationContextRunner application, String source) {
		application.run((context) -> assertThat(context.getBean(NodePlan.class).source()).isEqualTo(source));
	}

	private List<Boolean> released(String table) {
		return new JdbcTemplate(Applications.dataSource("jdbc:h2:mem:" + this.database))
			.queryForList("SELECT released FROM " + table, Boolean.class);
	}

	@Test
	void autoTakesR2dbcBeforeMongoDbAndReleasesBeforeThePoolCloses() {
		assertSource(this.onBoth.withPropertyValues("firn.generators.events.namespace=events"), "r2dbc");
		assertThat(released("firn_node")).containsExactly(true, true);
	}

	@Test
	void anApplicationThatStartedBeforeKeepsItsSource() {
		assertSource(this.onBoth.withPropertyValues("firn.node.number=7"), "static");
		assertSource(this.onBoth.withBean(Ledger.class, MemoryLedger::new), "custom");
		// Defined after every condition has been judged.
		assertSource(this.onBoth.withInitializer((context) -> context.addBeanFactoryPostProcessor(
				(beans) -> beans.registerSingleton("late", Applications.dataSource(Applications.newDatabase())))),
				"jdbc");
		this.bare.withBean(MongoDatabaseFactory.class, SpareLedgerTests::unusable)
			.withBean(SnowflakeGenerator.class,
					() -> SnowflakeGenerator.builder().number(3).startupWait(Duration.ZERO).start())
			.run((context) -> assertThat(Applications.number(context)).isEqualTo(3));
	}

	@Test
	void theNamedSourceWinsOverADataSourceAndPinsANumber() {
		this.onR2dbc.withBean(DataSource.class, () -> Applications.dataSource(Applications.newDatabase()))
			.withPropertyValues("firn.node.source= R2DBC", "firn.node.number=7")
			.run((context) -> assertThat(Applications.number(context)).isEqualTo(7));
		assertThat(released("firn_node")).hasSize(1);
	}

	@Test
	@ExtendWith(OutputCaptureExtension.class)
	void theTableSettingsApplyAndTheDirectoryDoesNot(CapturedOutput output) {
		assertSource(this.onR2dbc.withConfiguration(AutoConfigurations.of(SchemesAutoConfiguration.class))
			.withBean(BlockStore.class, () -> (name, count, start) -> new Block(start, 1, count))
			.withPropertyValues("firn.jdbc.table-prefix=ids_", "firn.node.directory=unused"), "r2dbc");
		assertThat(released("ids_node")).hasSize(1);
		assertThat(output).contains("firn.node.directory has no effect: the node source is r2dbc");
		assertThat(Applications.report(this.onR2dbc.withPropertyValues("firn.jdbc.initialize-schema=never")))
			.contains("firn_node with dev/firn/id/jdbc/schema-h2.sql");
		assertThat(Applications.report(this.onR2dbc.withPropertyValues("firn.jdbc.table-prefix=a;b")))
			.contains("firn.jdbc.table-prefix: 'a;b' cannot start a table name");
	}

	@ParameterizedTest
	@CsvSource({ "r2dbc, org.springframework.r2dbc, needs a ConnectionFactory",
			"mongodb, org.springframework.data.mongodb, needs a MongoDatabaseFactory" })
	void aSourceWithoutItsClientOrItsLibraryIsRefused(String source, String library, String problem) {
		ApplicationContextRunner application = this.bare.withPropertyValues("firn.node.source=" + source);
		assertThat(Applications.report(application)).contains(problem);
		assertThat(Applications.report(application.withClassLoader(new FilteredClassLoader(library))))
			.contains("not on the class path", "Add spring-boot-starter-data-" + source);
	}

	@Test
	void withNeitherClientAutoStillRefusesToGuess() {
		assertThat(Applications.report(this.bare)).contains("will not guess", "R2DBC", "MongoDB");
	}

	@Test
	void aChoiceBetweenDatabasesIsNeverGuessed() {
		ApplicationContextRunner routing = this.bare.withBean("routing", ConnectionFactory.class, Routing::new);
		assertThat(Applications.report(routing)).contains("routes between several", "@FirnDataSource");
		assertThat(Applications.report(routing.withBean("other", ConnectionFactory.class, Routing::new)))
			.contains("[routing, other]", "@FirnDataSource");
		assertSource(routing.withUserConfiguration(Marked.class), "r2dbc");
		assertThat(Applications.report(this.bare.withBean("a", MongoDatabaseFactory.class, SpareLedgerTests::unusable)
			.withBean("b", MongoDatabaseFactory.class, SpareLedgerTests::unusable))).contains("[a, b]", "@Primary");
	}

	@Test
	void anotherDatabaseIsRefusedByName() {
		assertThat(
				Applications.report(this.bare.withBean(ConnectionFactory.class, () -> new Unknown("Oracle Database"))))
			.contains("leads to Oracle Database", "PostgreSQL, MySQL, MariaDB and H2", "jdbc");
	}

	static class Routing extends AbstractRoutingConnectionFactory {

		Routing() {
			setTargetConnectionFactories(Map.of());
		}

		@Override
		protected Mono<Object> determineCurrentLookupKey() {
			return Mono.empty();
		}

	}

	record Unknown(String product) implements ConnectionFactory {

		@Override
		public Publisher<Connection> create() {
			return Mono.never();
		}

		@Override
		public ConnectionFactoryMetadata getMetadata() {
			return this::product;
		}

	}

	@Configuration(proxyBeanMethods = false)
	static class Marked {

		@Bean
		@FirnDataSource
		ConnectionFactory fixed() {
			return ConnectionFactories.get(url(UUID.randomUUID().toString()));
		}

	}

}
