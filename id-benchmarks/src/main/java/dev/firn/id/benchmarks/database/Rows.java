package dev.firn.id.benchmarks.database;

import dev.firn.id.TypedId;
import dev.firn.id.entity.SnowflakeId;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.SequenceGenerator;
import org.jspecify.annotations.Nullable;

/** Entities that differ only in where their key comes from. */
final class Rows {

	private Rows() {
	}

	@MappedSuperclass
	static class Row {

		String item = "kettle";

		int quantity = 1;

	}

	@Entity(name = "BySnowflake")
	static class BySnowflake extends Row {

		@Id
		@SnowflakeId
		@Nullable Long id;

	}

	record RowId(long value) implements TypedId {
	}

	@Entity(name = "ByTypedId")
	static class ByTypedId extends Row {

		@Id
		@SnowflakeId
		@Nullable RowId id;

	}

	@Entity(name = "ByIdentity")
	static class ByIdentity extends Row {

		@Id
		@GeneratedValue(strategy = GenerationType.IDENTITY)
		@Nullable Long id;

	}

	@Entity(name = "BySequence")
	static class BySequence extends Row {

		@Id
		@GeneratedValue(strategy = GenerationType.SEQUENCE)
		@Nullable Long id;

	}

	@Entity(name = "ByLongSequence")
	static class ByLongSequence extends Row {

		@Id
		@GeneratedValue(generator = "thousands")
		@SequenceGenerator(name = "thousands", allocationSize = 1000)
		@Nullable Long id;

	}

}
