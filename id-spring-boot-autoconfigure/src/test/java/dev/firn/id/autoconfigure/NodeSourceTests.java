package dev.firn.id.autoconfigure;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

import javax.sql.DataSource;

import dev.firn.id.Fleet;
import dev.firn.id.GeneratorBuilder;
import dev.firn.id.IdLayout;
import dev.firn.id.ManualClock;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.Zone;
import dev.firn.id.autoconfigure.node.NodePlan;
import dev.firn.id.jdbc.JdbcLedger;
import dev.firn.id.ledger.FileLedger;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.MemoryLedger;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import org.springframework.aop.framework.ProxyFactory;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

import static org.assertj.core.api.Assertions.assertThat;

@ExtendWith(OutputCaptureExtension.class)
class NodeSourceTests {

	private static final String[] ZONES = { "firn.node.zones.east-1=0-9", "firn.node.zones.west=10-19" };

	@Test
	void dataSourceAloneIsEnoughAndOneLineSaysWhatCameOfIt(CapturedOutput output) {
		Applications.withDatabase().run((context) -> {
			int number = Applications.number(context);
			assertThat(heldIn(context.getBean(DataSource.class), "firn_")).containsExactly(number);
			assertThat(output.getOut().lines().filter((line) -> line.contains("Firn issues ids"))).singleElement()
				.asString()
				.endsWith("node number " + number
						+ " (source jdbc, namespace default) with layout 41/10/12 from 2025-01-01T00:00:00Z");
		});
	}

	@Test
	void withNothingToGoOnTheChoicesAreListed() {
		assertThat(Applications.report(Applications.firn())).contains("will not guess", "Add a DataSource", "redis",
				"zookeeper", "firn.node.directory", "firn.node.number", "ordinal", "firn.node.network",
				"firn.enabled=false");
	}

	@Test
	void numberAloneIsStaticAndSaysWhatItCannotSee(CapturedOutput output) {
		Applications.firn("firn.node.number=7").run((context) -> assertThat(Applications.number(context)).isEqualTo(7));
		assertThat(output).contains("node number 7 (source static", "cannot see a second holder",
				"set firn.node.directory");
	}

	@Test
	void staticNumberKeepsItsLedgerInTheDirectoryAndNotInTheDatabase(@TempDir Path directory) {
		Applications.withDatabase("firn.node.source=static", "firn.node.number=7", "firn.node.directory=" + directory)
			.run((context) -> {
				assertThat(new FileLedger(directory).record(new Namespace("default"), 7)).isPresent();
				assertThat(tablesIn(context.getBean(DataSource.class))).isEmpty();
			});
	}

	@ParameterizedTest
	@CsvSource({ "firn.node.number=7, static", "firn.node.number=, file" })
	void directoryIsPreferredToADatabaseThatDiesWithTheProcess(String number, String source, @TempDir Path directory,
			CapturedOutput output) {
		Applications.withDatabase(number, "firn.node.directory=" + directory).run((context) -> {
			assertThat(new FileLedger(directory).record(new Namespace("default"), Applications.number(context)))
				.isPresent();
			assertThat(tablesIn(context.getBean(DataSource.class))).isEmpty();
		});
		assertThat(output).contains("(source " + source).doesNotContain("no effect");
	}

	@Test
	void databaseThatIsKeptIsPreferredToADirectory(@TempDir Path directory, CapturedOutput output) {
		Applications
			.withDatabase("spring.datasource.url=jdbc:h2:" + directory.resolve("db"), "firn.node.number=7",
					"firn.node.directory=" + directory, "firn.clock.startup-wait=1h")
			.run((context) -> assertThat(heldIn(context.getBean(DataSource.class), "firn_")).containsExactly(7));
		assertThat(output).contains("firn.node.directory has no effect");
	}

	@ParameterizedTest
	@CsvSource({ "auto", "jdbc" })
	void fixedNumberWaitsOnAnInMemoryDatabaseAndAnAssignedOneDoesNot(String source) {
		ApplicationContextRunner node = Applications.withDatabase("firn.node.source=" + source);
		ManualClock clock = new ManualClock(Instant.parse("2026-01-01T00:00:00Z"));
		node.withPropertyValues("firn.clock.startup-wait=1h").run((context) -> {
			GeneratorBuilder builder = context.getBean(NodePlan.class).builder().namespace("other").clock(clock);
			try (SnowflakeGenerator fixed = builder.number(7).start()) {
				assertThat(IdLayout.DEFAULT.decode(fixed.nextId()).time()).isAfterOrEqualTo("2026-01-01T01:00:00Z");
			}
		});
	}

	@ParameterizedTest
	@CsvSource({ "HOSTNAME=orders-x7k24", "HOSTNAME=orders-29123456-x7k24", "HOSTNAME=orders-24567", "HOSTNAME=web01",
			"HOSTNAME=orders-007", "HOSTNAME=ip-10-0-1-23.ec2.internal", "JOB_COMPLETION_INDEX=3",
			"HOSTNAME=a-name-so-long-that-kubernetes-cuts-it-before-the-suffix-224567" })
	void insideKubernetesOnlyAStatefulSetsPodHasAnOrdinal(String variable) {
		assertThat(Applications.report(Applications.firn("firn.node.source=ordinal", "firn.layout.node-bits=20",
				"firn.layout.counter-bits=2", "KUBERNETES_SERVICE_HOST=kubernetes", "HOSTNAME=orders-3", variable)))
			.contains("not the name of a StatefulSet's pod");
	}

	@ParameterizedTest
	@CsvSource({ "orders-v2-0, kubernetes, 0", "orders-124.orders.svc, kubernetes, 124", "web01, '', 1" })
	void statefulSetsPodAndAHostElsewhereKeepTheirOrdinals(String host, String kubernetes, int number) {
		Applications.firn("firn.node.source=ordinal", "KUBERNETES_SERVICE_HOST=" + kubernetes, "HOSTNAME=" + host)
			.run((context) -> assertThat(Applications.number(context)).isEqualTo(number));
	}

	@Test
	void processesThatShareADirectoryGetDifferentNumbers(@TempDir Path directory) {
		ApplicationContextRunner node = Applications.firn("firn.node.source=file", "firn.node.directory=" + directory,
				"firn.layout.node-bits=1");
		node.run((first) -> node.run((second) -> {
			assertThat(List.of(Applications.number(first), Applications.number(second))).containsExactlyInAnyOrder(0,
					1);
			assertThat(Applications.report(node)).contains("free");
		}));
	}

	@Test
	void secondReplicaWithThePinnedNumberIsRefused() {
		ApplicationContextRunner replica = Applications.withDatabase("firn.node.number=7");
		replica.withPropertyValues("firn.node.runway=600ms").run((first) -> {
			assertThat(heldIn(first.getBean(DataSource.class), "firn_")).containsExactly(7);
			assertThat(Applications.report(replica)).contains("Node number 7 is held by", "its own firn.node.number");
		});
	}

	@Test
	void ordinalCountsFromTheStartOfTheZone() {
		Applications.firn(ZONES)
			.withPropertyValues("firn.node.source=ordinal", "firn.node.zone=west", "HOSTNAME=orders-3.orders.svc")
			.run((context) -> assertThat(Applications.number(context)).isEqualTo(13));
	}

	@Test
	void addressIsTheOffsetInTheNetwork() {
		Applications.firn("firn.node.source=address", "firn.node.network=127.0.0.0/31")
			.run((context) -> assertThat(Applications.number(context)).isEqualTo(1));
	}

	@Test
	void assignedNumberLiesInTheZoneHoweverItsNameIsSpelled() {
		Applications.withDatabase(ZONES).withPropertyValues("firn.node.zone=EAST_1").run((context) -> {
			assertThat(Applications.number(context)).isBetween(0, 9);
			assertThat(context.getBean(Zones.class).of(10)).contains(new Zone("west", 10, 19));
			assertThat(context.getBean(Zones.class).of(20)).isEmpty();
		});
	}

	@Test
	void fixedNumberTellsItsZone() {
		Applications.firn(ZONES)
			.withPropertyValues("firn.node.number=12")
			.run((context) -> assertThat(context.getBean(SnowflakeGenerator.class).fleet().members())
				.extracting(Fleet.Member::zone)
				.containsExactly("west"));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '"',
			textBlock = """
					source=static                             | 'static' needs firn.node.number            | from 0 to 1023
					source=file                               | 'file' needs firn.node.directory           | outlives the process
					source=jdbc                               | 'jdbc' needs a DataSource                  | spring.datasource.url
					source=redis                              | 'redis' needs a RedisConnectionFactory     | starter-data-redis
					source=zookeeper                          | 'zookeeper' needs Apache Curator           | curator-framework
					source=address                            | 'address' needs firn.node.network          | 10.0.4.0/22
					source=etcd                               | firn.node.source: 'etcd'                   | one of auto, jdbc, r2dbc
					source=ordinal number=3                   | firn.node.number is 3                      | Remove firn.node.number
					number=-1                                 | firn.node.number: -1                       | from 0 to 1023
					number=1024                               | firn.node.number: 1024                     | from 0 to 1023
					number=seven                              | firn.node.number: 'seven'                  | a whole number
					number=${NODE_ID}                         | '${NODE_ID}' has a placeholder             | Set that variable
					number=1 runway=forever                   | firn.node.runway: 'forever'                | auto, unlimited, or a duration
					number=1 runway=30                        | firn.node.runway: PT0.03S                  | from 100 ms
					number=1 zones.a=0-9 zones.b=9-19         | zones.b: '9-19' overlaps 0-9               | within 0-1023
					number=1 zones.a=0-1024                   | zones.a: '0-1024' does not fit             | within 0-1023
					number=1 zones.a=9-0                      | zones.a: '9-0' ends before                 | within 0-1023
					number=1 zones.a=                         | zones.a: '' is not a range                 | within 0-1023
					number=1 zones.a=0-9 zone=b               | firn.node.zone: 'b' has no range           | one of [a]
					number=1 zone=b                           | firn.node.zone: 'b' has no range           | firn.node.zones.b
					number=1 zones.a-1=0-4 zones.a.1=5-9      | is a second range for zone a-1             | one range
					source=file directory=d zones.a=0-9       | firn.node.zone is not set                  | Set firn.node.zone
					number=10 zones.a=0-9                     | none of which holds number 10              | Set firn.node.zone
					number=10 zones.a=0-9 zone=a              | firn.node.number: 10                       | from 0 to 9
					source=address network=127.0.0.0/31 zones.a=5-9 zone=a | the number 1, outside 5-9     | its subnet
					""")
	void mistakeIsReportedWithItsValueAndRemedy(String settings, String problem, String remedy) {
		String[] properties = Arrays.stream(settings.split(" ")).map("firn.node."::concat).toArray(String[]::new);
		assertThat(Applications.report(Applications.firn(properties))).containsSubsequence(problem, "Action: ", remedy);
	}

	@ParameterizedTest
	@CsvSource({ "Auto, 15", "2h, 120", "'2 hours', 120", "PT2H, 120", "7200000, 120" })
	void runwaySetsTheCeiling(String runway, long minutes) {
		Applications.withDatabase("firn.node.runway=" + runway)
			.run((context) -> assertThat(context.getBean(SnowflakeGenerator.class).status().runwayLeft())
				.isBetween(Duration.ofMinutes(minutes - 2), Duration.ofMinutes(minutes)));
	}

	@Test
	void unlimitedRunwayHasNoCeiling() {
		Applications.withDatabase("firn.node.runway=UNLIMITED")
			.run((context) -> assertThat(context.getBean(SnowflakeGenerator.class).fleet().members())
				.extracting(Fleet.Member::state)
				.containsExactly(Fleet.State.UNLIMITED));
	}

	@Test
	void applicationsOwnLedgerReplacesTheDatabase(CapturedOutput output) {
		MemoryLedger ledger = new MemoryLedger();
		Applications.withDatabase("firn.namespace=orders").withBean(Ledger.class, () -> ledger).run((context) -> {
			assertThat(ledger.record(new Namespace("orders"), Applications.number(context))).isPresent();
			assertThat(tablesIn(context.getBean(DataSource.class))).isEmpty();
		});
		assertThat(output).contains("source custom");
	}

	@Test
	void tablesTakeThePrefix() {
		Applications.withDatabase("firn.jdbc.table-prefix=ids_")
			.run((context) -> assertThat(heldIn(context.getBean(DataSource.class), "ids_")).hasSize(1));
		assertThat(Applications.report(Applications.withDatabase("firn.jdbc.table-prefix=a b")))
			.contains("firn.jdbc.table-prefix", "a b");
	}

	@Test
	void missingTablesThatMayNotBeCreatedAreReportedWithTheirDdl() {
		assertThat(Applications.report(Applications.withDatabase("firn.jdbc.initialize-schema=never")))
			.contains("schema-h2.sql");
	}

	@Test
	void severalDataSourcesWithNoPrimaryAreRefused() {
		assertThat(Applications.report(Applications.firn("firn.node.number=1")
			.withBean("one", DataSource.class, NodeSourceTests::database)
			.withBean("two", DataSource.class, NodeSourceTests::database))).contains("[one, two]", "@FirnDataSource");
	}

	@Test
	void primaryDataSourceIsChosen() {
		Applications.firn()
			.withBean("one", DataSource.class, NodeSourceTests::database)
			.withBean("two", DataSource.class, NodeSourceTests::database, (bean) -> bean.setPrimary(true))
			.run((context) -> assertThat(heldIn(context.getBean("two", DataSource.class), "firn_")).hasSize(1));
	}

	@Test
	void routingDataSourceIsRefusedAlsoBehindProxies() {
		DataSource lazy = new LazyConnectionDataSourceProxy(routing());
		for (DataSource dataSource : List.of(routing(), lazy, (DataSource) new ProxyFactory(lazy).getProxy())) {
			assertThat(Applications.report(Applications.firn().withBean(DataSource.class, () -> dataSource)))
				.contains("routes between several", "@FirnDataSource");
		}
	}

	@Test
	void markedDataSourceWinsOverAPrimaryThatRoutes() {
		Applications.firn()
			.withUserConfiguration(Marked.class)
			.withBean("tenants", DataSource.class, NodeSourceTests::routing, (bean) -> bean.setPrimary(true))
			.run((context) -> assertThat(heldIn(context.getBean("ids", DataSource.class), "firn_")).hasSize(1));
	}

	@Test
	void markedDataSourceCanStandBesideBootsOwn() {
		Applications.withDatabase().withUserConfiguration(Marked.class).run((context) -> {
			assertThat(heldIn(context.getBean("ids", DataSource.class), "firn_")).hasSize(1);
			assertThat(tablesIn(context.getBean("dataSource", DataSource.class))).isEmpty();
		});
	}

	private static DataSource database() {
		return Applications.dataSource(Applications.newDatabase());
	}

	private static DataSource routing() {
		AbstractRoutingDataSource routing = new AbstractRoutingDataSource() {
			@Override
			protected Object determineCurrentLookupKey() {
				return "tenant";
			}
		};
		routing.setTargetDataSources(Map.of("tenant", database()));
		routing.afterPropertiesSet();
		return routing;
	}

	private static List<Integer> heldIn(DataSource dataSource, String prefix) {
		return new JdbcLedger(dataSource, prefix, false).records(new Namespace("default"))
			.stream()
			.map(NodeRecord::number)
			.toList();
	}

	private static List<String> tablesIn(DataSource dataSource) {
		return new JdbcTemplate(dataSource).queryForList(
				"select table_name from information_schema.tables where table_schema = 'PUBLIC'", String.class);
	}

	@Configuration(proxyBeanMethods = false)
	static class Marked {

		@Bean(defaultCandidate = false)
		@FirnDataSource
		DataSource ids() {
			return database();
		}

	}

}
