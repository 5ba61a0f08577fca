package dev.firn.id.autoconfigure;

import java.util.ArrayList;
import java.util.List;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.persistence.hibernate.FirnJpaAutoConfiguration;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.entity.BlockId;
import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.incident.Incident;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import org.junit.jupiter.api.Test;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.orm.jpa.HibernateJpaAutoConfiguration;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.transaction.support.TransactionTemplate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

/** Many test suites empty every table between tests, and so Firn's too. */
class TruncatedTablesTests {

	private final String url = Applications.newDatabase();

	private final JdbcTemplate jdbc = new JdbcTemplate(Applications.dataSource(this.url));

	private final List<Long> ids = new ArrayList<>();

	@Test
	void truncatingEveryTableFailsNoInsertAndRepeatsNoId() {
		Applications
			.withDatabase("spring.datasource.url=" + this.url, "spring.jpa.hibernate.ddl-auto=create",
					"firn.block.size=5", "firn.node.runway=900ms")
			.withConfiguration(AutoConfigurations.of(SchemesAutoConfiguration.class, FirnJpaAutoConfiguration.class,
					HibernateJpaAutoConfiguration.class))
			.withBean(PersistenceManagedTypes.class,
					() -> PersistenceManagedTypes.of(Parcel.class.getName(), Invoice.class.getName()))
			.run((context) -> {
				SnowflakeGenerator generator = context.getBean(SnowflakeGenerator.class);
				insert(context);
				for (int test = 0; test < 3; test++) {
					long mended = generator.incidents().count(Incident.Kind.LEDGER_WENT_BACK);
					truncateEveryTable();
					insert(context);
					await().until(() -> generator.incidents().count(Incident.Kind.LEDGER_WENT_BACK) > mended);
					insert(context);
					assertThat(this.jdbc.queryForList("select id from parcel union all select id from invoice"))
						.hasSize(80);
				}
				assertThat(this.ids).doesNotHaveDuplicates();
				assertThat(context.getBean(BlockCounters.class).incidents().latest()).isNotEmpty();
			});
	}

	private void truncateEveryTable() {
		List<String> tables = this.jdbc.queryForList(
				"select table_name from information_schema.tables where table_schema = 'PUBLIC'", String.class);
		assertThat(tables).contains("FIRN_NODE", "FIRN_BLOCK", "FIRN_RECEIPT");
		this.jdbc.execute("set referential_integrity false");
		tables.forEach((table) -> this.jdbc.execute("truncate table " + table));
	}

	private void insert(ApplicationContext context) {
		JpaTransactionManager transactions = context.getBean(JpaTransactionManager.class);
		EntityManager entities = SharedEntityManagerCreator
			.createSharedEntityManager(context.getBean(EntityManagerFactory.class));
		new TransactionTemplate(transactions).executeWithoutResult((status) -> {
			for (int i = 0; i < 20; i++) {
				Parcel parcel = new Parcel();
				Invoice invoice = new Invoice();
				entities.persist(parcel);
				entities.persist(invoice);
				this.ids.addAll(List.of(parcel.id, invoice.id));
			}
		});
	}

	@Entity(name = "Parcel")
	static class Parcel {

		@Id
		@SnowflakeId
		long id;

	}

	@Entity(name = "Invoice")
	static class Invoice {

		@Id
		@BlockId("invoices")
		long id;

	}

}
