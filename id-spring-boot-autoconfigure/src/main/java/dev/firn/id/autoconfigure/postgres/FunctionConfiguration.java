package dev.firn.id.autoconfigure.postgres;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.database.FirnDatabase;
import dev.firn.id.autoconfigure.node.NodePlan;
import dev.firn.id.autoconfigure.node.NodeProperties;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Installs {@code firn_next_id()}, but not in a test slice, which binds no node. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(PostgresProperties.class)
public final class FunctionConfiguration {

	/**
	 * Exists even if nothing is to be installed: AOT processing would fix a condition on
	 * the properties at build time.
	 */
	@Bean
	@ConditionalOnBean(NodeProperties.class)
	SmartInitializingSingleton firnIdFunction(PostgresProperties properties, FirnDatabase database,
			ObjectProvider<NodePlan> plan, ObjectProvider<SnowflakeGenerator> generator) {
		return new IdFunctionInstaller(properties, database, plan, generator)::run;
	}

}
