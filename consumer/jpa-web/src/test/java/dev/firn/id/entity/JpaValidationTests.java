package dev.firn.id.entity;

import java.util.UUID;

import dev.firn.id.autoconfigure.persistence.TestContexts;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.validation.ConstraintViolationException;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import org.hibernate.SessionFactory;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

/** It is here, and not with the other mapping tests, because it needs a validator. */
class JpaValidationTests {

	@Test
	void validationSeesGeneratedColumns() {
		try (var context = TestContexts.jpa(Checked.class)) {
			SessionFactory sessions = context.getBean(EntityManagerFactory.class).unwrap(SessionFactory.class);
			Checked persisted = new Checked();
			sessions.inTransaction((session) -> {
				session.persist(persisted);
				persisted.name = "changed";
			});
			Checked inserted = new Checked();
			sessions.inStatelessTransaction((session) -> session.insert(inserted));
			sessions.inTransaction((session) -> {
				assertThat(session.find(Checked.class, persisted.id).number).isNotNull().isEqualTo(persisted.number);
				assertThat(session.find(Checked.class, inserted.id).seal).isEqualTo(inserted.seal);
			});

			Checked invalid = new Checked();
			invalid.name = null;
			assertThatException().isThrownBy(() -> sessions.inTransaction((session) -> session.persist(invalid)))
				.withStackTraceContaining(ConstraintViolationException.class.getName());
		}
	}

	@Entity(name = "Checked")
	static class Checked {

		@Id
		@SnowflakeId
		Long id;

		@NotNull
		String name = "new";

		@NotNull
		@SnowflakeId(nonKey = true)
		Long number;

		@Valid
		@Embedded
		Seal seal = new Seal(null, "red");

	}

	@Embeddable
	record Seal(@NotNull @UuidV7Id(nonKey = true) UUID mark, String colour) {
	}

}
