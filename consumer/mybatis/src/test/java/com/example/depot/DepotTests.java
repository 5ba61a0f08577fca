package com.example.depot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.test.context.SpringBootTest;

import static org.assertj.core.api.Assertions.assertThat;

@SpringBootTest
class DepotTests {

	@Autowired
	Parcels parcels;

	@Test
	void lazyMappersFillToo() {
		try (var context = SpringApplication.run(DepotApplication.class, "--mybatis.lazy-initialization=true",
				"--spring.main.lazy-initialization=true", "--mybatis.mapper-locations=")) {
			Parcel parcel = new Parcel();
			context.getBean(Parcels.class).insert(parcel);
			assertThat(parcel.id.value()).isPositive();
		}
	}

	@Test
	void typedIdsAreFilledStoredAndReadThroughAnnotationsAndXml() {
		List<Parcel> first = List.of(new Parcel(), new Parcel());
		this.parcels.insertAll("cup", first);
		assertThat(this.parcels.idsOf("cup")).containsExactly(first.get(0).id, first.get(1).id);
		assertThat(this.parcels.find(first.get(0).id).replaces).isNull();

		Parcel second = new Parcel();
		second.replaces = first.get(0).id;
		this.parcels.insert(second);
		assertThat(this.parcels.find(second.id)).usingRecursiveComparison().isEqualTo(second);
	}

	@Test
	void jdbcClientAndJooqReadEachOthersIds(@Autowired JdbcParcels jdbc, @Autowired JooqParcels jooq) {
		ParcelId kettle = jdbc.add("kettle");
		ParcelId pot = jooq.add("pot");
		assertThat(jooq.find("kettle")).isEqualTo(kettle);
		assertThat(jdbc.find("pot")).isEqualTo(pot);
		assertThat(pot.value()).isGreaterThan(kettle.value());
	}

	@ParameterizedTest
	@ValueSource(strings = { "JdbcParcels", "JooqParcels" })
	void theManualShowsTheseClasses(String name) throws IOException {
		String source = Files.readString(Path.of("src/main/java/com/example/depot", name + ".java"));
		assertThat(Files.readString(Path.of("../../docs/sql.md")))
			.containsIgnoringWhitespaces(source.substring(source.indexOf("@Component")));
	}

}
