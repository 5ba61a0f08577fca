package dev.firn.id.autoconfigure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

import javax.sql.DataSource;

import dev.firn.id.IdLayout;
import dev.firn.id.ManualClock;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.properties.FirnFailureAnalyzer;
import dev.firn.id.ledger.MemoryLedger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.aot.generate.ClassNameGenerator;
import org.springframework.aot.generate.DefaultGenerationContext;
import org.springframework.aot.generate.InMemoryGeneratedFiles;
import org.springframework.aot.hint.predicate.RuntimeHintsPredicates;
import org.springframework.boot.Banner;
import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.flyway.FlywayAutoConfiguration;
import org.springframework.boot.autoconfigure.liquibase.LiquibaseAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.aot.ApplicationContextAotGenerator;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.io.ClassPathResource;
import org.springframework.javapoet.ClassName;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;

@ExtendWith(OutputCaptureExtension.class)
class StartUpTests {

	private static final IdLayout OWN = IdLayout.of(Instant.parse("2020-01-01T00:00:00Z"), 42, 9, 12);

	@ParameterizedTest
	@CsvSource({ "firn.epoch=2025-01-01, Did you mean firn.layout.epoch?", "firn.clock.max-step=soon, such as 500ms",
			"firn.layout.node-bits=31, Use a value from 0 to 30.", "firn.node.source=file, outlives the process" })
	void mistakeEndsInBootsReportAndNotInAStackTrace(String property, String remedy, CapturedOutput output) {
		SpringApplicationBuilder application = new SpringApplicationBuilder(Plain.class).web(WebApplicationType.NONE)
			.bannerMode(Banner.Mode.OFF);
		assertThatRuntimeException().isThrownBy(() -> application.run("--" + property));
		assertThat(output.getOut())
			.containsSubsequence("APPLICATION FAILED TO START", property.split("=", 2)[0], "Origin: ", "Action:",
					remedy)
			.doesNotContain("\tat ");
	}

	@Test
	void otherFailuresAreLeftToOtherAnalyzers() {
		assertThat(new FirnFailureAnalyzer(new StandardEnvironment())
			.analyze(new IllegalStateException(new IllegalArgumentException("server.port: -2. Use another."))))
			.isNull();
	}

	@Test
	void unusableLedgerIsReported(@TempDir Path directory) throws IOException {
		Path file = Files.createFile(directory.resolve("not-a-directory"));
		assertThat(Applications.report(Applications.firn("firn.node.source=file", "firn.node.directory=" + file)))
			.contains(file.toString(), "Action: Make the ledger usable");
	}

	@Test
	void anotherLayoutIsRefusedAndANewNamespaceIsAWayOut() {
		ApplicationContextRunner node = Applications.withDatabase();
		AtomicLong largest = new AtomicLong();
		node.run((context) -> largest.set(context.getBean(SnowflakeGenerator.class).nextId()));
		ApplicationContextRunner changed = node.withPropertyValues("firn.layout.preset=twitter");
		assertThat(Applications.report(changed)).contains("epoch=2025-01-01T00:00:00Z",
				"epoch=2010-11-04T01:42:54.657Z");
		changed.withPropertyValues("firn.namespace=second", "firn.minimum-id=" + largest)
			.run((context) -> assertThat(context.getBean(SnowflakeGenerator.class).nextId())
				.isGreaterThan(largest.get()));
	}

	@ParameterizedTest
	@ValueSource(classes = { FlywayAutoConfiguration.class, LiquibaseAutoConfiguration.class })
	void firstMigrationRunsBeforeFirnMakesItsTables(Class<?> migrations) {
		Applications
			.withDatabase("spring.flyway.enabled=true", "spring.flyway.locations=classpath:migrations",
					"spring.liquibase.enabled=true", "spring.liquibase.analytics-enabled=false",
					"spring.liquibase.change-log=classpath:migrations/V1__orders.sql")
			.withConfiguration(AutoConfigurations.of(migrations))
			.run((context) -> {
				JdbcTemplate jdbc = new JdbcTemplate(context.getBean(DataSource.class));
				assertThat(jdbc.queryForList("select table_name from seen", String.class)).contains("ORDERS")
					.doesNotContain("FIRN_NODE");
				assertThat(jdbc.queryForList("select * from firn_node")).hasSize(1);
			});
	}

	@Test
	void lazyInitialisationStillClaimsAtStartUpSoThatAPoolOfOneWorks() {
		Applications.withDatabase("spring.datasource.hikari.maximum-pool-size=1")
			.withInitializer(
					(context) -> context.addBeanFactoryPostProcessor(new LazyInitializationBeanFactoryPostProcessor()))
			.run((context) -> {
				try (Connection onlyConnection = context.getBean(DataSource.class).getConnection()) {
					assertThat(new JdbcTemplate(new SingleConnectionDataSource(onlyConnection, true))
						.queryForList("select * from firn_node")).hasSize(1);
					assertThat(context.getBean(SnowflakeGenerator.class).nextId()).isPositive();
				}
			});
	}

	@Test
	void whenDisabledNothingIsDefinedOrChecked() {
		Applications.withDatabase("firn.enabled=false", "firn.layout.epoch=never", "firn.unknown=1")
			.withConfiguration(
					AutoConfigurations.of(FirnActuatorAutoConfiguration.class, FirnSliceAutoConfiguration.class))
			.run((context) -> assertThat(context.getBeanDefinitionNames()).noneMatch((name) -> name.contains("firn")));
	}

	@Test
	void applicationsOwnLayoutIsUsed() {
		Applications.firn("firn.node.number=1")
			.withBean(IdLayout.class, () -> OWN)
			.run((context) -> assertThat(context.getBean(SnowflakeGenerator.class).layout()).isEqualTo(OWN));
	}

	@Test
	void applicationsOwnGeneratorNeedsNoSourceAndSetsTheLayout() {
		ManualClock clock = new ManualClock(OWN.epoch().plusSeconds(2));
		Applications.firn()
			.withBean(SnowflakeGenerator.class,
					() -> SnowflakeGenerator.builder()
						.layout(OWN)
						.number(7)
						.startupWait(Duration.ZERO)
						.clock(clock)
						.start())
			.run((context) -> {
				assertThat(context.getBean(SnowflakeGenerator.class).nextId()).isEqualTo(OWN.compose(2000, 7, 0));
				assertThat(context.getBean(IdLayout.class)).isEqualTo(OWN);
			});
	}

	@ParameterizedTest
	@ValueSource(classes = { OwnGenerator.class, LayoutFirst.class })
	void applicationsOwnGeneratorCanBeBuiltFromTheLayoutBean(Class<?> first) {
		Applications.firn("firn.layout.preset=discord")
			.withUserConfiguration(first, OwnGenerator.class)
			.run((context) -> assertThat(context.getBean(SnowflakeGenerator.class).layout())
				.isEqualTo(IdLayout.DISCORD));
	}

	@Test
	void applicationsClockBeanIsNotAdopted() {
		Instant stopped = Instant.parse("2025-06-01T00:00:00Z");
		Applications.firn("firn.node.number=1")
			.withBean(Clock.class, () -> Clock.fixed(stopped, ZoneOffset.UTC))
			.run((context) -> assertThat(
					IdLayout.DEFAULT.decode(context.getBean(SnowflakeGenerator.class).nextId()).time())
				.isAfter(stopped));
	}

	@Test
	void startsWithoutJdbcActuatorOrMicrometer() {
		Applications.firn("firn.node.number=1")
			.withConfiguration(AutoConfigurations.of(FirnActuatorAutoConfiguration.class))
			.withClassLoader(new FilteredClassLoader("org.springframework.jdbc", "org.springframework.boot.actuate",
					"io.micrometer"))
			.run((context) -> {
				assertThat(Applications.number(context)).isEqualTo(1);
				assertThat(context).doesNotHaveBean("firnHealthIndicator").doesNotHaveBean("firnMeters");
			});
	}

	@Test
	void sliceKeepsTheLayoutIgnoresTheNodeSettingsAndLogsNothing(CapturedOutput output) {
		new ApplicationContextRunner().withConfiguration(AutoConfigurations.of(FirnSliceAutoConfiguration.class))
			.withUserConfiguration(Untouchable.class)
			.withPropertyValues("firn.layout.preset=twitter", "firn.node.source=redis", "firn.node.number=${NODE_ID}",
					"firn.node.zone=${ZONE}", "firn.node.typo=1", "firn.clock.startup-wait=1h")
			.run((context) -> assertThat(context.getBean(SnowflakeGenerator.class).nextId())
				.isGreaterThan(IdLayout.TWITTER.minIdAt(IdLayout.DEFAULT.epoch())));
		assertThat(output).doesNotContain("WARN", "dev.firn");
	}

	@Test
	void sliceConfigurationYieldsInAWholeApplication() {
		Applications.firn("firn.node.number=7")
			.withConfiguration(AutoConfigurations.of(FirnSliceAutoConfiguration.class))
			.run((context) -> assertThat(Applications.number(context)).isEqualTo(7));
	}

	@Test
	void aotProcessingOpensNoConnectionAndRegistersTheHints() {
		DefaultGenerationContext generation = new DefaultGenerationContext(
				new ClassNameGenerator(ClassName.get(Plain.class)), new InMemoryGeneratedFiles());
		try (AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext()) {
			context.register(Plain.class, Untouchable.class);
			new ApplicationContextAotGenerator().processAheadOfTime(context, generation);
			assertThat(context.getBeanDefinitionNames()).contains("firnGenerator");
			assertThat(context.getBeanFactory().getSingletonNames()).doesNotContain("firnGenerator", "dataSource");
		}
		for (String resource : List.of("dev/firn/id/jdbc/schema-h2.sql", "dev/firn/id/jdbc/schema-mysql.sql",
				"dev/firn/id/jdbc/schema-postgresql.sql")) {
			assertThat(new ClassPathResource(resource).exists()).as(resource).isTrue();
			assertThat(RuntimeHintsPredicates.resource().forResource(resource)).accepts(generation.getRuntimeHints());
		}
		assertThat(RuntimeHintsPredicates.reflection().onType(AbstractRoutingDataSource.class))
			.accepts(generation.getRuntimeHints());
	}

	@Configuration(proxyBeanMethods = false)
	@ImportAutoConfiguration({ FirnAutoConfiguration.class, FirnActuatorAutoConfiguration.class })
	static class Plain {

	}

	@Configuration(proxyBeanMethods = false)
	static class Untouchable {

		@Bean
		DataSource dataSource() {
			return new DriverManagerDataSource("jdbc:no-such-driver:");
		}

	}

	@Configuration(proxyBeanMethods = false)
	static class OwnGenerator {

		@Bean
		SnowflakeGenerator ids(IdLayout layout) {
			return SnowflakeGenerator.builder().layout(layout).ledger(new MemoryLedger()).start();
		}

	}

	record LayoutFirst(IdLayout layout) {
	}

}
