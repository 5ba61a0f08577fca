package dev.firn.id.autoconfigure.persistence.hibernate;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.Map;
import java.util.UUID;

import dev.firn.id.IdLayout;
import dev.firn.id.autoconfigure.persistence.TestContexts;
import dev.firn.id.entity.BlockId;
import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.entity.UuidV7Id;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.MapsId;
import jakarta.persistence.OneToOne;
import org.hibernate.SessionFactory;
import org.hibernate.generator.AnnotationBasedGenerator;
import org.hibernate.integrator.spi.Integrator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;

import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.annotation.AliasFor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

/** Composed annotations, named generators, HQL inserts, and unset values. */
@TestInstance(Lifecycle.PER_CLASS)
public class JpaAnnotationTests {

	private ConfigurableApplicationContext context;

	private SessionFactory sessions;

	@BeforeAll
	void start() {
		this.context = TestContexts.jpa(Ticket.class, Stub.class, Seat.class, Visit.class, Legacy.class);
		this.sessions = this.context.getBean(EntityManagerFactory.class).unwrap(SessionFactory.class);
	}

	@AfterAll
	void stop() {
		this.context.close();
	}

	@Test
	void composedAnnotationsGenerateKeysAndColumns() {
		Ticket ticket = persist(new Ticket());
		assertThat(nodeOf(ticket.id)).isEqualTo(TestContexts.NODE);
		assertThat(ticket.number).isPositive();
		assertThat(ticket.trace.version()).isEqualTo(7);
		assertThat(nodeOf(persist(new Seat()).key.id)).isEqualTo(TestContexts.NODE);
	}

	@Test
	void composedAnnotationYieldsToMapsIdAndRefusesAPresetKey() {
		Stub stub = persist(new Stub());
		assertThat(stub.id).isNotNull().isEqualTo(stub.ticket.id);
		Ticket preset = new Ticket();
		preset.id = 42L;
		assertThatException().isThrownBy(() -> persist(preset)).withMessageContaining("etached entity");
	}

	@Test
	void namedGeneratorIsUsedWhereItIsNamed() {
		Legacy legacy = persist(new Legacy());
		assertThat(nodeOf(legacy.id)).isEqualTo(TestContexts.LEGACY_NODE);
		assertThat(nodeOf(legacy.successor)).isEqualTo(TestContexts.NODE);
	}

	@Test
	void nilUuidIsUnset() {
		UUID nil = new UUID(0, 0);
		Visit visit = new Visit();
		visit.id = nil;
		visit.trace = nil.toString();
		persist(visit);
		assertThat(visit.id.version()).isEqualTo(7);
		assertThat(UUID.fromString(visit.trace).version()).isEqualTo(7);

		Visit detached = new Visit();
		detached.id = nil;
		Visit merged = this.sessions.fromTransaction((session) -> session.merge(detached));
		assertThat(merged.id.version()).isEqualTo(7);
	}

	@Test
	void hqlInsertGetsAKey() {
		this.sessions.inTransaction((session) -> {
			session.createMutationQuery("insert into Legacy (name) values ('kettle')").executeUpdate();
			session.createMutationQuery("insert into Legacy (name) values ('kettle'), ('kettle')").executeUpdate();
			assertThat(session.createQuery("select id from Legacy where name = 'kettle'", Long.class).list()).hasSize(3)
				.allSatisfy((id) -> assertThat(nodeOf(id)).isEqualTo(TestContexts.LEGACY_NODE));
		});
	}

	@Test
	void hqlInsertFromASelectIsRefusedByHibernate() {
		assertThatException().isThrownBy(() -> this.sessions
			.inTransaction((session) -> session.createMutationQuery("insert into Legacy (name) select name from Legacy")
				.executeUpdate()))
			.withMessageContaining("bulk");
	}

	/** Hibernate's own versions of these do nothing, so one left out would go unseen. */
	@Test
	void everyFormOfAHookThatIsNotDeprecatedIsImplemented() {
		Map.of(HibernateKeyGenerator.class, AnnotationBasedGenerator.class, HibernateColumnGenerator.class,
				AnnotationBasedGenerator.class, HibernateMappingCheck.class, Integrator.class)
			.forEach(
					(ours, hooks) -> assertThat(hooks.getDeclaredMethods())
						.filteredOn((hook) -> !hook.isAnnotationPresent(Deprecated.class))
						.isNotEmpty()
						.allSatisfy((hook) -> assertThat(
								ours.getMethod(hook.getName(), hook.getParameterTypes()).getDeclaringClass())
							.isEqualTo(ours)));
	}

	private int nodeOf(long id) {
		return IdLayout.DEFAULT.decode(id).node();
	}

	private <T> T persist(T entity) {
		this.sessions.inTransaction((session) -> session.persist(entity));
		return entity;
	}

	@SnowflakeId
	@Retention(RetentionPolicy.RUNTIME)
	@interface TeamId {

	}

	@TeamId
	@Retention(RetentionPolicy.RUNTIME)
	public @interface ProjectId {

	}

	@BlockId(value = "unnamed", nonKey = true)
	@Retention(RetentionPolicy.RUNTIME)
	@interface Serial {

		@AliasFor(annotation = BlockId.class)
		String value();

	}

	@UuidV7Id(nonKey = true)
	@Retention(RetentionPolicy.RUNTIME)
	@interface Trace {

	}

	@MappedSuperclass
	abstract static class Base {

		@Id
		@TeamId
		Long id;

	}

	@Entity(name = "Ticket")
	static class Ticket extends Base {

		@Serial("tickets")
		Long number;

		@Trace
		UUID trace;

	}

	@Entity(name = "Stub")
	static class Stub extends Base {

		@MapsId
		@OneToOne(cascade = CascadeType.ALL)
		Ticket ticket = new Ticket();

	}

	@Entity(name = "Seat")
	static class Seat {

		@EmbeddedId
		SeatKey key = new SeatKey();

	}

	@Embeddable
	static class SeatKey {

		String hall = "main";

		@ProjectId
		Long id;

	}

	@Entity(name = "Visit")
	static class Visit {

		@Id
		@UuidV7Id
		UUID id;

		@UuidV7Id(nonKey = true)
		String trace;

	}

	@Entity(name = "Legacy")
	static class Legacy {

		@Id
		@SnowflakeId(generator = "legacy")
		Long id;

		@SnowflakeId(nonKey = true)
		Long successor;

		String name;

	}

}
