package dev.firn.id.entity;

import javax.sql.DataSource;

import dev.firn.id.autoconfigure.persistence.NumberedContexts;
import dev.firn.id.autoconfigure.persistence.TestContexts;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.validation.constraints.NotNull;
import org.hibernate.SessionFactory;
import org.hibernate.envers.Audited;
import org.junit.jupiter.api.Test;

import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;

import static org.assertj.core.api.Assertions.assertThat;

class JpaAuditedNumberTests {

	@Test
	void enversAndValidationSeeTheNumber() {
		try (var context = NumberedContexts.withSeries()) {
			context.registerBean(LocalContainerEntityManagerFactoryBean.class,
					() -> TestContexts.unit(context.getBean(DataSource.class), Receipt.class));
			context.refresh();
			context.getBean(EntityManagerFactory.class)
				.unwrap(SessionFactory.class)
				.inTransaction((session) -> session.persist(new Receipt()));
			assertThat(context.getBean(JdbcTemplate.class).queryForList("select number from Receipt_AUD", String.class))
				.containsExactly("INV-2027-001");
		}
	}

	@Audited
	@Entity(name = "Receipt")
	static class Receipt {

		@Id
		@SnowflakeId
		Long id;

		@NotNull
		@DocumentNumber("invoices")
		String number;

	}

}
