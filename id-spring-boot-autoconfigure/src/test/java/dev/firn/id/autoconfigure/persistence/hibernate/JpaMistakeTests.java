package dev.firn.id.autoconfigure.persistence.hibernate;

import java.util.List;
import java.util.stream.Stream;

import dev.firn.id.StartRefusedException;
import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.persistence.TestContexts;
import dev.firn.id.entity.BlockId;
import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.entity.UuidV7Id;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.Transient;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

import org.springframework.core.NestedExceptionUtils;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

class JpaMistakeTests {

	static Stream<Arguments> mistakes() {
		return Stream.of(arguments(IntegerKey.class, "IntegerKey.id is of type Integer", "Long, long, String"),
				arguments(GenericInteger.class, "GenericInteger.id is of type Integer", "Long, long, String"),
				arguments(LongUuid.class, "LongUuid.id is of type Long", "UUID, String"),
				arguments(Generated.class, "Generated.id also has @GeneratedValue", "Remove one"),
				arguments(ForeignKey.class, "ForeignKey.customerId is not the key", "@SnowflakeRef"),
				arguments(EmbeddedForeignKey.class, "Part.customerId is not the key", "@SnowflakeRef"),
				arguments(NonKeyKey.class, "NonKeyKey.id is the key", "Remove nonKey"),
				arguments(OnGetter.class, "OnGetter.id is not on the field", "to the field"),
				arguments(OnField.class, "OnField.id is not on the getter", "to the getter"),
				arguments(Unmapped.class, "Unmapped.number is not mapped", "persistent attribute"),
				arguments(NotInserted.class, "NotInserted.number is left out of inserts", "insertable = false"),
				arguments(Elements.class, "Part.customerId is in the element collection", "an entity"),
				arguments(InIdClass.class, "IdClassKey.id is in the id class", "entity's @Id"),
				arguments(WholeKey.class, "WholeKey.id is on a whole embedded value", "to the part"),
				arguments(EmbeddableTypedKey.class, "EmbeddableTypedKey.id is on a whole embedded value", "use @Id"),
				arguments(TwoFields.class, "WideId has 2 fields", "record WideId(long value) implements TypedId"),
				arguments(TypedUuid.class, "TypedUuid.id is of type SaleId", "UUID, String"),
				arguments(Twice.class, "Twice.id has a second generating annotation", "Keep one"),
				arguments(Misnamed.class, "Misnamed.id cannot be generated", "'legacey'. The names are: legacy."),
				arguments(BadCounter.class, "BadCounter.id cannot be generated", "'My Orders' cannot name a counter"));
	}

	@ParameterizedTest
	@MethodSource("mistakes")
	void mistakeStopsStartUpNamingEntityAndAttribute(Class<?> entity, String problem, String remedy) {
		assertThatException().isThrownBy(() -> TestContexts.jpa(entity))
			.extracting(NestedExceptionUtils::getMostSpecificCause)
			.isInstanceOfSatisfying(StartRefusedException.class, (refusal) -> {
				assertThat(refusal.problem()).contains(problem);
				assertThat(refusal.remedy()).contains(remedy);
			});
	}

	@Entity(name = "NotInserted")
	static class NotInserted {

		@Id
		Long id;

		@Column(insertable = false)
		@SnowflakeId(nonKey = true)
		Long number;

	}

	@Entity(name = "IntegerKey")
	static class IntegerKey {

		@Id
		@SnowflakeId
		Integer id;

	}

	@MappedSuperclass
	abstract static class Generic<T> {

		@Id
		@SnowflakeId
		T id;

	}

	@Entity(name = "GenericInteger")
	static class GenericInteger extends Generic<Integer> {

	}

	@Entity(name = "LongUuid")
	static class LongUuid {

		@Id
		@UuidV7Id
		Long id;

	}

	@Entity(name = "Generated")
	static class Generated {

		@Id
		@SnowflakeId
		@GeneratedValue(strategy = GenerationType.IDENTITY)
		Long id;

	}

	@Entity(name = "ForeignKey")
	static class ForeignKey {

		@Id
		Long id;

		@SnowflakeId
		Long customerId;

	}

	@Embeddable
	static class Part {

		@SnowflakeId
		Long customerId;

	}

	@Entity(name = "EmbeddedForeignKey")
	static class EmbeddedForeignKey {

		@Id
		Long id;

		@Embedded
		Part part;

	}

	@Entity(name = "NonKeyKey")
	static class NonKeyKey {

		@Id
		@SnowflakeId(nonKey = true)
		Long id;

	}

	@Entity(name = "OnGetter")
	static class OnGetter {

		@Id
		Long id;

		@SnowflakeId
		Long getId() {
			return this.id;
		}

	}

	@Entity(name = "OnField")
	static class OnField {

		@SnowflakeId
		Long id;

		@Id
		Long getId() {
			return this.id;
		}

		void setId(Long id) {
			this.id = id;
		}

	}

	@Entity(name = "Unmapped")
	static class Unmapped {

		@Id
		Long id;

		@Transient
		@SnowflakeId(nonKey = true)
		Long number;

	}

	@Entity(name = "Elements")
	static class Elements {

		@Id
		Long id;

		@ElementCollection
		List<Part> parts;

	}

	@Entity(name = "BadCounter")
	static class BadCounter {

		@Id
		@BlockId("My Orders")
		Long id;

	}

	@Embeddable
	record Pair(Long first, Long second) {
	}

	@Entity(name = "WholeKey")
	static class WholeKey {

		@EmbeddedId
		@SnowflakeId
		Pair id;

	}

	@Embeddable
	record EmbeddableId(long number) implements TypedId {

		@Override
		public long value() {
			return this.number;
		}

	}

	@Entity(name = "EmbeddableTypedKey")
	static class EmbeddableTypedKey {

		@EmbeddedId
		@SnowflakeId
		EmbeddableId id;

	}

	record WideId(long value, String tenant) implements TypedId {
	}

	@Entity(name = "TwoFields")
	static class TwoFields {

		@Id
		Long id;

		WideId other;

	}

	@Entity(name = "TypedUuid")
	static class TypedUuid {

		@Id
		@UuidV7Id
		JpaTypedIdTests.SaleId id;

	}

	@Entity(name = "Twice")
	static class Twice {

		@Id
		@JpaAnnotationTests.TeamId
		@BlockId("twice")
		Long id;

	}

	@Entity(name = "Misnamed")
	static class Misnamed {

		@Id
		@SnowflakeId(generator = "legacey")
		Long id;

	}

	@Entity(name = "InIdClass")
	@IdClass(IdClassKey.class)
	static class InIdClass {

		@Id
		String tenant;

		@Id
		Long id;

	}

	static class IdClassKey {

		String tenant;

		@SnowflakeId
		Long id;

	}

}
