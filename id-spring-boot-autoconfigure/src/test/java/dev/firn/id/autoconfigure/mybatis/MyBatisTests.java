package dev.firn.id.autoconfigure.mybatis;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.entity.BlockId;
import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.entity.UuidV7Id;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.SelectKey;
import org.apache.ibatis.annotations.Update;
import org.apache.ibatis.session.ExecutorType;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

import org.springframework.beans.factory.config.BeanPostProcessor;

import static dev.firn.id.autoconfigure.mybatis.Factories.assertRefused;
import static dev.firn.id.autoconfigure.mybatis.Factories.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static org.mockito.Mockito.mock;

class MyBatisTests {

	private static final String ONE = "insert into item (id, name) values (#{id}, 'kettle')";

	private static final String EACH = "' item='it' separator=','>(#{it.id})</foreach></script>";

	private static final String MANY = "<script>insert into item (id) values <foreach collection='";

	private final Factories factories = new Factories();

	@Test
	void everyKindOfArgumentGetsTheIdThatIsStored() {
		this.factories.plain(Items.class).run((context) -> {
			List<Item> items = Stream.generate(Item::new).limit(12).toList();
			with(context, Items.class,
					(mapper) -> mapper.one(items.get(0)) + mapper.list(items.subList(1, 3))
							+ mapper.array(items.get(3), items.get(4))
							+ mapper.named("kettle", items.get(5), items.subList(6, 8))
							+ mapper.map(Map.of("item", items.get(8))) + mapper.selective(items.get(9)));
			try (SqlSession batch = context.getBean(SqlSessionFactory.class).openSession(ExecutorType.BATCH)) {
				items.subList(10, 12).forEach(batch.getMapper(Items.class)::one);
				assertThat(batch.flushStatements()).hasSize(1);
				batch.commit();
			}
			int number = context.getBean(SnowflakeGenerator.class).status().number();
			assertThat(items).map((item) -> item.id)
				.containsExactlyInAnyOrderElementsOf(this.factories.storedIds())
				.allMatch((id) -> IdLayout.DEFAULT.decode(id).node() == number);
		});
	}

	@Test
	void onlyAnInsertFillsAndOnlyItsUnsetArguments() {
		this.factories.plain(Items.class).run((context) -> {
			Item preset = new Item();
			preset.id = 7L;
			preset.related = new Item();
			Item updated = new Item();
			with(context, Items.class, (mapper) -> mapper.one(preset) + mapper.rename(updated));
			assertThat(this.factories.storedIds()).containsExactly(7L);
			assertThat(preset.related.id).isNull();
			assertThat(updated.id).isNull();
		});
	}

	@Test
	void everySchemeFillsAndACounterIsReadyBeforeTheFirstInsert() {
		this.factories.plain(Invoices.class).run((context) -> {
			assertThat(this.factories.sql().queryForList("select counter_name from firn_block", String.class))
				.containsExactly("invoices");
			Invoice invoice = new Invoice();
			with(context, Invoices.class, (mapper) -> mapper.insert(invoice));
			assertThat(this.factories.sql().queryForList("select id, name, serial from item"))
				.containsExactly(Map.of("ID", invoice.id, "NAME", invoice.reference, "SERIAL", 1L));
			assertThat(invoice.id).isPositive();
			assertThat(invoice.reference).hasSize(36);
		});
	}

	@Test
	void aStatementThatLeavesTheKeyToTheDatabaseIsRefusedEveryTime() {
		this.factories.plain(Items.class).run((context) -> {
			Item item = new Item();
			for (int attempt = 0; attempt < 2; attempt++) {
				assertThatException().isThrownBy(() -> with(context, Items.class, (mapper) -> mapper.keyless(item)))
					.withMessageContainingAll("Item.id is not written by", "Items.keyless", "#{id}");
			}
			assertThat(item.id).isNull();
			assertThat(this.factories.storedIds()).isEmpty();
			with(context, Items.class, (mapper) -> mapper.literal(item));
			assertThat(this.factories.storedIds()).containsExactly(item.id);
		});
	}

	@Test
	void aFactoryThatAnotherPostProcessorNeedsIsServedToo() {
		this.factories.plain(Items.class).withBean(SecurityFilter.class).run((context) -> {
			Item item = new Item();
			with(context, Items.class, (mapper) -> mapper.one(item));
			assertThat(this.factories.storedIds()).containsExactly(item.id);
		});
	}

	@Test
	void anApplicationsTestMayMockItsFactory() {
		this.factories.firn()
			.withBean(SqlSessionFactory.class, () -> mock(SqlSessionFactory.class))
			.run((context) -> assertThat(context).hasNotFailed());
	}

	@Test
	void disabledStartsAndAnInsertNamesTheProperty() {
		this.factories.plain(Items.class)
			.withPropertyValues("firn.enabled=false")
			.run((context) -> assertThatException()
				.isThrownBy(() -> with(context, Items.class, (mapper) -> mapper.one(new Item())))
				.withMessageContaining("firn.enabled=false"));
	}

	@ParameterizedTest
	@MethodSource
	void aMappingMistakeStopsStartUp(Class<?> mapper, String message) {
		assertRefused(this.factories.plain(mapper), message);
	}

	static Stream<Arguments> aMappingMistakeStopsStartUp() {
		return Stream.of(arguments(NarrowList.class, "Narrow.id is of type Integer"),
				arguments(FrozenMap.class, "Frozen.id cannot be set"),
				arguments(TwoKeysArray.class, "TwoKeys.customerId is not the key"),
				arguments(GeneratedKeys.class, "Item.id would be overwritten"),
				arguments(SelectedKey.class, "Item.id would be overwritten"));
	}

	record SecurityFilter(SqlSessionFactory users) implements BeanPostProcessor {
	}

	static class Item {

		@SnowflakeId
		Long id;

		Item related;

	}

	interface Items {

		@Insert(ONE)
		int one(Item item);

		@Insert(MANY + "list" + EACH)
		int list(List<Item> items);

		@Insert(MANY + "array" + EACH)
		int array(Item... items);

		@Insert("<script>insert into item (id) values (#{first.id}), <foreach collection='rest" + EACH)
		int named(@Param("name") String name, @Param("first") Item first, @Param("rest") List<Item> rest);

		@Insert("insert into item (id) values (#{item.id})")
		int map(Map<String, Object> arguments);

		@Insert("<script>insert into item (id) values (<if test='id != null'>#{id}</if>)</script>")
		int selective(Item item);

		@Insert("insert into item (id) values (${id})")
		int literal(Item item);

		@Insert("insert into item (name) values ('kettle')")
		int keyless(Item item);

		@Update("update item set name = 'pot' where id = #{id}")
		int rename(Item item);

	}

	static class Keyed {

		@SnowflakeId
		long id;

	}

	static class Invoice extends Keyed {

		@BlockId(value = "invoices", nonKey = true)
		Long serial;

		@UuidV7Id(nonKey = true)
		String reference;

	}

	interface Inserting<T> {

		@Insert("insert into item values (#{id}, #{reference}, #{serial})")
		int insert(T row);

	}

	interface Invoices extends Inserting<Invoice> {

		@Select("select id from item")
		List<Frozen> read(Item example);

	}

	static class Narrow {

		@SnowflakeId
		Integer id;

	}

	interface NarrowList {

		@Insert(MANY + "list" + EACH)
		int insert(List<? extends Narrow> rows);

	}

	record Frozen(@SnowflakeId Long id) {
	}

	interface FrozenMap {

		@Insert(MANY + "rows" + EACH)
		int insert(@Param("rows") Map<String, Frozen> rows);

	}

	static class TwoKeys extends Keyed {

		@SnowflakeId
		Long customerId;

	}

	interface TwoKeysArray {

		@Insert(MANY + "array" + EACH)
		int insert(TwoKeys[] rows);

	}

	interface GeneratedKeys {

		@Insert("insert into item (id) values (#{item.id})")
		@Options(useGeneratedKeys = true, keyProperty = "item.id")
		int insert(@Param("item") Item item);

	}

	interface SelectedKey {

		@Insert(ONE)
		@SelectKey(statement = "select 1", keyProperty = "id", before = true, resultType = Long.class)
		int insert(Item item);

	}

}
