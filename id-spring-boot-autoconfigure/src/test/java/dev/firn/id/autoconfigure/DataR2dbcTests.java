package dev.firn.id.autoconfigure;

import java.time.Duration;

import dev.firn.id.autoconfigure.ledger.r2dbc.R2dbcLedgerAutoConfiguration;
import dev.firn.id.autoconfigure.persistence.data.r2dbc.FirnDataR2dbcAutoConfiguration;
import dev.firn.id.block.Block;
import dev.firn.id.block.BlockStore;
import dev.firn.id.entity.BlockId;
import dev.firn.id.entity.SnowflakeId;
import io.r2dbc.spi.ConnectionFactory;
import org.junit.jupiter.api.Test;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.data.r2dbc.R2dbcDataAutoConfiguration;
import org.springframework.boot.autoconfigure.r2dbc.R2dbcAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.ReadOnlyProperty;
import org.springframework.data.r2dbc.core.R2dbcEntityTemplate;
import org.springframework.data.relational.RelationalManagedTypes;
import org.springframework.data.relational.core.mapping.Table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** The annotations in Spring Data R2DBC. The consumer project has the usual cases. */
class DataR2dbcTests {

	private static ApplicationContextRunner application(Class<?>... entities) {
		return Applications.firn("spring.r2dbc.generate-unique-name=true")
			.withConfiguration(AutoConfigurations.of(R2dbcAutoConfiguration.class, R2dbcDataAutoConfiguration.class,
					R2dbcLedgerAutoConfiguration.class, FirnDataR2dbcAutoConfiguration.class,
					SchemesAutoConfiguration.class))
			.withBean(RelationalManagedTypes.class, () -> RelationalManagedTypes.from(entities));
	}

	private static R2dbcEntityTemplate withTable(ApplicationContext context) {
		R2dbcEntityTemplate template = context.getBean(R2dbcEntityTemplate.class);
		template.getDatabaseClient().sql("CREATE TABLE box (id BIGINT PRIMARY KEY, size INT)").then().block();
		return template;
	}

	@Test
	void aKeyThatIsSetIsKeptAndOneThatLooksStoredIsRefused() {
		application().run((context) -> {
			R2dbcEntityTemplate template = withTable(context);
			assertThat(template.insert(new Box(5L, 1, null)).block().id()).isEqualTo(5);
			assertThatExceptionOfType(InvalidDataAccessApiUsageException.class)
				.isThrownBy(template.update(new Box(0L, 1, null))::block)
				.withMessageContaining("Leave a new key null");
		});
	}

	@Test
	void aTemplateBuiltByHandFillsTheRowAndNotWhatItPointsTo() {
		application().withUserConfiguration(OwnTemplate.class).run((context) -> {
			Box saved = withTable(context).insert(new Box(null, 1, new Box(null, 2, null))).block();
			assertThat(saved.id()).isPositive();
			assertThat(saved.inner().id()).isNull();
		});
	}

	@Test
	void aBeanMaySaveBeforeTheGeneratorExists() {
		application().withUserConfiguration(Seed.class)
			.run((context) -> assertThat(context.getBean(Box.class).id()).isPositive());
	}

	@Test
	void aCounterNeedsAStore() {
		assertThat(Applications.report(application(Counted.class))).contains("no DataSource",
				"define a BlockStore bean");
		application(Counted.class).withBean(BlockStore.class, () -> (name, count, start) -> new Block(70, 1, count))
			.run((context) -> assertThat(withTable(context).insert(new Counted(0, 1)).block().id()).isEqualTo(70));
	}

	@Test
	void aMistakeStopsStartUp() {
		assertThat(Applications.report(application(Narrow.class))).contains("Narrow.id is of type Integer");
		assertThat(Applications.report(application(ReadOnly.class))).contains("ReadOnly.id is read-only");
	}

	@Table
	record Box(@Id @SnowflakeId Long id, int size, @ReadOnlyProperty Box inner) {
	}

	@Table("BOX")
	record Counted(@Id @BlockId("boxes") long id, int size) {
	}

	record ReadOnly(@Id @ReadOnlyProperty @SnowflakeId Long id) {
	}

	record Narrow(@Id @SnowflakeId Integer id) {
	}

	@Configuration(proxyBeanMethods = false)
	static class Seed {

		@Bean
		Box first(ApplicationContext context) {
			return withTable(context).insert(new Box(null, 1, null)).block(Duration.ofMinutes(1));
		}

	}

	@Configuration(proxyBeanMethods = false)
	static class OwnTemplate {

		@Bean
		R2dbcEntityTemplate template(ConnectionFactory factory) {
			return new R2dbcEntityTemplate(factory);
		}

	}

}
