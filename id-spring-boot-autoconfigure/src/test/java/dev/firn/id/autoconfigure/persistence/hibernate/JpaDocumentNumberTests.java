package dev.firn.id.autoconfigure.persistence.hibernate;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

import javax.sql.DataSource;

import dev.firn.id.autoconfigure.persistence.NumberedContexts;
import dev.firn.id.autoconfigure.persistence.TestContexts;
import dev.firn.id.entity.DocumentNumber;
import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.series.DocumentNumbers;
import dev.firn.id.series.Series;
import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Version;
import org.hibernate.SessionFactory;
import org.hibernate.annotations.CreationTimestamp;
import org.hibernate.annotations.SQLRestriction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.dao.CannotAcquireLockException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** Each test has a tenant of its own. */
class JpaDocumentNumberTests {

	private static AnnotationConfigApplicationContext context;

	private final EntityManagerFactory factory = context.getBean(EntityManagerFactory.class);

	private final JdbcTemplate sql = context.getBean(JdbcTemplate.class);

	private final Series series = context.getBean(DocumentNumbers.class).series("invoices");

	@BeforeAll
	static void start() {
		context = start(Bill.class, Shop.class, Slip.class, Note.class, CreditNote.class);
	}

	private static AnnotationConfigApplicationContext start(Class<?>... entities) {
		AnnotationConfigApplicationContext started = NumberedContexts.withSeries();
		started.registerBean(LocalContainerEntityManagerFactoryBean.class,
				() -> TestContexts.unit(started.getBean(DataSource.class), entities));
		started.registerBean(JpaTransactionManager.class,
				() -> new JpaTransactionManager(started.getBean(EntityManagerFactory.class)));
		started.refresh();
		return started;
	}

	@AfterAll
	static void stop() {
		context.close();
	}

	private TransactionTemplate transactions() {
		TransactionTemplate transactions = new TransactionTemplate(context.getBean(JpaTransactionManager.class));
		transactions.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
		return transactions;
	}

	private void commit(Consumer<EntityManager> work) {
		transactions().executeWithoutResult(
				(status) -> work.accept(SharedEntityManagerCreator.createSharedEntityManager(this.factory)));
	}

	private List<String> stored(String tenant) {
		return this.sql.queryForList("select number from Bill where tenant = ? order by id", String.class, tenant);
	}

	@Test
	void theNumberComesAtTheFlushAndSharesItsCountWithTheBean() {
		Bill bill = new Bill("late");
		commit((entities) -> {
			entities.persist(bill);
			assertThat(bill.number).isNull();
			assertThat(this.series.in("late").next()).isEqualTo("INV-2027-001");
			entities.flush();
			assertThat(bill.number).isEqualTo("INV-2027-002");
		});
		assertThat(stored("late")).containsExactly("INV-2027-002");
		assertThat(bill.version).as("no update follows the insert").isZero();
	}

	@Test
	void aChangeBeforeTheFlushCountsAndDoesNotEraseTheNumber() {
		commit((entities) -> {
			Bill bill = new Bill("changed");
			entities.persist(bill);
			bill.issuedOn = LocalDate.of(2026, 12, 31);
		});
		assertThat(stored("changed")).containsExactly("INV-2026-001");
	}

	@Test
	void aFlushVisitsEachCountOnceAndNumbersInTheOrderOfPersisting() {
		List<Bill> bills = Stream.iterate(0, (i) -> i + 1).limit(1000).map((i) -> new Bill("many" + i % 2)).toList();
		commit((entities) -> bills.forEach(entities::persist));
		assertThat(stored("many1")).hasSize(500).isSorted().endsWith("INV-2027-500");
		assertThat(this.sql.queryForList("select changes from firn_series where scope_text like 'many%'", Long.class))
			.containsExactly(1L, 1L);
	}

	@Test
	void aFailedCommitTakesTheNumberOffTheObject() {
		Bill bill = new Bill("failed");
		bill.item = "x".repeat(300);
		assertThatExceptionOfType(DataIntegrityViolationException.class)
			.isThrownBy(() -> commit((entities) -> entities.persist(bill)));
		assertThat(bill.number).isNull();
		commit((entities) -> entities.persist(new Bill("failed")));
		assertThat(stored("failed")).containsExactly("INV-2027-001");
	}

	@Test
	void aTransactionByHandAndAStatelessSessionWorkToo() {
		Bill undone = new Bill("manual");
		try (EntityManager entities = this.factory.createEntityManager()) {
			entities.getTransaction().begin();
			entities.persist(undone);
			entities.flush();
			entities.getTransaction().rollback();
			assertThat(undone.number).isNull();
			entities.getTransaction().begin();
			entities.merge(new Bill("manual"));
			entities.getTransaction().commit();
		}
		this.factory.unwrap(SessionFactory.class)
			.inStatelessTransaction((session) -> session.insert(new Bill("manual")));
		assertThat(stored("manual")).containsExactly("INV-2027-001", "INV-2027-002");
	}

	@Test
	void aPresetNumberIsKeptAndDoesNotComeAgain() {
		commit((entities) -> entities.persist(new Bill("import")));
		Bill imported = new Bill("import");
		imported.number = "INV-2027-003";
		commit((entities) -> List.of(new Bill("import"), imported).forEach(entities::persist));
		assertThat(stored("import")).containsExactly("INV-2027-001", "INV-2027-004", "INV-2027-003");
	}

	@Test
	void aNewCountContinuesRowsThatTheMappingHides() {
		this.sql.update("insert into Bill (id, version, tenant, number, item) values (1, 0, 'old', 'INV-2027-1000', "
				+ "'deleted'), (2, 0, 'old', 'INV-2027-999', ''), (3, 0, 'OLD', 'INV-2027-2000', '')");
		commit((entities) -> assertThat(this.series.in("old").next()).isEqualTo("INV-2027-1001"));
	}

	@Test
	void anIdentityKeyAReferenceAsScopeAndAStampedDateWork() {
		Shop shop = new Shop();
		commit((entities) -> entities.persist(shop));
		this.sql.update("insert into Slip (shop_id, number, createdAt) values (?, 'INV-2027-041', now())", shop.id);
		commit((entities) -> {
			Slip slip = new Slip();
			slip.shop = entities.getReference(Shop.class, shop.id);
			entities.persist(slip);
		});
		assertThat(this.sql.queryForList("select number from Slip order by id", String.class))
			.containsExactly("INV-2027-041", "INV-2027-042");
	}

	@Test
	void subclassesShareACountAndAnInstantIsReadInTheSeriesZone() {
		this.sql.update("insert into CreditNote (id, number) values (1, 'INV-2031-007')");
		Note note = new Note();
		commit((entities) -> entities.persist(note));
		assertThat(note.number).isEqualTo("INV-2031-008");
	}

	@Test
	void aNewTransactionInsideAHolderFailsAsOneToRetry() {
		commit((outer) -> {
			this.series.in("held").next();
			assertThatExceptionOfType(CannotAcquireLockException.class)
				.isThrownBy(() -> commit((inner) -> inner.persist(new Bill("held"))))
				.withMessageContainingAll("'invoices'", "REQUIRES_NEW");
		});
	}

	@Test
	void aNullScopeAndAReadOnlyTransactionAreRefused() {
		assertThatException().isThrownBy(() -> commit((entities) -> entities.persist(new Bill(null))))
			.withStackTraceContaining("needs tenant, which is null");
		TransactionTemplate reading = transactions();
		reading.setReadOnly(true);
		assertThatException().isThrownBy(() -> reading.execute((status) -> this.series.next()))
			.withMessageContaining("read-only");
		assertThatException().isThrownBy(this.series::next).withMessageContaining("@Transactional");
	}

	@Test
	void mistakesStopStartUpWithTheRemedy() {
		assertRefused(Narrow.class, "holds 11 characters, and a number such as INV-2027-001 has 12. Widen");
		assertRefused(Unconfigured.class, "There are [invoices]. Correct the name, or set firn.series.bills.format");
		assertRefused(Mistyped.class, "scope = \"tennant\", and Mistyped has no such attribute");
		assertRefused(Nesting.class, "is in an embedded class");
	}

	private static void assertRefused(Class<?> entity, String words) {
		assertThatException().isThrownBy(() -> start(entity).close()).withStackTraceContaining(words);
	}

	@Entity(name = "Bill")
	@SQLRestriction("item <> 'deleted'")
	static class Bill {

		@Id
		@SnowflakeId
		Long id;

		@Version
		Integer version;

		@Column(nullable = false)
		@DocumentNumber(value = "invoices", scope = "tenant", date = "issuedOn")
		String number;

		String tenant;

		LocalDate issuedOn = LocalDate.of(2027, 3, 1);

		String item = "";

		Bill() {
		}

		Bill(String tenant) {
			this.tenant = tenant;
		}

	}

	@Entity(name = "Shop")
	static class Shop {

		@Id
		@SnowflakeId
		Long id;

	}

	@Entity(name = "Slip")
	static class Slip {

		@Id
		@GeneratedValue(strategy = GenerationType.IDENTITY)
		Long id;

		@Column(nullable = false)
		@DocumentNumber(value = "invoices", scope = "shop", date = "createdAt")
		String number;

		@ManyToOne(fetch = FetchType.LAZY)
		Shop shop;

		@CreationTimestamp
		Instant createdAt;

	}

	@Entity(name = "Note")
	@Inheritance(strategy = InheritanceType.TABLE_PER_CLASS)
	static class Note {

		@Id
		@SnowflakeId
		Long id;

		@DocumentNumber(value = "invoices", date = "writtenAt")
		String number;

		Instant writtenAt = Instant.parse("2030-12-31T23:00:00Z");

	}

	@Entity(name = "CreditNote")
	static class CreditNote extends Note {

	}

	@Entity(name = "Narrow")
	static class Narrow {

		@Id
		Long id;

		@Column(length = 11)
		@DocumentNumber("invoices")
		String number;

	}

	@Entity(name = "Unconfigured")
	static class Unconfigured {

		@Id
		Long id;

		@DocumentNumber("bills")
		String number;

	}

	@Entity(name = "Mistyped")
	static class Mistyped {

		@Id
		Long id;

		@DocumentNumber(value = "invoices", scope = "tennant")
		String number;

	}

	@Entity(name = "Nesting")
	static class Nesting {

		@Id
		Long id;

		@Embedded
		Heading heading;

	}

	@Embeddable
	static class Heading {

		@DocumentNumber("invoices")
		String number;

	}

}
