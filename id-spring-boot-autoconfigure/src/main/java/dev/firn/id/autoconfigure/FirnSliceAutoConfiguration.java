package dev.firn.id.autoconfigure;

import java.util.List;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.node.GeneratorStarter;
import dev.firn.id.autoconfigure.node.GeneratorStarter.Started;
import dev.firn.id.autoconfigure.node.NodePlan;
import dev.firn.id.autoconfigure.properties.BeanNames;
import dev.firn.id.autoconfigure.properties.FirnProperties;
import dev.firn.id.autoconfigure.properties.KnownKeys;
import dev.firn.id.autoconfigure.properties.OnFirnEnabled;
import dev.firn.id.autoconfigure.properties.Spelling;
import dev.firn.id.ledger.MemoryLedger;

import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.core.env.Environment;

/**
 * Gives a test slice generators with the application's layouts on in-memory ledgers. It
 * ignores {@code firn.node.*}, so production settings neither break nor slow a test.
 */
@AutoConfiguration(after = FirnAutoConfiguration.class)
@Conditional(OnFirnEnabled.class)
@ConditionalOnMissingBean(FirnAutoConfiguration.class)
@Import(SharedConfiguration.class)
@ImportRuntimeHints(FirnRuntimeHints.class)
public final class FirnSliceAutoConfiguration {

	FirnSliceAutoConfiguration() {
	}

	@Bean
	static BeanFactoryPostProcessor firnKeyCheck(Environment environment) {
		ConfigurationPropertyName node = Spelling.FIRN.append("node");
		return (beanFactory) -> new KnownKeys(beanFactory, environment).check((name) -> !node.isAncestorOf(name));
	}

	@Bean
	Zones firnZones() {
		return new Zones(List.of());
	}

	@Bean(BeanNames.GENERATOR)
	@ConditionalOnMissingBean
	SnowflakeGenerator firnGenerator(FirnProperties properties, IdLayout layout) {
		return inMemory(properties, layout);
	}

	@Bean(BeanNames.NODE_SOURCE)
	GeneratorStarter firnNodeSource() {
		return (keys, properties, layout) -> new Started(inMemory(properties, layout), NodePlan.CUSTOM);
	}

	private static SnowflakeGenerator inMemory(FirnProperties properties, IdLayout layout) {
		return properties.builder(layout).ledger(new MemoryLedger()).unlimitedRunway().start();
	}

}
