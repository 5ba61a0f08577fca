package dev.firn.id.autoconfigure.node;

import java.util.List;
import java.util.Optional;

import dev.firn.id.autoconfigure.Zones;
import dev.firn.id.autoconfigure.database.FirnDatabase;
import dev.firn.id.autoconfigure.lifecycle.GeneratorLifecycle;
import dev.firn.id.autoconfigure.lifecycle.ShutdownLog;
import dev.firn.id.autoconfigure.properties.BeanNames;
import dev.firn.id.autoconfigure.properties.GeneratorKeys;
import dev.firn.id.ledger.Ledger;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.DependsOn;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotatedTypeMetadata;

/**
 * Puts the named generators on the node source, also where the application's own
 * generator replaces the unnamed one.
 */
@Configuration(proxyBeanMethods = false)
@Conditional(NamedGeneratorConfiguration.OnAnyName.class)
public final class NamedGeneratorConfiguration {

	// Each named generator depends on this bean, and so on all that it does.
	@Bean(BeanNames.NODE_SOURCE)
	@DependsOn({ BeanNames.MIGRATION_WAIT, BeanNames.SHUTDOWN_LOG })
	GeneratorStarter firnNodeSource(NodeProperties node, Zones zones, FirnDatabase database, Environment environment,
			Optional<Ledger> ledger, ConfigurableListableBeanFactory beans) {
		return new NodeSource(node, zones, database, environment, ledger, beans);
	}

	@Bean
	GeneratorLifecycle firnNamedGeneratorsLifecycle(NamedGenerators named, Optional<Ledger> ledger,
			List<SpareLedger> spares, ConfigurableApplicationContext context, ShutdownLog log) {
		boolean onSpare = named.all()
			.stream()
			.anyMatch((it) -> spares.stream().map(SpareLedger::source).anyMatch(it.source()::equals));
		return new GeneratorLifecycle(named.all().stream().map(NamedGenerator::generator).toList(),
				ledger.isPresent() || onSpare, context, log);
	}

	static final class OnAnyName implements Condition {

		@Override
		public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
			return !GeneratorKeys.in(context.getEnvironment()).isEmpty();
		}

	}

}
