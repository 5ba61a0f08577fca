package dev.firn.id.autoconfigure.persistence.data.jdbc;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

import javax.sql.DataSource;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.persistence.TestContexts;
import dev.firn.id.autoconfigure.persistence.hibernate.JpaAnnotationTests;
import dev.firn.id.entity.BlockId;
import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.entity.UuidV7Id;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;

import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.ComponentScan.Filter;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.FilterType;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;
import org.springframework.data.convert.ConverterBuilder;
import org.springframework.data.jdbc.core.JdbcAggregateOperations;
import org.springframework.data.jdbc.core.mapping.AggregateReference;
import org.springframework.data.jdbc.repository.config.AbstractJdbcConfiguration;
import org.springframework.data.jdbc.repository.config.EnableJdbcRepositories;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.ListCrudRepository;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

@TestInstance(Lifecycle.PER_CLASS)
class DataJdbcTypedIdTests {

	private static final ReaderId READER = new ReaderId(9007199254740993L);

	private ConfigurableApplicationContext context;

	private JdbcTemplate jdbc;

	private JdbcAggregateOperations aggregates;

	private Loans loans;

	private List<Loan> saved;

	private List<LoanId> ids;

	@BeforeAll
	void start() {
		var context = TestContexts.withGenerators(TestContexts.NODE);
		context.register(Repositories.class);
		context.registerBean(NamedParameterJdbcTemplate.class,
				() -> new NamedParameterJdbcTemplate(context.getBean(DataSource.class)));
		context.registerBean("transactionManager", JdbcTransactionManager.class,
				() -> new JdbcTransactionManager(context.getBean(DataSource.class)));
		context.refresh();
		this.context = context;
		this.jdbc = new JdbcTemplate(context.getBean(DataSource.class));
		this.jdbc.execute("""
				create table loan (id bigint primary key, reader bigint, receipt int, shelf varchar, draft bigint,
					witnesses bigint array);
				create table renewal (id bigint primary key, loan bigint, loan_key int);
				create table draft (id bigint primary key, version bigint);
				create table visit (id uuid primary key, name varchar);
				create table team (id bigint primary key, number bigint, parent bigint)""");
		this.aggregates = context.getBean(JdbcAggregateOperations.class);
		this.loans = context.getBean(Loans.class);
		this.saved = this.loans.saveAll(Stream.generate(() -> loan(null)).limit(3).toList());
		this.ids = this.saved.stream().map(Loan::id).toList();
	}

	@AfterAll
	void stop() {
		this.context.close();
	}

	@Test
	void keysAndAttributesAreGeneratedAndReadBack() {
		Loan loan = this.saved.get(0);
		assertThat(IdLayout.DEFAULT.decode(loan.id().value()).node()).isEqualTo(TestContexts.NODE);
		assertThat(loan.receipt()).isEqualTo(new ReceiptId(1));
		assertThat(loan.renewals().get(0).id().value()).isGreaterThan(loan.id().value());
		assertThat(this.loans.findById(loan.id())).contains(loan);
		assertThat(this.loans.findById(this.loans.save(loan).id())).contains(loan);
	}

	@Test
	void applicationsOwnConverterComesFirst() {
		assertThat(this.jdbc.queryForList("select shelf from loan", String.class)).containsOnly("shelf 3");
	}

	@Test
	void repositoryMethodsTakeTypedIds() {
		assertThat(this.loans.findAllById(this.ids)).containsExactlyInAnyOrderElementsOf(this.saved);
		assertThat(this.loans.existsById(new LoanId(1))).isFalse();
		assertThat(this.loans.countByReader(READER)).isEqualTo(3);
		assertThat(this.loans.countByReader(new ReaderId(READER.value() - 1))).isZero();
		assertThat(this.loans.countByIdBetween(this.ids.get(1), this.ids.get(2))).isEqualTo(2);
		assertThat(this.loans.countByDraft(AggregateReference.to(new DraftId(4)))).isEqualTo(3);
		assertThat(this.loans.countByIdIn(this.ids.subList(0, 2))).isEqualTo(2);
	}

	@Test
	void queriesTakeAndSelectTypedIds() {
		assertThat(this.loans.idsOf(READER)).isEqualTo(this.ids);
		assertThat(this.loans.lastOf(this.ids.subList(0, 2))).contains(this.ids.get(1));
		assertThat(this.loans.lastOf(List.of(new LoanId(1)))).isEmpty();
	}

	@Test
	void idFromBeforeTheSaveCostsOneInsertAndADeletedRowDoesNotComeBack() {
		DraftId id = new DraftId(this.context.getBean(SnowflakeGenerator.class).nextId());
		this.jdbc.execute("set query_statistics true");
		Draft draft = this.aggregates.save(new Draft(id, null));
		assertThat(this.jdbc.queryForList("""
				select lower(left(sql_statement, 6)) || execution_count from information_schema.query_statistics
				where sql_statement ilike '%draft%'""", String.class)).containsExactly("insert1");
		this.aggregates.deleteById(id, Draft.class);
		assertThatExceptionOfType(OptimisticLockingFailureException.class)
			.isThrownBy(() -> this.aggregates.save(draft));
		assertThat(this.aggregates.existsById(id, Draft.class)).isFalse();
	}

	@Test
	void unsetKeyThatIsNotNullIsFilledByAnInsertAndNeverLostInAnUpdate() {
		Visit nil = new Visit(new UUID(0, 0), "new");
		assertThat(this.aggregates.insert(nil).id().version()).isEqualTo(7);
		for (Object unset : List.of(nil, loan(new LoanId(0)))) {
			assertThatException().isThrownBy(() -> this.aggregates.save(unset))
				.withMessageContainingAll(unset.getClass().getName(), "unset but not null", "@Version");
		}
	}

	@Test
	void composedAnnotationsAndNamedGeneratorsWork() {
		Team team = this.aggregates.save(new Team(null, null, AggregateReference.to(5L)));
		assertThat(this.aggregates.findById(team.id(), Team.class)).isEqualTo(team);
		assertThat(IdLayout.DEFAULT.decode(team.id()).node()).isEqualTo(TestContexts.NODE);
		assertThat(IdLayout.DEFAULT.decode(team.number()).node()).isEqualTo(TestContexts.LEGACY_NODE);
	}

	private Loan loan(LoanId id) {
		return new Loan(id, READER, null, new ShelfId(3), AggregateReference.to(new DraftId(4)), List.of(READER),
				List.of(new Renewal(null)));
	}

	@Configuration(proxyBeanMethods = false)
	@EnableJdbcRepositories(considerNestedRepositories = true,
			includeFilters = @Filter(type = FilterType.ASSIGNABLE_TYPE, classes = Loans.class))
	static class Repositories extends AbstractJdbcConfiguration {

		@Override
		protected List<?> userConverters() {
			return List.of(ConverterBuilder.writing(ShelfId.class, String.class, (id) -> "shelf " + id.value())
				.andReading((text) -> new ShelfId(Long.parseLong(text.substring("shelf ".length())))));
		}

	}

	record LoanId(long value) implements TypedId {
	}

	record ReaderId(long value) implements TypedId {
	}

	record ReceiptId(long value) implements TypedId {
	}

	record ShelfId(long value) implements TypedId {
	}

	record RenewalId(long value) implements TypedId {
	}

	record DraftId(long value) implements TypedId {
	}

	record Loan(@Id @SnowflakeId LoanId id, ReaderId reader,
			@BlockId(value = "receipts", nonKey = true) ReceiptId receipt, ShelfId shelf,
			AggregateReference<Draft, DraftId> draft, List<ReaderId> witnesses, List<Renewal> renewals) {
	}

	record Renewal(@Id @SnowflakeId RenewalId id) {
	}

	record Draft(@Id DraftId id, @Version Long version) {
	}

	record Visit(@Id @UuidV7Id UUID id, String name) {
	}

	record Team(@Id @JpaAnnotationTests.ProjectId Long id,
			@SnowflakeId(generator = "legacy", nonKey = true) Long number, AggregateReference<Team, Long> parent) {
	}

	interface Loans extends ListCrudRepository<Loan, LoanId> {

		long countByReader(ReaderId reader);

		long countByIdBetween(LoanId from, LoanId to);

		long countByDraft(AggregateReference<Draft, DraftId> draft);

		long countByIdIn(List<LoanId> ids);

		@Query("select id from loan where reader = :reader order by id")
		List<LoanId> idsOf(ReaderId reader);

		@Query("select max(id) from loan where id in (:ids)")
		Optional<LoanId> lastOf(List<LoanId> ids);

	}

}
