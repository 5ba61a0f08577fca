package dev.firn.id.autoconfigure;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import dev.firn.id.autoconfigure.ledger.mongodb.MongoLedgerAutoConfiguration;
import dev.firn.id.autoconfigure.ledger.redis.RedisLedgerAutoConfiguration;
import dev.firn.id.servers.MongoServer;
import dev.firn.id.servers.PostgresServer;
import dev.firn.id.servers.RedisServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.data.redis.RedisAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.data.mongodb.MongoDatabaseFactory;
import org.springframework.data.mongodb.core.SimpleMongoClientDatabaseFactory;

import static org.assertj.core.api.Assertions.assertThat;

/** The manual's recipe for a move, and {@code auto} beside MongoDB, on real servers. */
class MovingAFleetIT {

	private static final String[] ZONES = { "firn.node.zones.old=0-511", "firn.node.zones.new=512-1023" };

	@AutoClose
	private static PostgresServer postgres;

	@AutoClose
	private static MongoServer mongo;

	@AutoClose
	private static RedisServer redis;

	private final String own = postgres.createDatabase();

	private final String name = "n" + UUID.randomUUID().toString().replace("-", "");

	private final ApplicationContextRunner onPostgres = Moves.on(postgres.url(this.own),
			"spring.datasource.username=" + postgres.user(), "spring.datasource.hikari.maximum-pool-size=1");

	@BeforeAll
	static void startServers() {
		PostgresServer.assumeInstalled();
		RedisServer.assumeInstalled();
		mongo = Mongos.startPrimary();
		postgres = PostgresServer.start("fsync=off");
		redis = RedisServer.start();
	}

	private ApplicationContextRunner withMongo(ApplicationContextRunner application, String uri) {
		return application.withConfiguration(AutoConfigurations.of(MongoLedgerAutoConfiguration.class))
			.withUserConfiguration(Mongo.class)
			.withPropertyValues("mongo.uri=" + uri, "mongo.database=" + this.name);
	}

	private ApplicationContextRunner withMongo(ApplicationContextRunner application) {
		return withMongo(application, mongo.uri(this.name));
	}

	@ParameterizedTest
	@CsvSource({ "jdbc, mongodb", "mongodb, redis", "redis, jdbc" })
	void aLedgerMovesUnderALiveFleet(String from, String to) {
		ApplicationContextRunner application = withMongo(this.onPostgres)
			.withConfiguration(AutoConfigurations.of(RedisAutoConfiguration.class, RedisLedgerAutoConfiguration.class))
			.withPropertyValues("spring.data.redis.host=127.0.0.1", "spring.data.redis.port=" + redis.port(),
					"firn.namespace=" + this.name);
		ApplicationContextRunner moved = application.withPropertyValues("firn.node.source=" + to);
		application.withPropertyValues(ZONES)
			.withPropertyValues("firn.node.source=" + from, "firn.node.zone=old")
			.run((old) -> {
				assertThat(Applications.report(moved)).contains("another ledger");
				moved.withPropertyValues(ZONES).withPropertyValues("firn.node.zone=new").run((context) -> {
					assertThat(Applications.number(old)).isLessThan(512);
					assertThat(Applications.number(context)).isGreaterThan(511);
				});
			});
		moved.run((context) -> assertThat(Moves.source(context)).isEqualTo(to));
	}

	@Test
	void countersMoveWithItAndTheFunctionsStayWithTheData() {
		String shared = postgres.createDatabase();
		ApplicationContextRunner application = this.onPostgres.withPropertyValues(ZONES)
			.withPropertyValues("firn.block.size=10");
		ApplicationContextRunner moved = Moves.withFirnDataSource(application, postgres.url(shared))
			.withPropertyValues("firn.node.zone=new", "firn.jdbc.functions=true");
		List<Long> numbers = new ArrayList<>();
		application.withPropertyValues("firn.node.zone=old").run((old) -> {
			numbers.add(Moves.next(old));
			assertThat(Applications.report(moved.withPropertyValues("firn.block.counters.orders.size=10")))
				.contains("orders.start");
			moved.withPropertyValues("firn.block.counters.orders.start=10000000").run((context) -> {
				for (int i = 0; i < 50; i++) {
					numbers.add(Moves.next(old));
					numbers.add(Moves.next(context));
				}
			});
		});
		postgres.psql(this.own, "DELETE FROM firn_block WHERE counter_name = 'orders'");
		moved.run((context) -> numbers.add(Moves.next(context)));

		assertThat(numbers).hasSize(102).doesNotHaveDuplicates();
		String functions = "SELECT COUNT(*) FROM pg_proc WHERE proname = 'firn_time'";
		assertThat(postgres.psql(this.own, functions)).isEqualToIgnoringWhitespace("1");
		assertThat(postgres.psql(shared, functions)).isEqualToIgnoringWhitespace("0");
	}

	@Test
	void anApplicationOnAStandbyHasItsFunctionsInstalledThroughFirnsDatabase() {
		Moves.withFirnDataSource(
				this.onPostgres.withPropertyValues("firn.jdbc.functions=true",
						"spring.datasource.hikari.connection-init-sql=SET default_transaction_read_only = on"),
				postgres.url(this.own))
			.run((context) -> assertThat(context).hasNotFailed());
		assertThat(postgres.psql(this.own, "SELECT firn_node_number(0)")).isEqualToIgnoringWhitespace("0");
	}

	@Test
	void aMongoApplicationThatAddsADataSourceStays() {
		withMongo(Applications.withDatabase()).run((context) -> assertThat(Moves.source(context)).isEqualTo("mongodb"));
		withMongo(Applications.firn()).run((live) -> withMongo(this.onPostgres)
			.run((context) -> assertThat(Moves.source(context)).isEqualTo("mongodb")));
		withMongo(this.onPostgres).run((context) -> assertThat(Moves.source(context)).isEqualTo("mongodb"));
		assertThat(postgres.psql(this.own, "SELECT COUNT(*) FROM pg_tables WHERE tablename LIKE 'firn%'"))
			.isEqualToIgnoringWhitespace("0");
	}

	@Test
	void anSqlApplicationThatAddsMongoStays() {
		withMongo(this.onPostgres).run((context) -> {
			assertThat(Moves.source(context)).isEqualTo("jdbc");
			assertThat(context.getBean(MongoClient.class).getDatabase(this.name).listCollectionNames()).isEmpty();
		});
	}

	@Test
	@ExtendWith(OutputCaptureExtension.class)
	void aMongoClientWithNoServerOnThisMachineIsNotWaitedFor(CapturedOutput output) throws IOException {
		// Bound, so that nothing else can take the port, and refusing since it never
		// listens.
		try (Socket port = new Socket()) {
			port.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
			withMongo(Applications.withDatabase(), "mongodb://127.0.0.1:" + port.getLocalPort())
				.run((context) -> assertThat(Moves.source(context)).isEqualTo("jdbc"));
		}
		assertThat(output).contains("No MongoDB server runs at").doesNotContain("did not answer");
	}

	@Configuration(proxyBeanMethods = false)
	static class Mongo {

		@Bean
		MongoClient client(Environment environment) {
			return MongoClients.create(environment.getRequiredProperty("mongo.uri"));
		}

		@Bean
		MongoDatabaseFactory factory(MongoClient client, Environment environment) {
			return new SimpleMongoClientDatabaseFactory(client, environment.getRequiredProperty("mongo.database"));
		}

	}

}
