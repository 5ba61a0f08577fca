package dev.firn.id.autoconfigure;

import java.util.Map;

import dev.firn.id.IdUnavailableException;
import dev.firn.id.autoconfigure.actuator.FirnMeters;
import dev.firn.id.autoconfigure.actuator.NodeHealth;
import dev.firn.id.block.BlockCounters;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.jdbc.core.JdbcTemplate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** What operators see of counters. */
class CounterActuatorTests {

	private static final AutoConfigurations COUNTERS = AutoConfigurations.of(SchemesAutoConfiguration.class,
			FirnActuatorAutoConfiguration.class);

	@Test
	void eachCounterHasMetersFromItsFirstUse() {
		String url = Applications.newDatabase();
		Applications.withDatabase("spring.datasource.url=" + url, "firn.block.counters.invoices.size=1")
			.withConfiguration(COUNTERS)
			.run((context) -> {
				MeterRegistry meters = new SimpleMeterRegistry();
				context.getBean(FirnMeters.class).bindTo(meters);
				BlockCounters counters = context.getBean(BlockCounters.class);
				counters.next("orders");
				assertThat(meters.get("firn.block.remaining").tag("counter", "orders").gauge().value()).isIn(999.0,
						1_999.0);
				counters.next("invoices");
				counters.next("invoices");
				new JdbcTemplate(Applications.dataSource(url))
					.execute("UPDATE firn_block SET format_version = 2 WHERE counter_name = 'invoices'");
				assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(() -> counters.next("invoices"));
				assertThat(meters.get("firn.block.fetches").tag("counter", "invoices").functionTimer().count())
					.as("one at start-up, and two calls")
					.isEqualTo(3);
				assertThat(meters.get("firn.block.waits").tag("counter", "invoices").functionCounter().count())
					.isBetween(3.0, 4.0);
				assertThat(meters.get("firn.block.failures").tag("counter", "invoices").functionCounter().count())
					.isPositive();
			});
	}

	@Test
	void counterWithNoDatabaseFailsTheCallAndLeavesHealthAsItWas() {
		new ApplicationContextRunner().withConfiguration(AutoConfigurations.of(FirnAutoConfiguration.class))
			.withConfiguration(COUNTERS)
			.withPropertyValues("firn.node.number=1", "firn.clock.startup-wait=0")
			.run((context) -> {
				NodeHealth health = context.getBean(NodeHealth.class);
				Map<String, Object> before = health.report().details();
				assertThatExceptionOfType(IdUnavailableException.class)
					.isThrownBy(() -> context.getBean(BlockCounters.class).next("orders"))
					.withMessageContaining("there is no DataSource");
				assertThat(health.report().status()).isEqualTo("UP");
				assertThat(health.report().details()).isEqualTo(before);
			});
	}

}
