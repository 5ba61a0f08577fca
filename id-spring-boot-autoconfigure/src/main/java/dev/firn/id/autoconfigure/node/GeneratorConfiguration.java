package dev.firn.id.autoconfigure.node;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import dev.firn.id.GeneratorStatus;
import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.LedgerSource;
import dev.firn.id.autoconfigure.Zones;
import dev.firn.id.autoconfigure.database.FirnDatabase;
import dev.firn.id.autoconfigure.lifecycle.GeneratorLifecycle;
import dev.firn.id.autoconfigure.lifecycle.ShutdownLog;
import dev.firn.id.autoconfigure.properties.BeanNames;
import dev.firn.id.autoconfigure.properties.FirnProperties;
import dev.firn.id.autoconfigure.properties.UnderTest;
import dev.firn.id.internal.text.Setting;
import dev.firn.id.ledger.Ledger;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.DependsOn;
import org.springframework.core.env.Environment;

/** Plans the node and starts its generator, unless the application has its own. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnMissingBean(SnowflakeGenerator.class)
public final class GeneratorConfiguration {

	/** The logger's name, which users see and configure. */
	static final String LOG = "dev.firn.id.autoconfigure.FirnAutoConfiguration";

	private static final Log logger = LogFactory.getLog(LOG);

	@Bean
	NodePlan firnNodePlan(FirnProperties properties, NodeProperties node, IdLayout layout, Zones zones,
			FirnDatabase database, Environment environment, Optional<Ledger> ledger,
			ConfigurableListableBeanFactory beans) {
		return plan(properties, node, layout, zones, database, environment, ledger, beans);
	}

	static NodePlan plan(FirnProperties properties, NodeProperties node, IdLayout layout, Zones zones,
			FirnDatabase database, Environment environment, Optional<Ledger> ledger,
			ConfigurableListableBeanFactory beans) {
		return new NodePlanner(node, layout, zones, database, environment, beans).plan(properties, ledger.orElse(null),
				offers(beans).values().stream().findAny().orElse(null));
	}

	static SnowflakeGenerator start(NodePlan plan, Setting.Names names, NodeProperties node, FirnDatabase database,
			Environment environment, ConfigurableListableBeanFactory beans) {
		// A test on a local ledger has no other nodes to collide with, and its clients
		// may have no server.
		if (plan.isShared() || !UnderTest.is(environment)) {
			new LeftLedgers(plan, names, node, database, environment, beans).requireNoHolderInRange();
		}
		return plan.start(node, names, environment);
	}

	/** Returns the source's name for each ledger bean that a plug-in offers. */
	private static Map<String, String> offers(ListableBeanFactory beans) {
		Map<String, String> offers = new HashMap<>();
		for (String name : beans.getBeanNamesForType(Ledger.class, true, false)) {
			Optional.ofNullable(beans.findAnnotationOnBean(name, LedgerSource.class, false))
				.ifPresent((source) -> offers.put(name, source.value()));
		}
		return offers;
	}

	@Bean(BeanNames.GENERATOR)
	@DependsOn({ BeanNames.MIGRATION_WAIT, BeanNames.SHUTDOWN_LOG })
	SnowflakeGenerator firnGenerator(NodePlan plan, NodeProperties node, FirnDatabase database, Environment environment,
			ConfigurableListableBeanFactory beans) {
		SnowflakeGenerator generator = start(plan, Setting::toString, node, database, environment, beans);
		GeneratorStatus status = generator.status();
		logger.info(plan.describe(status.number()));
		status.warnings().forEach(logger::warn);
		return generator;
	}

	@Bean
	IgnoredSettings firnIgnoredSettings(NodePlan plan, NodeProperties node) {
		return IgnoredSettings.by(plan, node);
	}

	@Bean
	GeneratorLifecycle firnLifecycle(@Qualifier(BeanNames.GENERATOR) SnowflakeGenerator generator, NodePlan plan,
			ConfigurableApplicationContext context, ShutdownLog log) {
		return new GeneratorLifecycle(List.of(generator), plan.ledgerIsBean(), context, log);
	}

}
