package dev.firn.id.autoconfigure;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;

import javax.sql.DataSource;

import dev.firn.id.IdUnavailableException;
import dev.firn.id.autoconfigure.actuator.HealthPart;
import dev.firn.id.autoconfigure.actuator.HealthReport;
import dev.firn.id.block.Block;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.block.BlockStore;
import dev.firn.id.token.LinkTokens;
import dev.firn.id.uuid.UuidV7Generator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

class SchemesAutoConfigurationTests {

	private static final AutoConfigurations SCHEMES = AutoConfigurations.of(SchemesAutoConfiguration.class);

	@Test
	void unusedSchemesCreateNoTableAndShowNothingInHealth() {
		withDatabase().run((context) -> {
			assertThat(context).hasSingleBean(UuidV7Generator.class).hasSingleBean(LinkTokens.class);
			assertThat(hasBlockTable(context)).isFalse();
			assertThat(health(context).details()).containsOnlyKeys("warnings");
			assertThat(next(context, "orders")).isEqualTo(1);
			assertThat(hasBlockTable(context)).isTrue();
		});
	}

	@Test
	void missingDatabaseMattersOnlyOnceACounterIsUsed() {
		ApplicationContextRunner runner = Applications.firn("firn.node.number=1").withConfiguration(SCHEMES);
		runner.run((context) -> assertThatExceptionOfType(IdUnavailableException.class)
			.isThrownBy(() -> next(context, "orders"))
			.withMessageContaining("there is no DataSource"));
		assertThat(Applications.report(runner.withPropertyValues("firn.block.counters.orders.start=5")))
			.contains("there is no DataSource");
	}

	@Test
	void disabledFirnDefinesNone() {
		withDatabase("firn.enabled=false").run((context) -> assertThat(context).doesNotHaveBean(BlockCounters.class));
	}

	@Test
	void configuredCounterServesAFirstTransactionOnAPoolOfOneEvenWithLazyBeans() {
		withDatabase("spring.datasource.hikari.maximum-pool-size=1", "firn.block.counters.order_lines.start=5000")
			.withInitializer(
					(context) -> context.addBeanFactoryPostProcessor(new LazyInitializationBeanFactoryPostProcessor()))
			.run((context) -> {
				Long first = new TransactionTemplate(new JdbcTransactionManager(context.getBean(DataSource.class)))
					.execute((status) -> next(context, "order_lines"));
				assertThat(first).isEqualTo(5_000);
			});
	}

	@Test
	void environmentVariableReachesACounterWithAHyphen() {
		withDatabase()
			.withInitializer((context) -> context.getEnvironment()
				.getPropertySources()
				.addFirst(new SystemEnvironmentPropertySource("test-systemEnvironment",
						Map.of("FIRN_BLOCK_COUNTERS_ORDERLINES_START", "700"))))
			.run((context) -> assertThat(next(context, "order-lines")).isEqualTo(700));
	}

	@Test
	void healthWarnsWhileNumbersRemainAndIsDownOnceTheyAreGone() {
		AtomicBoolean up = new AtomicBoolean(true);
		BlockStore store = (name, count, start) -> {
			if (!up.getAndSet(false)) {
				throw new IllegalStateException("No route.");
			}
			return new Block(start, 1, count);
		};
		withDatabase("firn.block.size=2", "firn.block.counters.orders.start=1").withBean(BlockStore.class, () -> store)
			.run((context) -> {
				await().atMost(Duration.ofMinutes(1))
					.untilAsserted(() -> assertThat(health(context).details()).containsEntry("blocks",
							Map.of("orders", Map.of("state", "DRAINING", "remaining", 2L))));
				assertThat(health(context).status()).isEqualTo("UP");
				next(context, "orders");
				next(context, "orders");
				assertThat(health(context).status()).isEqualTo("DOWN");
				assertThat(health(context).details().toString()).contains("EXHAUSTED", "No route.");
			});
	}

	@Test
	void ticketServersComeFromPropertiesAndRefuseAChangedStep() {
		String[] servers = { "firn.block.tickets.servers.0.url=" + Applications.newDatabase(),
				"firn.block.tickets.servers.2.url=" + Applications.newDatabase(), "firn.block.timeout=1m",
				"firn.block.counters.orders.size=1" };
		withDatabase(servers).withPropertyValues("firn.block.tickets.step=4").run((context) -> {
			assertThat(context).hasSingleBean(DataSource.class);
			assertThat(LongStream.generate(() -> next(context, "orders") % 4).limit(4)).containsOnly(0L, 2L);
			assertThat(hasBlockTable(context)).isFalse();
		});
		assertThat(Applications.report(withDatabase(servers).withPropertyValues("firn.block.tickets.step=3")))
			.contains("step 3 and offset 0 has step 4 and offset 0");
	}

	@Test
	void testSliceCountsInItsOwnDatabase() {
		new ApplicationContextRunner()
			.withConfiguration(AutoConfigurations.of(FirnSliceAutoConfiguration.class, SchemesAutoConfiguration.class,
					DataSourceAutoConfiguration.class))
			.withPropertyValues("firn.block.tickets.step=2", "firn.postgres.install=true",
					"firn.block.tickets.servers.0.url=" + Applications.newDatabase())
			.run((context) -> {
				assertThat(next(context, "orders")).isEqualTo(1);
				assertThat(hasBlockTable(context)).isTrue();
			});
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			firn.block.size=0                            | firn.block.size: 0 is out of range
			firn.block.timeout=0                         | firn.block.timeout: PT0S is out of range
			firn.block.leap=-1                           | firn.block.leap: -1 is out of range
			firn.block.leap=10k                          | firn.block.leap: '10k' cannot be read
			firn.block.counters.orders.start=-1          | firn.block.counters.orders.start: -1 is out of range
			firn.block.counters.orders.strat=9           | firn.block.counters.orders.strat is not a Firn property
			firn.block.counters.Orders.start=9           | lower-case letters
			firn.block.tickets.step=2                    | firn.block.tickets.servers: none is given
			firn.block.tickets.servers.0.url=jdbc:h2:mem | firn.block.tickets.step is not set
			firn.block.tickets.servers.a.url=jdbc:h2:mem | <offset>.url
			firn.postgres.install=true                   | needs PostgreSQL, and the database is H2
			""")
	void mistakeIsReportedAtStartUp(String property, String cause) {
		assertThat(Applications.report(withDatabase(property))).contains(cause);
	}

	private static ApplicationContextRunner withDatabase(String... properties) {
		return Applications.withDatabase(properties).withConfiguration(SCHEMES);
	}

	private static long next(ApplicationContext context, String name) {
		return context.getBean(BlockCounters.class).next(name);
	}

	private static boolean hasBlockTable(ApplicationContext context) {
		return !new JdbcTemplate(context.getBean(DataSource.class))
			.queryForList("SELECT 1 FROM information_schema.tables WHERE table_name = 'FIRN_BLOCK'")
			.isEmpty();
	}

	private static HealthReport health(ApplicationContext context) {
		HealthReport report = new HealthReport();
		context.getBean("firnBlockHealth", HealthPart.class).addTo(report);
		return report;
	}

}
