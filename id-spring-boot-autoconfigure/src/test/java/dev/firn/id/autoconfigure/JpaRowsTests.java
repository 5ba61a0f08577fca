package dev.firn.id.autoconfigure;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

import javax.sql.DataSource;

import dev.firn.id.autoconfigure.persistence.hibernate.FirnJpaAutoConfiguration;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.block.CounterSettings;
import dev.firn.id.entity.BlockId;
import dev.firn.id.jdbc.JdbcBlockStore;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.hibernate.annotations.SQLRestriction;
import org.hibernate.annotations.SoftDelete;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;
import org.springframework.transaction.support.TransactionTemplate;

import static org.assertj.core.api.Assertions.assertThat;

/** A counter that is new, beside JPA tables that are not. */
@ExtendWith(OutputCaptureExtension.class)
class JpaRowsTests {

	private static final String START = "firn.block.counters.orders.start";

	private final String url = Applications.newDatabase();

	private final JdbcTemplate sql = new JdbcTemplate(Applications.dataSource(this.url));

	private ApplicationContextRunner application(Class<?>... entities) {
		return Moves.on(this.url, "spring.datasource.hikari.maximum-pool-size=1")
			.withConfiguration(AutoConfigurations.of(FirnJpaAutoConfiguration.class))
			.withInitializer((context) -> ((GenericApplicationContext) context)
				.registerBean(LocalContainerEntityManagerFactoryBean.class, () -> {
					var unit = new LocalContainerEntityManagerFactoryBean();
					unit.setDataSource(context.getBean(DataSource.class));
					unit.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
					unit.setManagedTypes(
							PersistenceManagedTypes.of(Stream.of(entities).map(Class::getName).toArray(String[]::new)));
					return unit;
				}));
	}

	private void table(String name, String column, String... values) {
		this.sql.execute("CREATE TABLE " + name + " (" + column + ")");
		Stream.of(values).forEach((value) -> this.sql.update("INSERT INTO " + name + " VALUES (" + value + ")"));
	}

	private static void assertFirst(ApplicationContextRunner application, long number) {
		application.run((context) -> assertThat(Moves.next(context)).isEqualTo(number));
	}

	@Test
	void rowsThatAreDeletedOrFilteredCountAndTextIsReadAsNumbers() {
		table("\"Order\"", "\"No\" BIGINT, deleted BOOLEAN", "101, TRUE", "7, FALSE");
		table("voucher", "code VARCHAR(40)", "'999'", "'0000000000000001000'", "'N/A'", "NULL");
		application(Order.class, Voucher.class).run((context) -> assertThat(
				Stream.of("orders", "codes", "unmapped").map(context.getBean(BlockCounters.class)::next))
			.containsExactly(102L, 1001L, 1L));
	}

	@Test
	void everyTargetOfARouterIsRead() {
		table("invoice", "id BIGINT, number BIGINT", "1, 300");
		AbstractRoutingDataSource tenants = new AbstractRoutingDataSource() {

			@Override
			protected Object determineCurrentLookupKey() {
				return "empty";
			}

		};
		tenants.setTargetDataSources(Map.of("empty", Applications.dataSource(Applications.newDatabase()), "full",
				Applications.dataSource(this.url)));
		assertFirst(Moves.withFirnDataSource(application(Invoice.class), Applications.newDatabase())
			.withBean(AbstractRoutingDataSource.class, () -> tenants, (bean) -> bean.setPrimary(true)), 301);
	}

	@Test
	void itGoesOnAboveEveryEntityOnceItsRowIsLostEvenForABeanThatAsksEarly() {
		table("\"Order\"", "\"No\" BIGINT", "100");
		table("invoice", "id BIGINT, number BIGINT", "1, 300");
		ApplicationContextRunner application = application(Order.class, Invoice.class);
		assertFirst(application, 301);
		this.sql.execute("UPDATE invoice SET number = 5000; DROP TABLE firn_block; DROP TABLE firn_receipt");
		application.withUserConfiguration(Early.class)
			.run((context) -> assertThat(context.getBean("early")).isEqualTo(5001L));
	}

	@Test
	void aStartMovesItOnlyUpAndAnOrdinaryStartReadsNoColumn() {
		table("invoice", "id BIGINT, number BIGINT", "1, 300");
		assertFirst(application(Invoice.class).withPropertyValues(START + "=20"), 301);
		assertFirst(application(Invoice.class).withPropertyValues(START + "=50000"), 50_000);
		this.sql.execute("SET QUERY_STATISTICS TRUE");
		application(Invoice.class).withPropertyValues(START + "=50000").run((context) -> Moves.next(context));
		assertThat(this.sql.queryForList("SELECT sql_statement FROM information_schema.query_statistics", String.class))
			.anyMatch((statement) -> statement.contains("firn_block"))
			.noneMatch((statement) -> statement.toLowerCase(Locale.ROOT).contains("invoice"));
	}

	@Test
	void aTableThatIsMissingIsEmptyAndAColumnThatIsMissingIsNot() {
		table("invoice", "id BIGINT", "1");
		assertThat(Applications.report(application(Invoice.class))).contains("number cannot be read", START);
		assertFirst(application(Order.class), 1);
	}

	@Test
	void snowflakeIdsAskForAStart() {
		table("invoice", "id BIGINT, number BIGINT", "1, 300", "2, 263894975365615616");
		assertThat(Applications.report(application(Invoice.class))).contains("looks like a Snowflake id", START);
		assertFirst(application(Invoice.class).withPropertyValues(START + "=1"), 301);
		assertFirst(application(Invoice.class).withPropertyValues(START + "=263894975365615000"), 263894975365615617L);
	}

	@Test
	void aColumnOfTwoCountersAsksForAStartOnceItHasRows(CapturedOutput output) {
		table("invoice", "id BIGINT, number BIGINT", "1, 300");
		ApplicationContextRunner application = application(Invoice.class, Credit.class);
		assertThat(Applications.report(application)).contains("may be those of counter", ".start");
		assertFirst(application.withPropertyValues(START + "=40", "firn.block.counters.credits.start=301"), 40);
		assertThat(output).contains("Counter orders goes by its start");
		this.sql.execute("DELETE FROM invoice; DELETE FROM firn_block; DELETE FROM firn_receipt");
		assertFirst(application, 1);
	}

	@Test
	void theApplicationsOwnCountersReadTheRowsWhileACallerHoldsTheOnlyConnection() {
		table("invoice", "id BIGINT, number BIGINT", "1, 300");
		application(Invoice.class).withUserConfiguration(OwnCounters.class)
			.run((context) -> assertThat(context.getBean("early")).isEqualTo(301L));
	}

	@Configuration(proxyBeanMethods = false)
	static class Early {

		@Bean
		Long early(BlockCounters counters) {
			return counters.next("orders");
		}

	}

	@Configuration(proxyBeanMethods = false)
	static class OwnCounters {

		@Bean
		BlockCounters counters(DataSource pool) {
			return new BlockCounters(new JdbcBlockStore(pool, "PUBLIC.firn_", true), (name) -> CounterSettings.DEFAULT,
					Duration.ofMinutes(1));
		}

		@Bean
		Long early(BlockCounters counters, DataSource pool, EntityManagerFactory unit) {
			return new TransactionTemplate(new JdbcTransactionManager(pool))
				.execute((status) -> counters.next("orders"));
		}

	}

	@Entity(name = "Purchase")
	@Table(name = "\"Order\"")
	@SoftDelete
	@SQLRestriction("\"No\" < 50")
	static class Order {

		@Id
		@BlockId("orders")
		@Column(name = "\"No\"")
		Long id;

	}

	@Entity(name = "Invoice")
	static class Invoice {

		@Id
		Long id;

		@BlockId(value = "orders", nonKey = true)
		Long number;

	}

	@Entity(name = "Voucher")
	static class Voucher {

		@Id
		@BlockId("codes")
		String code;

	}

	@Entity(name = "Credit")
	@Table(name = "Invoice")
	static class Credit {

		@Id
		Long id;

		@BlockId(value = "credits", nonKey = true)
		Long number;

	}

}
