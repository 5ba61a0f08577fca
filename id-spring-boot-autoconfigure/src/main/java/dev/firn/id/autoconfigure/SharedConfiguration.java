package dev.firn.id.autoconfigure;

import javax.sql.DataSource;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.actuator.IncidentEvents;
import dev.firn.id.autoconfigure.actuator.IncidentSources;
import dev.firn.id.autoconfigure.database.FirnDatabase;
import dev.firn.id.autoconfigure.database.JdbcProperties;
import dev.firn.id.autoconfigure.database.OtherStores;
import dev.firn.id.autoconfigure.lifecycle.LifecycleConfiguration;
import dev.firn.id.autoconfigure.node.NamedGeneratorRegistrar;
import dev.firn.id.autoconfigure.node.NamedGenerators;
import dev.firn.id.autoconfigure.properties.BeanNames;
import dev.firn.id.autoconfigure.properties.FirnProperties;
import dev.firn.id.autoconfigure.properties.LayoutProperties;
import dev.firn.id.autoconfigure.properties.Spelling;

import org.springframework.beans.factory.BeanCreationException;
import org.springframework.beans.factory.BeanCurrentlyInCreationException;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.LazyInitializationExcludeFilter;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.ConfigurationPropertiesBindHandlerAdvisor;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Role;
import org.springframework.core.env.Environment;

/** The beans that an application and its test slices have in common. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties({ FirnProperties.class, LayoutProperties.class, JdbcProperties.class })
@Import({ LifecycleConfiguration.class, NamedGeneratorRegistrar.class })
final class SharedConfiguration {

	@Bean
	@Role(BeanDefinition.ROLE_INFRASTRUCTURE)
	static ConfigurationPropertiesBindHandlerAdvisor firnSpelling() {
		return Spelling::new;
	}

	/**
	 * A lazy claim would run inside a caller's transaction, and deadlock a pool of one.
	 */
	@Bean
	static LazyInitializationExcludeFilter firnEagerGenerator() {
		return LazyInitializationExcludeFilter.forBeanTypes(SnowflakeGenerator.class);
	}

	/**
	 * Ids must be decoded as they were made, so the layout of the application's own
	 * generator wins over the properties.
	 */
	@Bean
	@ConditionalOnMissingBean
	IdLayout firnLayout(LayoutProperties properties, ObjectProvider<SnowflakeGenerator> generators, BeanFactory beans) {
		try {
			SnowflakeGenerator own = beans.containsBean(BeanNames.GENERATOR) ? null : generators.getIfUnique();
			return (own != null) ? own.layout() : properties.toLayout();
		}
		catch (BeanCreationException ex) {
			if (!ex.contains(BeanCurrentlyInCreationException.class)) {
				throw ex;
			}
			// That generator is built from this very bean.
			return properties.toLayout();
		}
	}

	@Bean
	static BeanFactoryPostProcessor firnNamedGeneratorCheck(Environment environment) {
		return (beanFactory) -> NamedGeneratorRegistrar.requireBeanForEach(environment, beanFactory);
	}

	@Bean(BeanNames.NAMED_GENERATORS)
	NamedGenerators firnNamedGenerators(FirnProperties properties, Environment environment, BeanFactory beans) {
		return new NamedGenerators(properties, environment, beans);
	}

	@Bean
	IncidentSources firnIncidentSources(ConfigurableListableBeanFactory beans) {
		return new IncidentSources(beans);
	}

	@Bean
	IncidentEvents firnIncidentEvents(IncidentSources sources, ApplicationContext context) {
		return new IncidentEvents(sources, context);
	}

	@Bean
	OtherStores firnOtherStores() {
		return new OtherStores();
	}

	@Bean(FirnDatabase.BEAN_NAME)
	FirnDatabase firnDatabase(@FirnDataSource ObjectProvider<DataSource> marked, ObjectProvider<DataSource> any,
			JdbcProperties properties, ConfigurableListableBeanFactory beanFactory) {
		return new FirnDatabase(marked, any, properties, beanFactory);
	}

}
