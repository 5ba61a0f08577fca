package dev.firn.id.autoconfigure.persistence.data.jdbc;

import java.util.List;

import javax.sql.DataSource;

import dev.firn.id.autoconfigure.persistence.NumberedContexts;
import dev.firn.id.entity.DocumentNumber;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.data.annotation.Id;
import org.springframework.data.jdbc.core.JdbcAggregateOperations;
import org.springframework.data.jdbc.core.mapping.AggregateReference;
import org.springframework.data.jdbc.repository.config.AbstractJdbcConfiguration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

class DataJdbcDocumentNumberTests {

	private static AnnotationConfigApplicationContext context;

	private final JdbcAggregateOperations aggregates = context.getBean(JdbcAggregateOperations.class);

	private final JdbcTemplate sql = context.getBean(JdbcTemplate.class);

	private final TransactionTemplate transactions = new TransactionTemplate(
			context.getBean(JdbcTransactionManager.class));

	@BeforeAll
	static void start() {
		context = NumberedContexts.withSeries(
				"create table bill (id bigint auto_increment primary key, number varchar(20), tenant varchar(20))",
				"create table slip (id bigint auto_increment primary key, number varchar(20), bill bigint)");
		context.register(AbstractJdbcConfiguration.class);
		context.registerBean(NamedParameterJdbcTemplate.class,
				() -> new NamedParameterJdbcTemplate(context.getBean(JdbcTemplate.class)));
		context.registerBean(JdbcTransactionManager.class,
				() -> new JdbcTransactionManager(context.getBean(DataSource.class)));
		context.refresh();
	}

	@AfterAll
	static void stop() {
		context.close();
	}

	private <T> T save(T aggregate) {
		return this.transactions.execute((status) -> this.aggregates.save(aggregate));
	}

	@Test
	void anInsertContinuesTheColumnAndAnUpdateTakesNothing() {
		this.sql.update("insert into bill (number, tenant) values ('INV-2027-041', 'acme')");
		Bill saved = save(new Bill(null, null, "acme"));
		assertThat(save(saved).number()).isEqualTo("INV-2027-042");
		this.transactions.execute((status) -> this.aggregates.saveAll(List.of(new Bill(null, null, "acme"),
				new Bill(null, "INV-2027-050", "acme"), new Bill(null, null, "acme"))));
		assertThat(this.sql.queryForList("select number from bill where tenant = 'acme' order by id", String.class))
			.containsExactly("INV-2027-041", "INV-2027-042", "INV-2027-043", "INV-2027-050", "INV-2027-051");
	}

	@Test
	void aRecordThatWasRolledBackDoesNotPassForAnImport() {
		Bill undone = this.transactions.execute((status) -> {
			status.setRollbackOnly();
			return this.aggregates.save(new Bill(null, null, "retry"));
		});
		assertThat(save(new Bill(null, null, "retry")).number()).isEqualTo(undone.number());
		assertThat(save(new Bill(null, undone.number(), "retry")).number()).isEqualTo("INV-2027-002");
	}

	@Test
	void aSavepointTakesBackOnlyItsOwnNumbers() {
		TransactionTemplate nested = new TransactionTemplate(context.getBean(JdbcTransactionManager.class));
		nested.setPropagationBehavior(TransactionDefinition.PROPAGATION_NESTED);
		List<Slip> slips = List.of(new Slip(), new Slip(), new Slip());
		this.transactions.executeWithoutResult((outer) -> {
			this.aggregates.save(slips.get(0));
			nested.executeWithoutResult((inner) -> {
				this.aggregates.save(slips.get(1));
				inner.setRollbackOnly();
			});
			this.aggregates.save(slips.get(2));
		});
		assertThat(slips).extracting((slip) -> slip.number).containsExactly("INV-2027-001", null, "INV-2027-002");
	}

	@Test
	void aFailedSaveThatIsCaughtCannotCommitAGap() {
		assertThatException()
			.isThrownBy(() -> this.transactions.executeWithoutResult((status) -> assertThatException()
				.isThrownBy(() -> this.aggregates.save(new Bill(null, null, "too long for its own column")))))
			.withMessageContainingAll("INV-2027-001", "would leave a gap");
	}

	@Test
	void aSaveWithNoTransactionIsRefused() {
		assertThatException().isThrownBy(() -> this.aggregates.save(new Bill(null, null, "bare")))
			.withStackTraceContaining("needs a transaction");
	}

	record Bill(@Id Long id, @DocumentNumber(value = "invoices", scope = "tenant") String number, String tenant) {
	}

	static class Slip {

		@Id
		Long id;

		@DocumentNumber(value = "invoices", scope = "bill")
		String number;

		AggregateReference<Bill, Long> bill = AggregateReference.to(7L);

	}

}
