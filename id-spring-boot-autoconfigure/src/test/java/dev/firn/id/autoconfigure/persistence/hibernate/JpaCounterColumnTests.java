package dev.firn.id.autoconfigure.persistence.hibernate;

import java.util.Map;
import java.util.stream.Collectors;

import javax.sql.DataSource;

import dev.firn.id.autoconfigure.persistence.TestContexts;
import dev.firn.id.autoconfigure.persistence.column.MappedColumns;
import dev.firn.id.entity.BlockId;
import jakarta.persistence.AttributeOverride;
import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.SecondaryTable;
import org.hibernate.Version;
import org.junit.jupiter.api.Test;

import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** Each kind of mapping leads to the column that holds its counter's numbers. */
class JpaCounterColumnTests {

	private static Map<String, Long> highest(String rows, Class<?>... entities) {
		try (ConfigurableApplicationContext context = TestContexts.jpa(entities)) {
			new JdbcTemplate(context.getBean(DataSource.class)).execute(rows);
			return context.getBean("firnEntityColumns", MappedColumns.class)
				.find()
				.stream()
				.collect(Collectors.toMap((mapped) -> mapped.attribute().counter(),
						(mapped) -> mapped.column().highest(Long.MAX_VALUE), Math::max));
		}
	}

	@Test
	void inheritanceSecondaryTablesAndEmbeddedValues() {
		assertThat(
				highest("""
						INSERT INTO vehicle (id) VALUES (2), (201); INSERT INTO truck (id, plate) VALUES (2, 301);
						INSERT INTO memo (id) VALUES (5); INSERT INTO letter (id) VALUES (401);
						INSERT INTO parcel (id) VALUES (1); INSERT INTO parcel_label (id, label_no, code) VALUES (1, 501, '601');
						INSERT INTO part (shop, number) VALUES (9000, 701)""",
						Vehicle.class, Truck.class, Paper.class, Memo.class, Letter.class, Parcel.class, Part.class))
			.isEqualTo(Map.of("vehicles", 201L, "plates", 301L, "papers", 401L, "labels", 501L, "codes", 601L, "parts",
					701L));
	}

	@Test
	void aPartOfAnIdClassWhereHibernateGeneratesOne() {
		String row = "INSERT INTO seat (hall, number) VALUES (9000, 801)";
		if (Version.getVersionString().startsWith("6.")) {
			assertThatThrownBy(() -> highest(row, Seat.class)).hasStackTraceContaining("one of several @Id attributes");
		}
		else {
			assertThat(highest(row, Seat.class)).isEqualTo(Map.of("seats", 801L));
		}
	}

	@Entity(name = "Vehicle")
	@Inheritance(strategy = InheritanceType.JOINED)
	static class Vehicle {

		@Id
		@BlockId("vehicles")
		Long id;

	}

	@Entity(name = "Truck")
	static class Truck extends Vehicle {

		@BlockId(value = "plates", nonKey = true)
		Long plate;

	}

	@Entity(name = "Paper")
	@Inheritance(strategy = InheritanceType.TABLE_PER_CLASS)
	abstract static class Paper {

		@Id
		@BlockId("papers")
		Long id;

	}

	@Entity(name = "Memo")
	static class Memo extends Paper {

	}

	@Entity(name = "Letter")
	static class Letter extends Paper {

	}

	@Entity(name = "Parcel")
	@SecondaryTable(name = "parcel_label")
	static class Parcel {

		@Id
		Long id;

		@Embedded
		@AttributeOverride(name = "number", column = @Column(name = "label_no", table = "parcel_label"))
		Label label;

		@BlockId(value = "codes", nonKey = true)
		@Column(table = "parcel_label")
		String code;

	}

	@Embeddable
	static class Label {

		@BlockId(value = "labels", nonKey = true)
		Long number;

	}

	@Entity(name = "Part")
	static class Part {

		@EmbeddedId
		PartKey key;

	}

	@Embeddable
	static class PartKey {

		Long shop;

		@BlockId("parts")
		Long number;

	}

	@Entity(name = "Seat")
	@IdClass(SeatKey.class)
	static class Seat {

		@Id
		Long hall;

		@Id
		@BlockId("seats")
		Long number;

	}

	static class SeatKey {

		Long hall;

		Long number;

	}

}
