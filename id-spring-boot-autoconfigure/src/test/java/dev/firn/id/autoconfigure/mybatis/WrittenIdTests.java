package dev.firn.id.autoconfigure.mybatis;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;

import dev.firn.id.entity.BlockId;
import dev.firn.id.entity.SnowflakeId;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Update;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

/** An id stays on an object only if the statement stores that very id. */
class WrittenIdTests {

	private static final String COPY = "<script>insert into item (name) select name from item "
			+ "<where><if test='id != null'>id = #{id}</if></where></script>";

	private final Factories factories = new Factories();

	private void run(Consumer<Shelves> test) {
		this.factories.plain(Shelves.class).run((context) -> Factories.with(context, Shelves.class, (mapper) -> {
			test.accept(mapper);
			return null;
		}));
	}

	private void assertRefused(Shelves mapper, ToIntFunction<Shelves> insert) {
		List<Long> before = this.factories.storedIds();
		assertThatException().isThrownBy(() -> insert.applyAsInt(mapper))
			.withMessageContainingAll(".id is not written by", "#{id}", "@Update");
		assertThat(this.factories.storedIds()).isEqualTo(before);
	}

	@Test
	void theIdOfAnotherArgumentIsNotThisOnes() {
		run((mapper) -> {
			Shelf shop = new Shelf();
			shop.id = 7L;
			Shelf shelf = new Shelf();
			assertRefused(mapper, (it) -> it.inShop(shop, shelf));
			assertThat(shelf.id).isNull();
		});
	}

	@Test
	void aCountersNumberIsNotFoundByChance() {
		run((mapper) -> {
			assertRefused(mapper, (it) -> it.withNumber(new Counted(), 1));
			assertRefused(mapper, (it) -> it.withTwo(new Counted()));
			Counted counted = new Counted();
			mapper.counted(counted, 3);
			assertThat(this.factories.storedIds()).containsExactly(counted.id).containsExactly(3L);
		});
	}

	@Test
	void aFilterIsRefusedWithARemedyThatWorks() {
		run((mapper) -> {
			mapper.sometimes(new Shelf(), true);
			Shelf filter = new Shelf();
			assertRefused(mapper, (it) -> it.copy(filter));
			assertRefused(mapper, (it) -> it.copyJoined(filter));
			assertThat(mapper.copyAsUpdate(filter)).isOne();
			assertThat(filter.id).isNull();
		});
	}

	@Test
	void everyCallAndEveryRowIsChecked() {
		run((mapper) -> {
			mapper.sometimes(new Shelf(), true);
			assertRefused(mapper, (it) -> it.sometimes(new Shelf(), false));
			List<Shelf> shelves = List.of(new Shelf(), new Shelf());
			assertRefused(mapper, (it) -> it.onlyTheFirst(shelves));
			assertThat(shelves).allMatch((shelf) -> shelf.id == null);
		});
	}

	@Test
	void anIdIsFoundWhereverAStatementCanStoreIt() {
		run((mapper) -> {
			List<ToIntFunction<Shelf>> inserts = List.of(mapper::unlessPresent, mapper::afterALookUp, mapper::merged,
					mapper::bound);
			for (ToIntFunction<Shelf> insert : inserts) {
				Shelf shelf = new Shelf();
				assertThat(insert.applyAsInt(shelf)).isOne();
				assertThat(this.factories.storedIds()).contains(shelf.id);
			}
		});
	}

	@Test
	void aColumnThatIsNotTheKeyKeepsItsIdOnlyIfTheRowGetsIt() {
		run((mapper) -> {
			Invoice leftOut = new Invoice();
			mapper.withoutSerial(leftOut);
			assertThat(leftOut.serial).isNull();
			Invoice labelled = new Invoice();
			mapper.withLabel(labelled);
			assertThat(labelled.serial).isPositive();
			assertThat(this.factories.sql().queryForList("select name from item", String.class))
				.contains("INV-" + labelled.serial);
		});
	}

	static class Shelf {

		@SnowflakeId
		Long id;

		String name = "top";

	}

	static class Counted {

		@BlockId("shelves")
		Long id;

	}

	static class Invoice extends Shelf {

		@SnowflakeId(nonKey = true)
		Long serial;

		String getLabel() {
			return "INV-" + this.serial;
		}

	}

	interface Shelves {

		@Insert("insert into item (serial, name) values (#{shop.id}, #{shelf.name})")
		int inShop(@Param("shop") Shelf shop, @Param("shelf") Shelf shelf);

		@Insert("insert into item (serial) values (#{id})")
		int withNumber(@Param("row") Counted row, @Param("id") long id);

		@Insert("insert into item (serial) values (2)")
		int withTwo(Counted row);

		@Insert("insert into item (id, serial) values (${row.id}, #{serial})")
		int counted(@Param("row") Counted row, @Param("serial") long serial);

		@Insert(COPY)
		int copy(Shelf filter);

		@Insert("insert into item (name) select a.name from item a join item b on b.id in (select #{id})")
		int copyJoined(Shelf filter);

		@Update(COPY)
		int copyAsUpdate(Shelf filter);

		@Insert("<script>insert into item (id) values (<if test='own'>#{row.id}</if><if test='!own'>5</if>)</script>")
		int sometimes(@Param("row") Shelf row, @Param("own") boolean own);

		@Insert("insert into item (id) values (#{list[0].id})")
		int onlyTheFirst(List<Shelf> rows);

		@Insert("insert into item (id) select #{id} where not exists (select 1 from item where id = #{id})")
		int unlessPresent(Shelf shelf);

		@Insert("""
				insert into item (name, serial, id) -- where it's from?
				values /* on ? */ ('where?', (select max(id) from item where name = #{name}), #{id})""")
		int afterALookUp(Shelf shelf);

		@Insert("merge into item using dual on (name = #{name}) when not matched then insert (id) values (#{id})")
		int merged(Shelf shelf);

		@Insert("<script><bind name='key' value='id'/>insert into item (id) values (#{key})</script>")
		int bound(Shelf shelf);

		@Insert("insert into item (id) values (#{id})")
		int withoutSerial(Invoice invoice);

		@Insert("insert into item (id, name) values (#{id}, #{label})")
		int withLabel(Invoice invoice);

	}

}
