package dev.firn.id.autoconfigure.persistence.hibernate;

import java.util.UUID;

import dev.firn.id.autoconfigure.persistence.TestContexts;
import dev.firn.id.entity.BlockId;
import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.entity.UuidV7Id;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import org.hibernate.SessionFactory;
import org.hibernate.Version;
import org.hibernate.annotations.NaturalId;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;

import org.springframework.context.ConfigurableApplicationContext;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

/** A generated column that is not the key is filled once, and kept. */
@TestInstance(Lifecycle.PER_CLASS)
class JpaColumnTests {

	private ConfigurableApplicationContext context;

	private SessionFactory sessions;

	@BeforeAll
	void start() {
		this.context = TestContexts.jpa(Parcel.class, Natural.class);
		this.sessions = this.context.getBean(EntityManagerFactory.class).unwrap(SessionFactory.class);
	}

	@AfterAll
	void stop() {
		this.context.close();
	}

	@Test
	void changeBeforeTheFirstFlushKeepsEveryColumn() {
		Parcel parcel = new Parcel();
		this.sessions.inTransaction((session) -> {
			session.persist(parcel);
			parcel.name = "changed";
		});
		assertStored(parcel);
		assertStored(this.sessions.fromTransaction((session) -> {
			Parcel merged = session.merge(new Parcel());
			merged.name = "changed";
			return merged;
		}));
	}

	@Test
	void embeddedValueThatWasNullIsKeptToo() {
		Parcel parcel = new Parcel();
		parcel.sticker = null;
		parcel.seal = null;
		this.sessions.inTransaction((session) -> {
			session.persist(parcel);
			parcel.name = "changed";
		});
		assertStored(parcel);
	}

	@Test
	void upsertFillsANewRowAndKeepsWhatIsSet() {
		Parcel parcel = new Parcel();
		parcel.id = 42L;
		if (Version.getVersionString().startsWith("7.2.")) {
			// This version's statement has no column that cannot be updated.
			assertThatException()
				.isThrownBy(() -> this.sessions.inStatelessTransaction((session) -> session.upsert(parcel)))
				.withMessageContaining("NULL not allowed");
			return;
		}
		this.sessions.inStatelessTransaction((session) -> session.upsert(parcel));
		assertStored(parcel);
		Long number = parcel.number;
		parcel.name = "changed";
		this.sessions.inStatelessTransaction((session) -> session.upsert(parcel));
		assertStored(parcel);
		assertThat(parcel.number).isEqualTo(number);
	}

	@Test
	void naturalIdFindsItsEntity() {
		Natural natural = new Natural();
		this.sessions.inTransaction((session) -> {
			session.persist(new Natural());
			session.persist(natural);
			natural.name = "changed";
			session.flush();
			natural.name = "changed again";
			session.flush();
			assertThat(session.bySimpleNaturalId(Natural.class).load(natural.number)).isSameAs(natural);
		});
		this.sessions
			.inTransaction((session) -> assertThat(session.bySimpleNaturalId(Natural.class).load(natural.number).id)
				.isEqualTo(natural.id));
	}

	/** Version 7 leaves such a column out of every update. */
	@Test
	void columnCanStillBeClearedOnHibernate6() {
		Parcel parcel = new Parcel();
		this.sessions.inTransaction((session) -> session.persist(parcel));
		this.sessions.inTransaction((session) -> session.find(Parcel.class, parcel.id).number = null);
		assertThat(find(Parcel.class, parcel.id).number)
			.isEqualTo(Version.getVersionString().startsWith("6.") ? null : parcel.number);
	}

	private void assertStored(Parcel parcel) {
		assertThat(parcel.number).isPositive();
		assertThat(parcel.primitive).isPositive();
		assertThat(parcel.sticker.code).isNotEmpty();
		assertThat(parcel.seal.mark()).isNotNull();
		assertThat(find(Parcel.class, parcel.id)).usingRecursiveComparison().isEqualTo(parcel);
	}

	private <T> T find(Class<T> type, Object id) {
		return this.sessions.fromTransaction((session) -> session.find(type, id));
	}

	@Entity(name = "Parcel")
	static class Parcel {

		@Id
		@SnowflakeId
		Long id;

		String name;

		@SnowflakeId(nonKey = true)
		Long number;

		@BlockId(value = "parcels", nonKey = true)
		long primitive;

		@Embedded
		Sticker sticker = new Sticker();

		@Embedded
		Seal seal = new Seal(null, "red");

	}

	@Embeddable
	static class Sticker {

		@SnowflakeId(nonKey = true)
		String code;

	}

	@Embeddable
	record Seal(@UuidV7Id(nonKey = true) UUID mark, String colour) {
	}

	@Entity(name = "NaturalKey")
	static class Natural {

		@Id
		@SnowflakeId
		Long id;

		String name;

		@NaturalId
		@SnowflakeId(nonKey = true)
		Long number;

	}

}
