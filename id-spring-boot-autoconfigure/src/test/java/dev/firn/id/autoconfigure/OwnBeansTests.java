package dev.firn.id.autoconfigure;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

import dev.firn.id.CounterStart;
import dev.firn.id.IdLayout;
import dev.firn.id.ManualClock;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.actuator.NodeHealth;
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

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

import static org.assertj.core.api.Assertions.assertThat;

/** Settings that the application's own beans, or other settings, leave without effect. */
@ExtendWith(OutputCaptureExtension.class)
class OwnBeansTests {

	private static final long FIRST_ID = IdLayout.DEFAULT.compose(2000, 7, 0);

	private final MemoryLedger ledger = new MemoryLedger();

	@ParameterizedTest
	@CsvSource({ "firn.node.number, 3", "firn.node.zone, a", "firn.node.directory, unused" })
	void ownGeneratorHasAnIgnoredSettingNamedInTheLogAndInHealth(String key, String value, CapturedOutput output) {
		String warning = key + " has no effect: the application's own SnowflakeGenerator";
		assertThat(idle(withOwnGenerator("firn.node.zone=", "firn.node.zones.a=0-9", key + "=" + value)))
			.singleElement()
			.asString()
			.startsWith(warning);
		assertThat(output).containsOnlyOnce(warning);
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
		application("firn.layout.node-bits=31").withBean(IdLayout.class, () -> IdLayout.TWITTER)
			.run((context) -> assertThat(context.getBean(SnowflakeGenerator.class).layout())
				.isEqualTo(IdLayout.TWITTER));
	}

	@Test
	void ownLedgerVoidsTheDirectory(@TempDir Path directory) {
		assertThat(idle(application("firn.node.source=file", "firn.node.directory=" + directory).withBean(Ledger.class,
				() -> new FileLedger(directory.resolve("other")))))
			.singleElement()
			.asString()
			.startsWith("firn.node.directory has no effect");
	}

	@Test
	void aDirectoryThatTheSourceDoesNotReadIsNamed() {
		assertThat(idle(application("firn.node.source=jdbc", "firn.node.directory=unused"))).singleElement()
			.asString()
			.startsWith("firn.node.directory has no effect: the node source is jdbc");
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
