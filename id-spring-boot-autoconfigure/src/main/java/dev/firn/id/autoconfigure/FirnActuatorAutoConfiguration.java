package dev.firn.id.autoconfigure;

import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.actuator.Boot3HealthConfiguration;
import dev.firn.id.autoconfigure.actuator.Boot4HealthConfiguration;
import dev.firn.id.autoconfigure.actuator.CounterMeters;
import dev.firn.id.autoconfigure.actuator.FirnEndpoint;
import dev.firn.id.autoconfigure.actuator.FirnMeters;
import dev.firn.id.autoconfigure.actuator.HealthPart;
import dev.firn.id.autoconfigure.actuator.IncidentSources;
import dev.firn.id.autoconfigure.actuator.NodeHealth;
import dev.firn.id.autoconfigure.node.NamedGenerators;
import dev.firn.id.autoconfigure.node.NodePlan;
import dev.firn.id.autoconfigure.series.SeriesReport;
import dev.firn.id.autoconfigure.typed.PublicNumbers;
import dev.firn.id.block.BlockCounters;
import io.micrometer.core.instrument.binder.MeterBinder;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/**
 * The {@code firn} health component, endpoint and meters. It follows Boot's probes, so
 * that the readiness group exists by the time Firn joins it.
 */
@AutoConfiguration(after = FirnAutoConfiguration.class,
		afterName = { "org.springframework.boot.actuate.autoconfigure.availability.AvailabilityProbesAutoConfiguration",
				"org.springframework.boot.health.autoconfigure.actuate.endpoint.AvailabilityProbesAutoConfiguration" })
@ConditionalOnBean(FirnAutoConfiguration.class)
@ConditionalOnSingleCandidate(SnowflakeGenerator.class)
@Import({ Boot3HealthConfiguration.class, Boot4HealthConfiguration.class })
public final class FirnActuatorAutoConfiguration {

	FirnActuatorAutoConfiguration() {
	}

	@Bean
	NodeHealth firnNodeHealth(SnowflakeGenerator generator, Optional<NodePlan> plan, Zones zones, NamedGenerators named,
			ObjectProvider<HealthPart> parts) {
		return new NodeHealth(generator, plan.map(NodePlan::source).orElse(NodePlan.CUSTOM), zones, named.all(), parts);
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass({ Endpoint.class, ConditionalOnAvailableEndpoint.class })
	static final class EndpointConfiguration {

		@Bean
		@ConditionalOnAvailableEndpoint
		FirnEndpoint firnEndpoint(NodeHealth health, Optional<PublicNumbers> numbers, Optional<SeriesReport> report) {
			Supplier<Map<String, Object>> series = () -> report.map(SeriesReport::read).orElse(Map.of());
			return numbers.map((found) -> new FirnEndpoint(health, found, series))
				.orElseGet(() -> new FirnEndpoint(health, series));
		}

	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(MeterBinder.class)
	static final class MeterConfiguration {

		@Bean
		FirnMeters firnMeters(SnowflakeGenerator generator, NamedGenerators named, IncidentSources incidents,
				CounterMeters counters) {
			return new FirnMeters(generator, named.all(), incidents, counters);
		}

		@Bean
		CounterMeters firnCounterMeters(ObjectProvider<BlockCounters> counters) {
			return new CounterMeters(counters);
		}

	}

}
