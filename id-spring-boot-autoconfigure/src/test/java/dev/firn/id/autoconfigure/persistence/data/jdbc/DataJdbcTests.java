package dev.firn.id.autoconfigure.persistence.data.jdbc;

import java.time.DayOfWeek;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

import javax.sql.DataSource;

import dev.firn.id.IdLayout;
import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.persistence.TestContexts;
import dev.firn.id.entity.BlockId;
import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.entity.UuidV7Id;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;

import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.ReadOnlyProperty;
import org.springframework.data.annotation.Transient;
import org.springframework.data.annotation.Version;
import org.springframework.data.jdbc.core.JdbcAggregateOperations;
import org.springframework.data.jdbc.core.mapping.JdbcMappingContext;
import org.springframework.data.jdbc.repository.config.AbstractJdbcConfiguration;
import org.springframework.data.relational.core.mapping.Embedded;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

@TestInstance(Lifecycle.PER_CLASS)
class DataJdbcTests {

	private ConfigurableApplicationContext context;

	private JdbcAggregateOperations aggregates;

	@BeforeAll
	void start() {
		var context = TestContexts.withGenerators(TestContexts.NODE);
		context.register(AbstractJdbcConfiguration.class);
		context.registerBean(NamedParameterJdbcTemplate.class,
				() -> new NamedParameterJdbcTemplate(context.getBean(DataSource.class)));
		context.refresh();
		new JdbcTemplate(context.getBean(DataSource.class)).execute("""
				create table mutable (id bigint primary key, name varchar);
				create table versioned (id char(19) primary key, version int);
				create table basket (id bigint primary key, trace uuid, number bigint);
				create table item (id bigint primary key, name varchar, basket bigint, basket_key int);
				create table rota (id bigint primary key);
				create table shift (id bigint primary key, rota bigint, rota_key varchar);
				create table tag (id bigint primary key, name varchar, basket bigint);
				create table note (id bigint primary key, name varchar, basket bigint, basket_key varchar)""");
		this.context = context;
		this.aggregates = context.getBean(JdbcAggregateOperations.class);
	}

	@AfterAll
	void stop() {
		this.context.close();
	}

	@Test
	void keyIsGeneratedOnceAndThenUpdatedUnder() {
		Mutable mutable = new Mutable();
		this.aggregates.save(mutable);
		long id = mutable.id;
		assertThat(IdLayout.DEFAULT.decode(id).node()).isEqualTo(TestContexts.NODE);
		mutable.name = "changed";
		this.aggregates.save(mutable);
		assertThat(this.aggregates.findById(id, Mutable.class).name).isEqualTo("changed");
	}

	@Test
	void recordIsCopiedWithItsKey() {
		Versioned saved = this.aggregates.save(new Versioned(null, null));
		assertThat(saved.id()).matches("0\\d{18}");
		assertThat(this.aggregates.findById(saved.id(), Versioned.class)).isEqualTo(saved);
	}

	@Test
	void presetKeyIsInsertedAsItIs() {
		this.aggregates.insert(new Versioned("0000000000000000042", null));
		assertThat(this.aggregates.existsById("0000000000000000042", Versioned.class)).isTrue();
	}

	@Test
	void everyEntityInAnAggregateIsFilled() {
		Basket saved = this.aggregates
			.save(new Basket(null, null, new Receipt(null), List.of(new Item(null, "new"), new Item(42L, "old")),
					Set.of(new Tag(null, "red")), Map.of("a", new Note(null, "first"), "b", new Note(null, "second"))));
		assertThat(saved.trace().version()).isEqualTo(7);
		assertThat(saved.receipt().number()).isOne();
		assertThat(saved.items().get(0).id()).isGreaterThan(saved.id());
		assertThat(saved.items().get(1).id()).isEqualTo(42);
		assertThat(saved.notes().get("b").name()).isEqualTo("second");
		assertThat(this.aggregates.findById(saved.id(), Basket.class)).isEqualTo(saved);
		assertThat(this.aggregates.save(saved)).isEqualTo(saved);
	}

	@Test
	void childrenInAnEnumMapAreFilledAndReadOnlyOnesAreNot() {
		Rota saved = this.aggregates.save(new Rota(null, new EnumMap<>(Map.of(DayOfWeek.MONDAY, new Shift(null))),
				List.of(new Item(null, "only shown"))));
		assertThat(new JdbcTemplate(this.context.getBean(DataSource.class))
			.queryForList("select id from shift where rota_key = 'MONDAY'", Long.class))
			.containsExactly(saved.shifts().get(DayOfWeek.MONDAY).id());
		assertThat(saved.shown().get(0).id()).isNull();
	}

	@Test
	void mistakeStopsStartUpNamingEntityAndAttribute() {
		assertRefused(IntegerKey.class, "IntegerKey.id is of type Integer");
		assertRefused(ForeignKey.class, "ForeignKey.customerId is not the key");
		assertRefused(Unmapped.class, "Unmapped.number is not mapped");
		assertRefused(ReadOnly.class, "ReadOnly.number is read-only");
	}

	private void assertRefused(Class<?> aggregate, String problem) {
		var context = TestContexts.withGenerators(TestContexts.NODE);
		context.registerBean(JdbcMappingContext.class, () -> {
			JdbcMappingContext mappings = new JdbcMappingContext();
			mappings.setInitialEntitySet(Set.of(aggregate));
			return mappings;
		});
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(context::refresh)
			.withMessageContaining(problem);
	}

	static class Mutable {

		@Id
		@SnowflakeId
		long id;

		String name;

	}

	record Versioned(@Id @SnowflakeId String id, @Version Integer version) {
	}

	record Basket(@Id @SnowflakeId Long id, @UuidV7Id(nonKey = true) UUID trace, @Embedded.Empty Receipt receipt,
			List<Item> items, Set<Tag> tags, Map<String, Note> notes) {
	}

	record Receipt(@BlockId(value = "receipts", nonKey = true) Long number) {
	}

	record Item(@Id @SnowflakeId Long id, String name) {
	}

	record Tag(@Id @SnowflakeId Long id, String name) {
	}

	record Note(@Id @SnowflakeId Long id, String name) {
	}

	record Rota(@Id @SnowflakeId Long id, EnumMap<DayOfWeek, Shift> shifts, @ReadOnlyProperty List<Item> shown) {
	}

	record Shift(@Id @SnowflakeId Long id) {
	}

	record ReadOnly(@Id Long id, @ReadOnlyProperty @SnowflakeId(nonKey = true) Long number) {
	}

	record IntegerKey(@Id @SnowflakeId Integer id) {
	}

	record ForeignKey(@Id Long id, @SnowflakeId Long customerId) {
	}

	record Unmapped(@Id Long id, @Transient @SnowflakeId(nonKey = true) Long number) {
	}

}
