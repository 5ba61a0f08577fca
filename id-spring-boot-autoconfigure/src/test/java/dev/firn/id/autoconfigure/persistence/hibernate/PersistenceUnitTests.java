package dev.firn.id.autoconfigure.persistence.hibernate;

import java.io.Serializable;
import java.util.Map;

import javax.sql.DataSource;

import dev.firn.id.IdLayout;
import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.persistence.TestContexts;
import dev.firn.id.autoconfigure.persistence.hibernate.JpaMappingTests.Invoice;
import dev.firn.id.autoconfigure.persistence.hibernate.JpaMappingTests.Plain;
import dev.firn.id.autoconfigure.persistence.hibernate.JpaMappingTests.Primitive;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.block.CounterStatus;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import org.junit.jupiter.api.Test;

import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

class PersistenceUnitTests {

	@Test
	void eachContextInAJvmUsesItsOwnGenerator() {
		try (var first = TestContexts.jpa(1, Plain.class); var second = TestContexts.jpa(2, Plain.class)) {
			assertThat(nodeOfNew(first.getBean(EntityManagerFactory.class), new Plain())).isEqualTo(1);
			assertThat(nodeOfNew(second.getBean(EntityManagerFactory.class), new Plain())).isEqualTo(2);
		}
	}

	@Test
	void unitsShareTheGeneratorHoweverTheyWereBuilt() {
		try (var context = TestContexts.withGenerators(3)) {
			context.registerBean("managed", LocalContainerEntityManagerFactoryBean.class,
					() -> TestContexts.unit(context.getBean(DataSource.class), Plain.class));
			context.registerBean("handBuilt", EntityManagerFactory.class, () -> handBuilt(context, Map.of()));
			context.refresh();
			assertThat(nodeOfNew(context.getBean("managed", EntityManagerFactory.class), new Plain())).isEqualTo(3);
			assertThat(nodeOfNew(context.getBean("handBuilt", EntityManagerFactory.class), new Primitive()))
				.isEqualTo(3);
		}
	}

	@Test
	void unitThatIsNoBeanIsToldWhichPropertyToSet() {
		try (var context = TestContexts.withGenerators(3)) {
			context.refresh();
			try (EntityManagerFactory unseen = handBuilt(context, Map.of())) {
				assertThatException().isThrownBy(() -> nodeOfNew(unseen, new Primitive()))
					.withMessageContainingAll("Primitive.id", "firn.bean-factory");
			}
			try (EntityManagerFactory told = handBuilt(context, Map.of("firn.bean-factory", context))) {
				assertThat(nodeOfNew(told, new Primitive())).isEqualTo(3);
			}
		}
	}

	@Test
	void unitFindsTheTypedIdsOfItsEntitiesUnlessItWasStartedByHand() {
		try (var context = TestContexts.withGenerators(3)) {
			context.registerBean(LocalContainerEntityManagerFactoryBean.class,
					() -> TestContexts.unit(context.getBean(DataSource.class), Typed.class));
			context.refresh();
			var unit = TestContexts.unit(context.getBean(DataSource.class), Typed.class);
			assertThatException().isThrownBy(unit::afterPropertiesSet)
				.withStackTraceContaining("Typed.id is a typed id that Hibernate would store as bytes")
				.withStackTraceContaining("firn.typed-ids");
			unit.setJpaPropertyMap(Map.of("firn.typed-ids", Key.class.getName(), "hibernate.hbm2ddl.auto", "validate"));
			unit.afterPropertiesSet();
			unit.destroy();
		}
	}

	@Test
	void firstBlockIsFetchedBeforeAnyTransaction() {
		try (var context = TestContexts.jpa(Invoice.class)) {
			assertThat(context.getBean(BlockCounters.class).status()).extracting(CounterStatus::remaining)
				.singleElement()
				.isNotEqualTo(0L);
		}
	}

	private EntityManagerFactory handBuilt(AnnotationConfigApplicationContext context, Map<String, ?> properties) {
		var unit = TestContexts.unit(context.getBean(DataSource.class), Primitive.class);
		unit.setJpaPropertyMap(properties);
		unit.afterPropertiesSet();
		return unit.getObject();
	}

	private int nodeOfNew(EntityManagerFactory factory, Object entity) {
		try (EntityManager manager = factory.createEntityManager()) {
			manager.persist(entity);
			return IdLayout.DEFAULT.decode((Long) factory.getPersistenceUnitUtil().getIdentifier(entity)).node();
		}
	}

	record Key(long value) implements TypedId, Serializable {
	}

	@Entity(name = "Typed")
	static class Typed {

		@Id
		Key id;

	}

}
