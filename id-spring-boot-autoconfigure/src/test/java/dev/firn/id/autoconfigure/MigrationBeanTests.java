package dev.firn.id.autoconfigure;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

import javax.sql.DataSource;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.properties.FirnFailureAnalyzer;
import dev.firn.id.jdbc.JdbcLedger;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import org.springframework.beans.factory.BeanCurrentlyInCreationException;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.flyway.FlywayAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.mock.env.MockEnvironment;

import static org.assertj.core.api.Assertions.assertThat;

/** The generator waits for the migrations, so a migration cannot wait for it. */
class MigrationBeanTests {

	private final ApplicationContextRunner application = Applications
		.withDatabase("spring.flyway.enabled=true", "spring.flyway.locations=classpath:migrations",
				"firn.generators.web=")
		.withConfiguration(AutoConfigurations.of(FlywayAutoConfiguration.class));

	static Stream<List<Class<?>>> cycles() {
		return Stream.of(Injecting.class, Named.class, Asking.class)
			.flatMap((migration) -> Stream.of(List.of(migration), List.of(EarlierUser.class, migration)));
	}

	@ParameterizedTest
	@MethodSource("cycles")
	void reportGivesTheWayOut(List<Class<?>> beans) {
		assertThat(Applications.report(this.application.withUserConfiguration(beans.toArray(Class<?>[]::new))))
			.contains("Flyway migration", "ApplicationRunner", "new JdbcLedger(dataSource)");
	}

	@Test
	void whereCyclesAreAllowedAMigrationCanStillAskForItLate() {
		this.application.withAllowCircularReferences(true)
			.withUserConfiguration(EarlierUser.class, Asking.class)
			.run((context) -> assertThat(new JdbcTemplate(context.getBean(DataSource.class))
				.queryForObject("select id from orders", Long.class)).isPositive());
	}

	@Test
	void cycleThatOnlyHoldsUpTheGeneratorIsLeftToBoot() {
		this.application.withUserConfiguration(EarlierUser.class, OwnCycle.class).run((context) -> {
			assertThat(context).getFailure().hasRootCauseInstanceOf(BeanCurrentlyInCreationException.class);
			assertThat(new FirnFailureAnalyzer(new MockEnvironment()).analyze(context.getStartupFailure())).isNull();
		});
	}

	@Test
	void migrationWithAGeneratorOfItsOwnWorks() {
		this.application.withUserConfiguration(EarlierUser.class, WayOut.class).run((context) -> {
			JdbcTemplate jdbc = new JdbcTemplate(context.getBean(DataSource.class));
			assertThat(jdbc.queryForObject("select id from orders", Long.class)).isPositive()
				.isLessThan(context.getBean(SnowflakeGenerator.class).nextId());
		});
	}

	static class EarlierUser {

		@Bean
		Long firstId(SnowflakeGenerator ids) {
			return ids.nextId();
		}

	}

	static class Injecting {

		@Bean
		JavaMigration migration(SnowflakeGenerator ids) {
			return new FirstOrder(ids::nextId);
		}

	}

	static class Named {

		@Bean
		JavaMigration migration(@Qualifier("web") SnowflakeGenerator ids) {
			return new FirstOrder(ids::nextId);
		}

	}

	static class Asking {

		@Bean
		JavaMigration migration(ObjectProvider<SnowflakeGenerator> ids) {
			return new FirstOrder(() -> ids.getObject().nextId());
		}

	}

	static class OwnCycle {

		@Bean
		@Lazy
		JavaMigration migration(LongSupplier numbers) {
			return new FirstOrder(numbers);
		}

		@Bean
		LongSupplier numbers(JavaMigration migration) {
			return () -> migration.getDescription().length();
		}

	}

	static class WayOut {

		@Bean
		JavaMigration migration(DataSource dataSource, IdLayout layout) {
			return new FirstOrder(() -> {
				try (var ids = SnowflakeGenerator.builder().ledger(new JdbcLedger(dataSource)).layout(layout).start()) {
					return ids.nextId();
				}
			});
		}

	}

	record FirstOrder(LongSupplier ids) implements JavaMigration {

		@Override
		public void migrate(Context context) throws SQLException {
			try (PreparedStatement insert = context.getConnection().prepareStatement("insert into orders values (?)")) {
				insert.setLong(1, this.ids.getAsLong());
				insert.executeUpdate();
			}
		}

		@Override
		public MigrationVersion getVersion() {
			return MigrationVersion.fromVersion("2");
		}

		@Override
		public String getDescription() {
			return "first order";
		}

		@Override
		public @Nullable Integer getChecksum() {
			return null;
		}

		@Override
		public boolean canExecuteInTransaction() {
			return true;
		}

	}

}
