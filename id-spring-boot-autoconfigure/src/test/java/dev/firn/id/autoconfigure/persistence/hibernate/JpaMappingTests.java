package dev.firn.id.autoconfigure.persistence.hibernate;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

import dev.firn.id.IdLayout;
import dev.firn.id.autoconfigure.persistence.TestContexts;
import dev.firn.id.entity.BlockId;
import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.entity.SnowflakeRef;
import dev.firn.id.entity.UuidV7Id;
import dev.firn.id.form.BitReversal;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.MapsId;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OneToOne;
import jakarta.persistence.OptimisticLockException;
import org.hibernate.SessionFactory;
import org.hibernate.Version;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;

import org.springframework.context.ConfigurableApplicationContext;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

@TestInstance(Lifecycle.PER_CLASS)
class JpaMappingTests {

	private ConfigurableApplicationContext context;

	private SessionFactory sessions;

	@BeforeAll
	void start() {
		this.context = TestContexts.jpa(Plain.class, Primitive.class, Text.class, Getter.class, GenericLong.class,
				GenericText.class, Animal.class, Dog.class, Parent.class, Detail.class, InheritedDetail.class,
				Imported.class, Tracked.class, Line.class, RecordLine.class, Invoice.class, Event.class,
				Scattered.class);
		this.sessions = this.context.getBean(EntityManagerFactory.class).unwrap(SessionFactory.class);
	}

	@AfterAll
	void stop() {
		this.context.close();
	}

	@Test
	void longKeysComeFromTheGeneratorBean() {
		assertIssued(persist(new Plain()).id);
		assertIssued(persist(new Primitive()).id);
	}

	@Test
	void stringKeyIsPaddedSoThatItSorts() {
		String id = persist(new Text()).id;
		assertThat(id).matches("0\\d{18}");
		assertIssued(Long.parseLong(id));
	}

	@Test
	void propertyAccessIsGenerated() {
		assertIssued(persist(new Getter()).getId());
	}

	@Test
	void genericSuperclassTakesEachEntitysType() {
		assertIssued(persist(new GenericLong()).id);
		assertThat(persist(new GenericText()).id).matches("\\d{19}");
	}

	@Test
	void subclassUsesTheKeyOfItsRoot() {
		long id = persist(new Dog()).id;
		assertIssued(id);
		assertThat(find(Animal.class, id)).isInstanceOf(Dog.class);
	}

	@Test
	void cascadeGeneratesForChildren() {
		Parent parent = new Parent();
		parent.children.addAll(List.of(new Plain(), new Plain()));
		persist(parent);
		assertThat(parent.children).extracting((child) -> child.id)
			.doesNotHaveDuplicates()
			.allSatisfy(this::assertIssued);
	}

	@Test
	void mapsIdSharesTheParentsKey() {
		Detail detail = new Detail();
		detail.plain = new Plain();
		assertThat(persist(detail).id).isNotNull().isEqualTo(detail.plain.id);
	}

	@Test
	void mapsIdOutranksAnInheritedAnnotation() {
		InheritedDetail detail = new InheritedDetail();
		detail.plain = new Plain();
		assertThat(persist(detail).id).isNotNull().isEqualTo(detail.plain.id);
	}

	@Test
	void mergeGeneratesForANewEntityAndKeepsTheKeyOfADetachedOne() {
		Plain saved = merge(new Plain());
		assertIssued(saved.id);
		saved.name = "changed";
		merge(saved);
		assertThat(find(Plain.class, saved.id).name).isEqualTo("changed");
	}

	@Test
	void statelessSessionGenerates() {
		Plain plain = new Plain();
		insert(plain);
		assertIssued(find(Plain.class, plain.id).id);
	}

	@Test
	void insertsAreBatched() {
		this.sessions.getStatistics().clear();
		this.sessions.inTransaction((session) -> Stream.generate(Plain::new).limit(40).forEach(session::persist));
		assertThat(this.sessions.getStatistics().getEntityInsertCount()).isEqualTo(40);
		assertThat(this.sessions.getStatistics().getPrepareStatementCount()).isOne();
	}

	@Test
	void presetKeyIsNeverSilentlyReplaced() {
		Plain plain = new Plain();
		plain.id = 42L;
		assertThatException().isThrownBy(() -> persist(plain)).withMessageContaining("etached entity");
		assertThatExceptionOfType(OptimisticLockException.class).isThrownBy(() -> merge(plain));
		assertThatException().isThrownBy(() -> insert(plain))
			.withMessageContainingAll("Plain.id is already set to 42", "keepPreset");
	}

	@Test
	void presetKeyIsKeptWhereTheMappingOptsIn() {
		persist(imported(1));
		merge(imported(2));
		insert(imported(3));
		assertThat(List.of(1L, 2L, 3L)).allSatisfy((id) -> assertThat(find(Imported.class, id)).isNotNull());
		assertIssued(persist(new Imported()).id);
		assertIssued(merge(new Imported()).id);
	}

	@Test
	void columnIsGeneratedOnceWhereTheMappingOptsIn() {
		Tracked tracked = persist(new Tracked());
		long number = tracked.number;
		assertIssued(number);
		assertThat(tracked.label.code).matches("\\d{19}");
		tracked.customerId = 5L;
		merge(tracked);
		assertThat(find(Tracked.class, tracked.id).number).isEqualTo(number);
	}

	@Test
	void referenceIsNeverGenerated() {
		assertThat(find(Tracked.class, persist(new Tracked()).id).customerId).isNull();
	}

	@Test
	void presetColumnIsKeptOrRefusedButNeverReplaced() {
		Tracked kept = new Tracked();
		kept.label.code = "old";
		assertThat(find(Tracked.class, persist(kept).id).label.code).isEqualTo("old");
		Tracked refused = new Tracked();
		refused.number = 42L;
		assertThatException().isThrownBy(() -> persist(refused))
			.withStackTraceContaining("Tracked.number is already set to 42");
	}

	@Test
	void partOfAnEmbeddedKeyIsGenerated() {
		LineKey key = persist(new Line()).key;
		assertIssued(key.id);
		assertThat(key.tenant).isEqualTo("acme");
		assertIssued(merge(new Line()).key.id);
		assertIssued(persist(new RecordLine()).key.id());
	}

	@Test
	void presetPartOfAKeyIsNeverSilentlyReplaced() {
		Line line = new Line();
		line.key.id = 42L;
		assertThatException().isThrownBy(() -> persist(line)).withMessageContaining("LineKey.id is already set to 42");
	}

	@Test
	void partOfAnIdClassIsGeneratedOrRefusedAtStartUp() {
		if (Version.getVersionString().startsWith("6.")) {
			assertThatException().isThrownBy(() -> TestContexts.jpa(Split.class))
				.withStackTraceContaining("Split.id is one of several @Id attributes");
			return;
		}
		try (ConfigurableApplicationContext other = TestContexts.jpa(Split.class)) {
			Split split = new Split();
			other.getBean(EntityManagerFactory.class)
				.unwrap(SessionFactory.class)
				.inTransaction((session) -> session.persist(split));
			assertIssued(split.id);
		}
	}

	@Test
	void blockIdTakesConsecutiveNumbers() {
		assertThat(List.of(persist(new Invoice()).id, persist(new Invoice()).id)).containsExactly(1L, 2L);
	}

	@Test
	void uuidV7IdFillsUuidsAndStrings() {
		Event event = persist(new Event());
		assertThat(find(Event.class, event.id).id.version()).isEqualTo(7);
		assertThat(UUID.fromString(event.trace).version()).isEqualTo(7);
	}

	@Test
	void bitReversedKeyReversesToAnIssuedId() {
		assertIssued(BitReversal.reverse(persist(new Scattered()).id));
	}

	private void assertIssued(long id) {
		assertThat(IdLayout.DEFAULT.decode(id).node()).isEqualTo(TestContexts.NODE);
		assertThat(IdLayout.DEFAULT.decode(id).time()).isBetween("2026-01-01T00:00:00Z", "2026-01-01T00:01:00Z");
	}

	private <T> T persist(T entity) {
		this.sessions.inTransaction((session) -> session.persist(entity));
		return entity;
	}

	private <T> T merge(T entity) {
		return this.sessions.fromTransaction((session) -> session.merge(entity));
	}

	private void insert(Object entity) {
		this.sessions.inStatelessTransaction((session) -> session.insert(entity));
	}

	private <T> T find(Class<T> type, Object id) {
		return this.sessions.fromTransaction((session) -> session.find(type, id));
	}

	private Imported imported(long id) {
		Imported imported = new Imported();
		imported.id = id;
		return imported;
	}

	@Entity(name = "Plain")
	static class Plain {

		@Id
		@SnowflakeId
		Long id;

		String name;

	}

	@Entity(name = "Primitive")
	static class Primitive {

		@Id
		@SnowflakeId
		long id;

	}

	@Entity(name = "Text")
	static class Text {

		@Id
		@SnowflakeId
		String id;

	}

	@Entity(name = "Getter")
	static class Getter {

		private Long id;

		@Id
		@SnowflakeId
		Long getId() {
			return this.id;
		}

		void setId(Long id) {
			this.id = id;
		}

	}

	@MappedSuperclass
	abstract static class Generic<T extends Serializable> {

		@Id
		@SnowflakeId
		T id;

	}

	@Entity(name = "GenericLong")
	static class GenericLong extends Generic<Long> {

	}

	@Entity(name = "GenericText")
	static class GenericText extends Generic<String> {

	}

	@MappedSuperclass
	abstract static class Base {

		@Id
		@SnowflakeId
		Long id;

	}

	@Entity(name = "Animal")
	@Inheritance(strategy = InheritanceType.JOINED)
	static class Animal extends Base {

	}

	@Entity(name = "Dog")
	static class Dog extends Animal {

	}

	@Entity(name = "Parent")
	static class Parent extends Base {

		@OneToMany(cascade = CascadeType.ALL)
		List<Plain> children = new ArrayList<>();

	}

	@Entity(name = "Detail")
	static class Detail {

		@Id
		@SnowflakeRef
		Long id;

		@MapsId
		@OneToOne(cascade = CascadeType.ALL)
		Plain plain;

	}

	@Entity(name = "InheritedDetail")
	static class InheritedDetail extends Base {

		@MapsId
		@OneToOne(cascade = CascadeType.ALL)
		Plain plain;

	}

	@Entity(name = "Imported")
	static class Imported {

		@Id
		@SnowflakeId(keepPreset = true)
		Long id;

	}

	@Entity(name = "Tracked")
	static class Tracked extends Base {

		@SnowflakeId(nonKey = true)
		@Column(nullable = false)
		Long number;

		@SnowflakeRef
		Long customerId;

		@Embedded
		Label label = new Label();

	}

	@Embeddable
	static class Label {

		@SnowflakeId(nonKey = true, keepPreset = true)
		String code;

	}

	@Entity(name = "Line")
	static class Line {

		@EmbeddedId
		LineKey key = new LineKey();

	}

	@Embeddable
	static class LineKey {

		String tenant = "acme";

		@SnowflakeId
		Long id;

	}

	@Entity(name = "RecordLine")
	static class RecordLine {

		@EmbeddedId
		RecordKey key = new RecordKey("acme", null);

	}

	@Embeddable
	record RecordKey(String tenant, @SnowflakeId Long id) {
	}

	@Entity(name = "Split")
	@IdClass(SplitKey.class)
	static class Split {

		@Id
		String tenant = "acme";

		@Id
		@SnowflakeId
		Long id;

	}

	static class SplitKey {

		String tenant;

		Long id;

	}

	@Entity(name = "Invoice")
	static class Invoice {

		@Id
		@BlockId("invoices")
		Long id;

	}

	@Entity(name = "Event")
	static class Event {

		@Id
		@UuidV7Id
		UUID id;

		@UuidV7Id(nonKey = true)
		String trace;

	}

	@Entity(name = "Scattered")
	static class Scattered {

		@Id
		@SnowflakeId(bitReversed = true)
		Long id;

	}

}
