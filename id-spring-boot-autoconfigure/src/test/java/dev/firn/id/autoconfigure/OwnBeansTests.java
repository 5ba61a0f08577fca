package dev.firn.id.autoconfigure;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

import dev.firn.id.CounterStart;
import dev.firn.id.IdLayout;
import dev.firn.id.ManualClock;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.internal.health.NodeHealth;
import dev.firn.id.block.Block;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.block.BlockStore;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.MemoryLedger;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.SystemEnvironmentPropertySource;

import static org.assertj.core.api.Assertions.assertThat;

/** Settings that the application's own beans, or other settings, leave without effect. */
@ExtendWith(OutputCaptureExtension.class)
class OwnBeansTests {

	private static final BlockStore STORE = (name, count, start) -> new Block(start, 1, count);

	private static final long FIRST_ID = IdLayout.DEFAULT.compose(2000, 7, 0);

	private final MemoryLedger ledger = new MemoryLedger();

	@Test
	void ownGeneratorHasEachIgnoredSettingNamedInTheLogAndInHealth(CapturedOutput output) {
		ApplicationContextRunner runner = withOwnGenerator("firn.layout.preset=twitter", "firn.namespace=orders",
				"firn.node.number=3", "firn.node.zone=", "firn.node.zones.a=0-9", "firn.block.size=5")
			.withInitializer((context) -> context.getEnvironment()
				.getPropertySources()
				.addFirst(new SystemEnvironmentPropertySource("test-systemEnvironment",
						Map.of("FIRN_CLOCK_MAX_STEP", "2s"))));
		String warning = "firn.clock.max-step, firn.clock.startup-wait, firn.layout.preset, firn.namespace, "
				+ "firn.node.number have no effect: the application's own SnowflakeGenerator";
		assertThat(idle(runner)).singleElement().asString().startsWith(warning);
		assertThat(output).containsOnlyOnce(warning);
	}

	@Test
	void layoutSettingsThatTheOwnGeneratorFollowsAreNotNamed() {
		assertThat(idle(withOwnGenerator("firn.layout.node-bits=10")).toString()).contains("startup-wait")
			.doesNotContain("firn.layout");
	}

	@Test
	void minimumIdRefusesAnOwnGeneratorBeforeAnyBeanUsesItAndFreesItsNumber() {
		AtomicBoolean used = new AtomicBoolean();
		assertThat(Applications.report(withOwnGenerator("firn.minimum-id=" + IdLayout.DEFAULT.compose(2000, 0, 0))
			.withBean(AtomicBoolean.class, () -> used)
			.withUserConfiguration(EarlyUser.class))).contains("firn.minimum-id", "'ids'", "defaultCandidate = false");
		assertThat(used).isFalse();
		assertThat(this.ledger.records(new Namespace("default"))).singleElement().matches(NodeRecord::released);
	}

	@Test
	void minimumIdThatIsMetCostsNoId() {
		withOwnGenerator("firn.minimum-id=" + (IdLayout.DEFAULT.compose(2000, 0, 0) - 1))
			.run((context) -> assertThat(context.getBean(SnowflakeGenerator.class).nextId()).isEqualTo(FIRST_ID));
	}

	@Test
	void minimumIdHoldsOnlyThePrimaryOfSeveralOrElseAll() {
		ApplicationContextRunner runner = withOwnGenerator("firn.minimum-id=" + FIRST_ID);
		runner.withBean("main", SnowflakeGenerator.class, OwnBeansTests::onTheRealClock, (it) -> it.setPrimary(true))
			.run((context) -> assertThat(context.getBean(SnowflakeGenerator.class).nextId()).isGreaterThan(FIRST_ID));
		assertThat(
				Applications.report(runner.withBean("main", SnowflakeGenerator.class, OwnBeansTests::onTheRealClock)))
			.contains("firn.minimum-id", "'ids'");
	}

	@Test
	void generatorThatIsNoDefaultCandidateLeavesFirnsInPlace() {
		ApplicationContextRunner runner = application("firn.minimum-id=" + FIRST_ID, "firn.layout.preset=twitter")
			.withUserConfiguration(Aside.class);
		assertThat(idle(runner)).isEmpty();
		runner.run((context) -> assertThat(context.getBean(SnowflakeGenerator.class).layout())
			.isEqualTo(IdLayout.TWITTER));
	}

	@Test
	void ownLayoutVoidsTheLayoutSettingsEvenIfTheyMakeNoLayout() {
		assertThat(idle(application("firn.layout.node-bits=31").withBean(IdLayout.class, () -> IdLayout.TWITTER)))
			.containsExactly(
					"firn.layout.node-bits has no effect: the application's own IdLayout bean decides the layout.");
	}

	@Test
	void ownLedgerVoidsTheSourceAndTheDirectory(@TempDir Path directory) {
		assertThat(idle(application("firn.node.source=file", "firn.node.directory=" + directory,
				"firn.jdbc.table-prefix=counters_")
			.withBean(Ledger.class, () -> this.ledger)))
			.map((warning) -> warning.split(" has no effect.* Ledger bean", 2)[0])
			.containsExactly("firn.node.directory", "firn.node.source");
	}

	@Test
	void ownBlockStoreVoidsTheTicketServersAndShowsNoPassword(CapturedOutput output) {
		assertThat(idle(application("firn.block.size=5", "firn.block.tickets.servers.0.password=hunter2",
				"firn.jdbc.table-prefix=ledger_")
			.withBean(BlockStore.class, () -> STORE))).singleElement()
			.asString()
			.startsWith("firn.block.tickets.servers has no effect: the application's own BlockStore");
		assertThat(output).doesNotContain("hunter2");
	}

	@Test
	void ownBlockCountersVoidTheirSettingsAndWithAnotherLedgerTheTables() {
		assertThat(idle(application("firn.block.size=5", "firn.block.counters.orders.start=700",
				"firn.node.source=static", "firn.node.number=1", "firn.jdbc.table-prefix=ids_")
			.withBean(BlockCounters.class, () -> new BlockCounters(STORE)))).map((it) -> it.split(" no effect", 2)[0])
			.containsExactly("firn.block.counters, firn.block.size have", "firn.jdbc.table-prefix has");
	}

	@ParameterizedTest
	@CsvSource({ "firn.node.directory, unused", "firn.node.network, 10.0.4.0/22", "firn.clock.startup-wait, 5s",
			"firn.zookeeper.connect-string, zk1:2181", "firn.kubernetes.namespace, shop", "firn.postgres.number, 7" })
	void settingThatTheSourceDoesNotReadIsNamed(String key, String value) {
		assertThat(idle(application("firn.node.source=jdbc", key + "=" + value))).singleElement()
			.asString()
			.startsWith(key + " has no effect");
	}

	@Test
	void settingsThatAllTakeEffectBringNoWarning(@TempDir Path directory) {
		assertThat(idle(application("firn.node.source=address", "firn.node.network=127.0.0.0/31",
				"firn.node.directory=" + directory, "firn.clock.startup-wait=1ms", "firn.layout.preset=twitter",
				"firn.jdbc.table-prefix=ids_", "firn.block.counters.orders.start=7")))
			.isEmpty();
	}

	private static ApplicationContextRunner application(String... properties) {
		return Applications.withDatabase(properties)
			.withConfiguration(
					AutoConfigurations.of(SchemesAutoConfiguration.class, FirnActuatorAutoConfiguration.class));
	}

	private ApplicationContextRunner withOwnGenerator(String... properties) {
		return application(properties).withBean("ids", SnowflakeGenerator.class, () -> nearTheEpoch(this.ledger));
	}

	private static SnowflakeGenerator nearTheEpoch(Ledger ledger) {
		return SnowflakeGenerator.builder()
			.ledger(ledger)
			.number(7)
			.counterStart(CounterStart.ZERO)
			.startupWait(Duration.ZERO)
			.clock(new ManualClock(IdLayout.DEFAULT.epoch().plusSeconds(2)))
			.start();
	}

	private static SnowflakeGenerator onTheRealClock() {
		return SnowflakeGenerator.builder().number(1).startupWait(Duration.ZERO).start();
	}

	private static List<String> idle(ApplicationContextRunner runner) {
		List<String> idle = new ArrayList<>();
		runner
			.run((context) -> ((List<?>) context.getBean(NodeHealth.class).report().details().get("warnings")).stream()
				.map(String::valueOf)
				.filter((warning) -> warning.contains("no effect"))
				.forEach(idle::add));
		return idle;
	}

	record EarlyUser(SnowflakeGenerator generator, AtomicBoolean used) {

		EarlyUser {
			used.set(generator.nextId() > 0);
		}

	}

	@Configuration(proxyBeanMethods = false)
	static class Aside {

		@Bean(defaultCandidate = false)
		SnowflakeGenerator traceIds() {
			return nearTheEpoch(new MemoryLedger());
		}

	}

}
