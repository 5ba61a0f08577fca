package dev.firn.id.autoconfigure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.jdbc.LayoutFunctions;
import dev.firn.id.servers.PostgresServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import static org.assertj.core.api.Assertions.assertThat;

class LayoutFunctionsTests {

	private static final String COUNT = "SELECT COUNT(*) FROM pg_proc WHERE proname LIKE 'firn%'";

	@AutoClose
	private static PostgresServer server;

	private final String[] postgres = { "spring.datasource.url=" + server.url(),
			"spring.datasource.username=" + server.user(), "spring.datasource.hikari.maximum-pool-size=1" };

	@BeforeAll
	static void startServer() {
		PostgresServer.assumeInstalled();
		server = PostgresServer.start("fsync=off");
	}

	LayoutFunctionsTests() {
		server.emptyDatabase();
	}

	@Test
	void thePropertyInstallsThemForTheApplicationsLayoutAndRefusesAnother() {
		application("firn.jdbc.functions= Yes ", "firn.layout.preset=discord").withPropertyValues(this.postgres)
			.run((context) -> {
				long id = context.getBean(SnowflakeGenerator.class).nextId();
				assertThat(server.psql("postgres", "SELECT (extract(epoch FROM firn_time(" + id + ")) * 1000)::bigint"))
					.isEqualToIgnoringWhitespace(Long.toString(IdLayout.DISCORD.decode(id).time().toEpochMilli()));
			});
		assertThat(Applications
			.report(application("firn.jdbc.functions=true", "firn.namespace=other").withPropertyValues(this.postgres)))
			.contains("firn.jdbc.functions: ", "epoch=2015-01-01", "epoch=2025-01-01");
	}

	@Test
	void theScriptIsWrittenOnceAndInstallsNothing(@TempDir Path directory) throws IOException {
		Path file = directory.resolve("V2__firn_functions.sql");
		ApplicationContextRunner writing = application("firn.jdbc.functions-script=" + file)
			.withPropertyValues(this.postgres);
		writing.run((context) -> assertThat(file).hasContent(LayoutFunctions.postgresScript(IdLayout.DEFAULT)));
		Files.writeString(file, "kept");
		writing.run((context) -> assertThat(context).hasNotFailed());
		assertThat(file).hasContent("kept");
		assertThat(server.psql("postgres", COUNT)).isEqualToIgnoringWhitespace("0");
		assertThat(Applications
			.report(writing.withPropertyValues("firn.jdbc.functions-script=" + directory.resolve("no/such.sql"))))
			.contains("firn.jdbc.functions-script", "cannot be written");
	}

	@Test
	void anotherDatabaseIsRefusedAndAnEmptyValueAsksForNothing() {
		assertThat(Applications.report(application("firn.jdbc.functions=true")))
			.contains("firn.jdbc.functions needs PostgreSQL, MySQL or MariaDB", "H2");
		application("firn.jdbc.functions=", "firn.jdbc.functions-script= ")
			.run((context) -> assertThat(context).hasNotFailed());
	}

	@Test
	void aSliceHasThemWhereItsDatabaseAllows() {
		ApplicationContextRunner slice = new ApplicationContextRunner()
			.withConfiguration(AutoConfigurations.of(FirnSliceAutoConfiguration.class, SchemesAutoConfiguration.class,
					DataSourceAutoConfiguration.class))
			.withPropertyValues("firn.jdbc.functions=true");
		slice.run((context) -> assertThat(context).hasNotFailed());
		slice.withPropertyValues(this.postgres)
			.run((context) -> assertThat(server.psql("postgres", COUNT)).isEqualToIgnoringWhitespace("3"));
	}

	private static ApplicationContextRunner application(String... properties) {
		return Applications.withDatabase(properties)
			.withConfiguration(AutoConfigurations.of(SchemesAutoConfiguration.class));
	}

}
