package dev.firn.id.autoconfigure;

import java.util.UUID;

import javax.sql.DataSource;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.properties.FirnFailureAnalyzer;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

import static org.assertj.core.api.Assertions.assertThat;

/** Small applications, and what their users see when they fail to start. */
final class Applications {

	private Applications() {
	}

	static ApplicationContextRunner firn(String... properties) {
		return new ApplicationContextRunner().withConfiguration(AutoConfigurations.of(FirnAutoConfiguration.class))
			// Each has a machine to itself, as far as the record of a fixed number goes.
			.withPropertyValues("firn.clock.startup-wait=0", "XDG_STATE_HOME=target/state/" + UUID.randomUUID())
			.withPropertyValues(properties);
	}

	/** An application with a pooled database of its own. */
	static ApplicationContextRunner withDatabase(String... properties) {
		return firn("spring.datasource.url=" + newDatabase(), "spring.datasource.username=sa")
			.withPropertyValues(properties)
			.withConfiguration(AutoConfigurations.of(DataSourceAutoConfiguration.class));
	}

	static String newDatabase() {
		return "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1";
	}

	static DataSource dataSource(String url) {
		return new DriverManagerDataSource(url, "sa", "");
	}

	static int number(ApplicationContext context) {
		return context.getBean(IdLayout.class).decode(context.getBean(SnowflakeGenerator.class).nextId()).node();
	}

	/** Returns the description and the action of the report with which start-up fails. */
	static String report(ApplicationContextRunner runner) {
		StringBuilder report = new StringBuilder();
		Environment[] environment = new Environment[1];
		runner.withInitializer((context) -> {
			ConfigurationPropertySources.attach(context.getEnvironment());
			environment[0] = context.getEnvironment();
		}).run((context) -> {
			assertThat(context).hasFailed();
			FailureAnalysis analysis = new FirnFailureAnalyzer(environment[0]).analyze(context.getStartupFailure());
			assertThat(analysis).as("the report for %s", context.getStartupFailure()).isNotNull();
			report.append(analysis.getDescription()).append("\nAction: ").append(analysis.getAction());
		});
		return report.toString();
	}

}
