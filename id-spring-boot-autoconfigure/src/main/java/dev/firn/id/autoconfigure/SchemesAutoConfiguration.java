package dev.firn.id.autoconfigure;

import java.time.InstantSource;

import dev.firn.id.IdLayout;
import dev.firn.id.autoconfigure.actuator.CounterHealth;
import dev.firn.id.autoconfigure.actuator.HealthPart;
import dev.firn.id.autoconfigure.counter.BlockConfiguration;
import dev.firn.id.autoconfigure.database.FirnDatabase;
import dev.firn.id.autoconfigure.database.JdbcProperties;
import dev.firn.id.autoconfigure.database.KnownDatabase;
import dev.firn.id.autoconfigure.database.LayoutFunctionsSetUp;
import dev.firn.id.autoconfigure.lifecycle.UuidLifecycle;
import dev.firn.id.autoconfigure.postgres.FunctionConfiguration;
import dev.firn.id.autoconfigure.properties.UnderTest;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.block.BlockStore;
import dev.firn.id.token.LinkTokens;
import dev.firn.id.uuid.UuidV7Generator;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/**
 * The beans of the schemes beside the generator's. None touches a database until it is
 * used or configured.
 */
@AutoConfiguration(after = { FirnAutoConfiguration.class, FirnSliceAutoConfiguration.class })
@ConditionalOnBean(FirnDatabase.class)
@Import({ BlockConfiguration.class, FunctionConfiguration.class })
public final class SchemesAutoConfiguration {

	SchemesAutoConfiguration() {
	}

	@Bean
	SmartInitializingSingleton firnLayoutFunctions(JdbcProperties properties, FirnDatabase database,
			ObjectProvider<IdLayout> layout, ObjectProvider<FirnSliceAutoConfiguration> slice, Environment environment,
			ConfigurableListableBeanFactory beans) {
		return () -> {
			if (properties.functions() || properties.functionsScript() != null) {
				boolean standIn = slice.getIfAvailable() != null
						|| (UnderTest.is(environment) && database.dataSource() == null);
				new LayoutFunctionsSetUp(properties, database, KnownDatabase.in(beans), layout::getObject, standIn)
					.run();
			}
		};
	}

	@Bean
	UuidLifecycle firnUuidLifecycle() {
		return new UuidLifecycle(InstantSource.system());
	}

	@Bean
	@ConditionalOnMissingBean
	UuidV7Generator firnUuids(UuidLifecycle lifecycle) {
		return lifecycle.generator();
	}

	@Bean
	@ConditionalOnMissingBean
	LinkTokens firnLinkTokens() {
		return new LinkTokens();
	}

	@Bean
	HealthPart firnBlockHealth(ObjectProvider<BlockCounters> counters, ObjectProvider<BlockStore> stores) {
		return new CounterHealth(counters, stores);
	}

}
