package dev.firn.id.autoconfigure.persistence.hibernate;

import java.sql.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

import javax.sql.DataSource;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.persistence.TestContexts;
import dev.firn.id.entity.BlockId;
import dev.firn.id.entity.SnowflakeId;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.Version;
import org.hibernate.SessionFactory;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.stat.Statistics;
import org.hibernate.type.Type;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;

import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Sort;
import org.springframework.data.domain.Window;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.jpa.repository.support.JpaRepositoryFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.ResultSetExtractor;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.transaction.support.TransactionTemplate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

@TestInstance(Lifecycle.PER_CLASS)
class JpaTypedIdTests {

	private static final BuyerId BUYER = new BuyerId(9007199254740993L);

	private ConfigurableApplicationContext context;

	private SessionFactory sessions;

	private TransactionTemplate transactions;

	private Sales sales;

	private Drafts drafts;

	private List<SaleId> ids;

	@BeforeAll
	void start() {
		this.context = TestContexts.jpa(Sale.class, Refund.class, Position.class, Draft.class);
		EntityManagerFactory factory = this.context.getBean(EntityManagerFactory.class);
		this.sessions = factory.unwrap(SessionFactory.class);
		this.transactions = new TransactionTemplate(new JpaTransactionManager(factory));
		var repositories = new JpaRepositoryFactory(SharedEntityManagerCreator.createSharedEntityManager(factory));
		this.sales = repositories.getRepository(Sales.class);
		this.drafts = repositories.getRepository(Drafts.class);
		this.ids = this.transactions
			.execute((status) -> Stream.generate(Sale::new).limit(3).map((sale) -> this.sales.save(sale).id).toList());
	}

	@AfterAll
	void stop() {
		this.context.close();
	}

	@Test
	void keysAndAttributesAreGeneratedAndStoredAsBigints() {
		Sale sale = this.sales.findById(this.ids.get(0)).orElseThrow();
		assertThat(IdLayout.DEFAULT.decode(sale.id.value()).node()).isEqualTo(TestContexts.NODE);
		assertThat(sale.receipt).isEqualTo(new ReceiptId(1));
		assertThat(sale.buyer).isEqualTo(BUYER);
		assertThat(sale.tags).containsExactly(new TagId(5));
		ResultSetExtractor<List<Integer>> types = (rows) -> List.of(rows.getMetaData().getColumnType(1),
				rows.getMetaData().getColumnType(2), rows.getMetaData().getColumnType(3));
		assertThat(new JdbcTemplate(this.context.getBean(DataSource.class))
			.query("select s.id, s.buyer, r.sale_id from Sale s, Refund r", types)).containsOnly(Types.BIGINT);
	}

	@Test
	void inheritedKeyAndPartOfAKeyAreTyped() {
		Refund refund = new Refund();
		Position position = new Position();
		this.sessions.inTransaction((session) -> {
			refund.sale = session.getReference(Sale.class, this.ids.get(1));
			session.persist(refund);
			session.persist(position);
		});
		this.sessions.inTransaction((session) -> {
			assertThat(session.find(Refund.class, refund.id).sale.id).isEqualTo(this.ids.get(1));
			assertThat(session.find(Position.class, position.key).key.id().value()).isGreaterThan(refund.id.value());
		});
	}

	@Test
	void repositoryMethodsTakeTypedIds() {
		assertThat(this.sales.findAllById(this.ids)).hasSize(3);
		assertThat(this.sales.existsById(new SaleId(1))).isFalse();
		assertThat(this.sales.countByBuyer(BUYER)).isEqualTo(3);
		assertThat(this.sales.countByBuyer(new BuyerId(BUYER.value() - 1))).isZero();
		assertThat(this.sales.countByIdBetween(this.ids.get(1), this.ids.get(2))).isEqualTo(2);
		assertThat(this.sales.countByIdGreaterThan(this.ids.get(1))).isOne();
		assertThat(this.sales.nativeCount(this.ids.get(0))).isOne();
	}

	@Test
	void scrollingGoesOnFromATypedIdThatOnHibernate6MustBeComparable() {
		if (org.hibernate.Version.getVersionString().startsWith("6.")) {
			this.transactions.executeWithoutResult((status) -> this.drafts.saveAll(List.of(draft(), draft())));
			Window<Draft> first = this.drafts.findFirstByOrderById(ScrollPosition.keyset());
			assertThat(this.drafts.findFirstByOrderById(first.positionAt(0)).getContent().get(0).id)
				.isGreaterThan(first.getContent().get(0).id);
			return;
		}
		Window<Sale> first = this.sales.findFirst2ByOrderById(ScrollPosition.keyset());
		assertThat(this.sales.findFirst2ByOrderById(first.positionAt(1))).extracting((sale) -> sale.id)
			.containsExactly(this.ids.get(2));
	}

	@Test
	void queriesSelectTypedIds() {
		assertThat(this.sales.ids()).isEqualTo(this.ids);
		assertThat(this.sales.unqualifiedIds()).isEqualTo(this.ids);
		assertThat(this.sales.nativeIds()).isEqualTo(this.ids);
		assertThat(this.sales.last()).contains(this.ids.get(2));
		assertThat(this.sales.buyers()).containsExactly(BUYER);
		assertThat(this.sales.tags()).containsExactly(new TagId(5));
		assertThat(this.sales.page(PageRequest.of(0, 2, Sort.by("id").descending()))).containsExactly(this.ids.get(2),
				this.ids.get(1));
		assertThat(this.sales.lines()).contains(new Line(this.ids.get(0), BUYER));
		assertThat(this.sales.findByBuyer(BUYER)).contains(new Line(this.ids.get(0), BUYER));
	}

	@Test
	void queryIsChangedOnlyWhereItWouldFail() {
		assertThat(this.sales.fromALong()).containsOnly(new BuyerId(42));
		assertThat(this.sales.besideALiteral()).isEqualTo(this.ids);
		assertThatException().isThrownBy(() -> this.sessions.inTransaction((session) -> session
			.createQuery("select new " + SaleId.class.getName() + "(s.buyer) from Sale s", Object.class)
			.list())).withMessageContaining("Missing constructor");
	}

	@Test
	@SuppressWarnings("removal")
	void severalAreLoadedAtOnce() {
		this.sessions.inTransaction((session) -> assertThat(session.byMultipleIds(Sale.class).multiLoad(this.ids))
			.extracting((sale) -> sale.id)
			.isEqualTo(this.ids));
	}

	@Test
	void secondLevelCacheCanHoldOneThatIsNotSerializable() {
		var factory = this.sessions.unwrap(SessionFactoryImplementor.class);
		Type type = factory.getMappingMetamodel().getEntityDescriptor(Sale.class).getIdentifierType();
		assertThat(type.assemble(type.disassemble(new SaleId(5), factory), null, null)).isEqualTo(new SaleId(5));
	}

	@Test
	void idFromBeforeTheSaveCostsOneBatchOfInsertsAndNoSelect() {
		List<Draft> early = Stream.generate(this::draft).limit(40).toList();
		Set<Draft> hashed = new HashSet<>(early);
		Statistics statistics = this.sessions.getStatistics();
		statistics.clear();
		this.transactions.executeWithoutResult((status) -> early.forEach(this.drafts::save));
		assertThat(statistics.getEntityInsertCount()).isEqualTo(40);
		assertThat(statistics.getPrepareStatementCount()).isOne();
		assertThat(hashed).containsAll(this.drafts.findAllById(early.stream().map((draft) -> draft.id).toList()));
	}

	@Test
	void deletedRowWithAnIdFromBeforeTheSaveDoesNotComeBack() {
		Draft draft = draft();
		this.transactions.executeWithoutResult((status) -> this.drafts.save(draft));
		this.transactions.executeWithoutResult((status) -> this.drafts.deleteById(draft.id));
		assertThatException()
			.isThrownBy(() -> this.transactions.executeWithoutResult((status) -> this.drafts.save(draft)))
			.withStackTraceContaining("StaleObjectStateException");
		assertThat(this.drafts.existsById(draft.id)).isFalse();
	}

	private Draft draft() {
		Draft draft = new Draft();
		draft.id = new DraftId(this.context.getBean(SnowflakeGenerator.class).nextId());
		return draft;
	}

	record SaleId(long value) implements TypedId {
	}

	record BuyerId(long value) implements TypedId {
	}

	record ReceiptId(long value) implements TypedId {
	}

	record TagId(long value) implements TypedId {
	}

	record RefundId(long value) implements TypedId {
	}

	record PositionId(long value) implements TypedId {
	}

	record DraftId(long value) implements TypedId, Comparable<DraftId> {

		@Override
		public int compareTo(DraftId other) {
			return Long.compare(this.value, other.value);
		}

	}

	record Line(SaleId id, BuyerId buyer) {
	}

	@Entity(name = "Sale")
	static class Sale {

		@Id
		@SnowflakeId
		SaleId id;

		BuyerId buyer = BUYER;

		@BlockId(value = "receipts", nonKey = true)
		ReceiptId receipt;

		Long legacy = 42L;

		String note = "new dev.firn.id.autoconfigure.persistence.hibernate.JpaTypedIdTests$SaleId(s.id)";

		@ElementCollection(fetch = FetchType.EAGER)
		List<TagId> tags = new ArrayList<>(List.of(new TagId(5)));

	}

	@MappedSuperclass
	abstract static class Keyed<K extends TypedId> {

		@Id
		@SnowflakeId
		K id;

	}

	@Entity(name = "Refund")
	static class Refund extends Keyed<RefundId> {

		@ManyToOne
		Sale sale;

	}

	@Entity(name = "SalePosition")
	static class Position {

		@EmbeddedId
		PositionKey key = new PositionKey("acme", null);

	}

	@Embeddable
	record PositionKey(String tenant, @SnowflakeId PositionId id) {
	}

	@Entity(name = "Draft")
	static class Draft {

		@Id
		DraftId id;

		@Version
		Long version;

		@Override
		public boolean equals(Object other) {
			return other instanceof Draft draft && this.id.equals(draft.id);
		}

		@Override
		public int hashCode() {
			return this.id.hashCode();
		}

	}

	interface Drafts extends JpaRepository<Draft, DraftId> {

		Window<Draft> findFirstByOrderById(ScrollPosition position);

	}

	interface Sales extends JpaRepository<Sale, SaleId> {

		long countByBuyer(BuyerId buyer);

		long countByIdBetween(SaleId from, SaleId to);

		long countByIdGreaterThan(SaleId id);

		List<Line> findByBuyer(BuyerId buyer);

		Window<Sale> findFirst2ByOrderById(ScrollPosition position);

		@Query(value = "select count(*) from Sale where id = :id", nativeQuery = true)
		long nativeCount(SaleId id);

		@Query(value = "select id from Sale order by id", nativeQuery = true)
		List<SaleId> nativeIds();

		@Query("select s.id from Sale s order by s.id")
		List<SaleId> ids();

		@Query("select id from Sale order by id")
		List<SaleId> unqualifiedIds();

		@Query("select max(s.id) from Sale s")
		Optional<SaleId> last();

		@Query("select distinct s.buyer from Sale s")
		List<BuyerId> buyers();

		@Query("select distinct t from Sale s join s.tags t")
		List<TagId> tags();

		@Query("select s.id from Sale s")
		Page<SaleId> page(Pageable page);

		@Query("select s.id, s.buyer from Sale s")
		List<Line> lines();

		@Query("select s.legacy from Sale s")
		List<BuyerId> fromALong();

		@Query("select s.id from Sale s where s.note = 'new dev.firn.id.autoconfigure.persistence.hibernate.JpaTypedIdTests$SaleId(s.id)' order by s.id")
		List<SaleId> besideALiteral();

	}

}
