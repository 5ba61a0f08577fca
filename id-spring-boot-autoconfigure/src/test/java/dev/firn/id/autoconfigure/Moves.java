package dev.firn.id.autoconfigure;

import javax.sql.DataSource;

import dev.firn.id.autoconfigure.node.NodePlan;
import dev.firn.id.block.BlockCounters;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Ways in which an application comes to have a second database. */
final class Moves {

	private Moves() {
	}

	static ApplicationContextRunner on(String url, String... properties) {
		return Applications.withDatabase("spring.datasource.url=" + url, "firn.block.timeout=1m")
			.withPropertyValues(properties)
			.withConfiguration(AutoConfigurations.of(SchemesAutoConfiguration.class));
	}

	static ApplicationContextRunner withFirnDataSource(ApplicationContextRunner application, String url) {
		return application.withUserConfiguration(Marked.class).withPropertyValues("ids.url=" + url);
	}

	static ApplicationContextRunner withAnotherDataSource(ApplicationContextRunner application, String url) {
		return application.withUserConfiguration(Unmarked.class).withPropertyValues("other.url=" + url);
	}

	static String source(ApplicationContext context) {
		return context.getBean(NodePlan.class).source();
	}

	static long next(ApplicationContext context) {
		return context.getBean(BlockCounters.class).next("orders");
	}

	private static DataSource dataSource(Environment environment, String key) {
		return new DriverManagerDataSource(environment.getRequiredProperty(key),
				environment.getProperty("spring.datasource.username", "sa"), "");
	}

	@Configuration(proxyBeanMethods = false)
	static class Marked {

		@Bean(defaultCandidate = false)
		@FirnDataSource
		DataSource ids(Environment environment) {
			return dataSource(environment, "ids.url");
		}

	}

	@Configuration(proxyBeanMethods = false)
	static class Unmarked {

		@Bean(defaultCandidate = false)
		DataSource other(Environment environment) {
			return dataSource(environment, "other.url");
		}

	}

}
