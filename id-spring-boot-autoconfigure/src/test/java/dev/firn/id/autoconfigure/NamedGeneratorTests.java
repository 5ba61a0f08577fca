package dev.firn.id.autoconfigure;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import javax.sql.DataSource;

import dev.firn.id.GeneratorStatus.NodeState;
import dev.firn.id.IdLayout;
import dev.firn.id.IdUnavailableException;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.LifecycleTests.OnStop;
import dev.firn.id.autoconfigure.crac.Core;
import dev.firn.id.autoconfigure.node.NamedGenerator;
import dev.firn.id.autoconfigure.node.NamedGenerators;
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
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.annotation.BeanFactoryAnnotationUtils;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.flyway.FlywayAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.support.DefaultLifecycleProcessor;
import org.springframework.core.env.MapPropertySource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.test.util.ReflectionTestUtils;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** A named generator is a bean on the application's node source, and lives as it does. */
@ExtendWith(OutputCaptureExtension.class)
class NamedGeneratorTests {

	private static final String WEB = "firn.generators.web.layout.preset=javascript";

	private final String url = Applications.newDatabase();

	private final ApplicationContextRunner node = Applications.withDatabase("spring.datasource.url=" + this.url, WEB);

	static SnowflakeGenerator named(ApplicationContext context, String name) {
		return BeanFactoryAnnotationUtils.qualifiedBeanOfType(context.getAutowireCapableBeanFactory(),
				SnowflakeGenerator.class, name);
	}

	@Test
	void qualifierPicksItAndAllElseGetsTheUnnamedOne(CapturedOutput output) {
		this.node.withBean("web", String.class, () -> "a bean of the same name").withBean(User.class).run((context) -> {
			User user = context.getBean(User.class);
			assertThat(user.named().layout()).isEqualTo(IdLayout.JAVASCRIPT);
			assertThat(user.named().nextId()).isLessThan(1L << 53);
			assertThat(user.unnamed()).isSameAs(context.getBean(SnowflakeGenerator.class));
			assertThat(user.unnamed().layout()).isEqualTo(IdLayout.DEFAULT).isEqualTo(context.getBean(IdLayout.class));
			assertThat(records("web")).extracting(NodeRecord::number).containsExactly(user.named().status().number());
			assertThat(records("default")).hasSize(1);
		});
		assertThat(output).containsPattern("Generator 'web': .*source jdbc, namespace web.* 41/5/7 .*"
				+ "Ids of different namespaces can be equal");
	}

	@ParameterizedTest
	@CsvSource({ "node.number=7, static, 7", "node.source=ordinal, ordinal, 3", "node.source=file, file, 20",
			"node.source=address, address, 1" })
	void eachLocalSourceServesEveryGenerator(String setting, String source, int number, @TempDir Path directory) {
		Applications
			.firn(WEB, "firn." + setting, "firn.node.directory=" + directory, "HOSTNAME=orders-3",
					"KUBERNETES_SERVICE_HOST=", "firn.node.network=127.0.0.0/28", "firn.node.zone=here",
					"firn.node.zones.here=" + (source.equals("file") ? "20" : "0-9"))
			.run((context) -> {
				assertThat(context.getBean(NamedGenerators.class).all()).extracting(NamedGenerator::source)
					.containsExactly(source);
				assertThat(IdLayout.JAVASCRIPT.decode(named(context, "web").nextId()).node()).isEqualTo(number)
					.isEqualTo(Applications.number(context));
				assertThat(new FileLedger(directory).records(new Namespace("web"))).extracting(NodeRecord::number)
					.containsExactly(number);
			});
	}

	@Test
	void plugInLedgerGetsEachReleaseBeforeItsClientStops() {
		MemoryLedger ledger = new MemoryLedger();
		List<NodeRecord> atStop = new ArrayList<>();
		Applications.firn(WEB, "firn.node.source=memory")
			.withBean(Store.class, ledger)
			.withUserConfiguration(PlugIn.class)
			.withBean(OnStop.class, () -> new OnStop(0, () -> atStop.addAll(ledger.records(new Namespace("web")))))
			.run((context) -> assertThat(context.getBean(NamedGenerators.class).all())
				.extracting(NamedGenerator::source)
				.containsExactly("memory"));
		assertThat(atStop).singleElement().matches(NodeRecord::released);
	}

	@Test
	void ownGeneratorReplacesOnlyTheUnnamedOne(CapturedOutput output) {
		this.node.withPropertyValues("firn.node.number=9")
			.withBean("mine", SnowflakeGenerator.class, NamedGeneratorTests::own)
			.withBean(User.class)
			.run((context) -> {
				assertThat(context.getBean(User.class).unnamed()).isSameAs(context.getBean("mine"));
				assertThat(records("web")).extracting(NodeRecord::number).containsExactly(9);
				assertThat(records("default")).isEmpty();
			});
		assertThat(output).doesNotContain("no effect");
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void claimComesAfterMigrationsAndAtStartUp(boolean lazy) {
		this.node.withPropertyValues("spring.flyway.enabled=true", "spring.flyway.locations=classpath:migrations")
			.withConfiguration(AutoConfigurations.of(FlywayAutoConfiguration.class))
			.withBean("mine", SnowflakeGenerator.class, NamedGeneratorTests::own)
			.withBean(User.class)
			.withInitializer((context) -> {
				if (lazy) {
					context.addBeanFactoryPostProcessor(new LazyInitializationBeanFactoryPostProcessor());
				}
			})
			.run((context) -> {
				assertThat(new JdbcTemplate(context.getBean(DataSource.class))
					.queryForList("select table_name from seen", String.class)).contains("ORDERS")
					.doesNotContain("FIRN_NODE");
				assertThat(records("web")).hasSize(1);
			});
	}

	@Test
	void stopReleasesAndStartClaimsAgainAndDestroyMethodsStillGetIds() {
		List<Long> ids = new ArrayList<>();
		this.node.withBean(LastCaller.class, ids).run((context) -> {
			SnowflakeGenerator web = named(context, "web");
			ids.add(web.nextId());
			context.stop();
			assertThat(records("web")).singleElement().matches(NodeRecord::released);
			assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(web::nextId);
			context.start();
			assertThat(records("web")).filteredOn((record) -> !record.released()).hasSize(1);
		});
		assertThat(ids).hasSize(2).doesNotHaveDuplicates().isSorted();
		assertThat(records("web")).allMatch(NodeRecord::released);
	}

	@Test
	void checkpointOnRefreshHoldsNoNumber() {
		List<NodeState> atCheckpoint = new ArrayList<>();
		this.node.withPropertyValues("spring.datasource.hikari.allow-pool-suspension=true")
			.withInitializer((context) -> {
				Core.reset(() -> atCheckpoint.add(named(context, "web").status().node()));
				ReflectionTestUtils.setField(DefaultLifecycleProcessor.class, "checkpointOnRefresh", true);
			})
			.run((context) -> assertThat(named(context, "web").nextId()).isPositive());
		assertThat(atCheckpoint).containsExactly(NodeState.CLOSED);
	}

	@Test
	void refusalOfOneReleasesTheOthers() {
		assertThat(Applications.report(this.node.withPropertyValues("firn.generators.zulu.layout.epoch=2999-01-01")))
			.contains("Generator 'zulu'");
		assertThat(records("web")).singleElement().matches(NodeRecord::released);
	}

	@Test
	void changedLayoutIsRefusedWithItsOwnKeys() {
		this.node.run((context) -> assertThat(context).hasNotFailed());
		assertThat(Applications.report(this.node.withPropertyValues("firn.generators.web.layout.node-bits=6")))
			.contains("firn.generators.web.layout differs", "set firn.generators.web.namespace to",
					"firn.generators.web.minimum-id")
			.doesNotContain("firn.namespace", "firn.layout");
	}

	@Test
	void sliceHasItInMemoryWhateverTheNodeSource() {
		new ApplicationContextRunner().withConfiguration(AutoConfigurations.of(FirnSliceAutoConfiguration.class))
			.withPropertyValues(WEB, "firn.layout.epoch=2020-01-01", "firn.node.source=redis", "firn.node.number=999")
			.withBean(User.class)
			.run((context) -> {
				User user = context.getBean(User.class);
				assertThat(user.named().layout())
					.isEqualTo(IdLayout.of(Instant.parse("2020-01-01T00:00:00Z"), 41, 5, 7));
				assertThat(user.named().nextId()).isLessThan(user.unnamed().nextId());
			});
	}

	@Test
	void nameThatComesAfterTheBeansWereDefinedIsRefused() {
		assertThat(Applications.report(this.node
			.withInitializer((context) -> context.addBeanFactoryPostProcessor((beans) -> context.getEnvironment()
				.getPropertySources()
				.addFirst(new MapPropertySource("late", Map.of("firn.generators.late.namespace", "x")))))))
			.contains("names [late, web], but named [web]", "ahead-of-time");
	}

	private static SnowflakeGenerator own() {
		return SnowflakeGenerator.builder().ledger(new MemoryLedger()).start();
	}

	private List<NodeRecord> records(String namespace) {
		return new JdbcLedger(Applications.dataSource(this.url)).records(new Namespace(namespace));
	}

	record User(@Qualifier("web") SnowflakeGenerator named, SnowflakeGenerator unnamed) {
	}

	record LastCaller(List<Long> ids, @Qualifier("web") SnowflakeGenerator generator) implements DisposableBean {

		@Override
		public void destroy() {
			this.ids.add(this.generator.nextId());
		}

	}

	record Store(Ledger ledger) {
	}

	static class PlugIn {

		@Bean
		@LedgerSource("memory")
		Ledger memory(Store store) {
			return store.ledger();
		}

	}

}
