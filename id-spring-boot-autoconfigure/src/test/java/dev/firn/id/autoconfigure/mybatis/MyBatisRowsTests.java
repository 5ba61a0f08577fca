package dev.firn.id.autoconfigure.mybatis;

import java.util.List;
import java.util.stream.Stream;

import com.baomidou.mybatisplus.annotation.TableField;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableLogic;
import com.baomidou.mybatisplus.annotation.TableName;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.entity.BlockId;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Param;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import static org.assertj.core.api.Assertions.assertThat;

/** A counter that is new, beside the tables that insert statements name. */
@ExtendWith(OutputCaptureExtension.class)
class MyBatisRowsTests {

	private final Factories factories = new Factories();

	MyBatisRowsTests() {
		this.factories.sql().update("insert into item values (40, '1', 900)");
	}

	private static void assertFirst(ApplicationContextRunner application, long id, long serial) {
		application
			.run((context) -> assertThat(Stream.of("items", "serials").map(context.getBean(BlockCounters.class)::next))
				.containsExactly(id, serial));
	}

	@ParameterizedTest
	@ValueSource(classes = { Plain.class, Batch.class })
	void theColumnsAreReadOffTheStatement(Class<?> mapper, CapturedOutput output) {
		assertFirst(this.factories.plain(mapper), 41, 901);
		assertThat(output).doesNotContain("cannot tell");
	}

	@Test
	void myBatisPlusCountsRowsThatAreDeletedToo() {
		assertFirst(this.factories.plus(Plus.class), 41, 901);
	}

	@Test
	void aStatementThatDoesNotTellIsNamedInAWarning(CapturedOutput output) {
		assertFirst(this.factories.plain(Positional.class), 1, 1);
		assertThat(output).contains("cannot tell which column holds @BlockId on " + Item.class.getName() + ".id",
				"firn.block.counters.items.start");
	}

	interface Plain {

		@Insert("INSERT INTO item (name, serial, id) -- why?\n VALUES (concat('a,?', #{name}), #{serial}, #{id})")
		void insert(Item item);

	}

	interface Batch {

		@Insert("""
				<script>insert into "ITEM"(id, name, serial) values
				<foreach collection="all" item="it" separator=",">(#{it.id}, #{name}, #{it.serial})</foreach></script>""")
		void insert(@Param("name") String name, @Param("all") List<Item> all);

	}

	interface Positional {

		@Insert("insert into item values (#{id}, #{name}, #{serial})")
		void insert(Item item);

	}

	interface Plus extends BaseMapper<Row> {

	}

	static class Item {

		@BlockId("items")
		Long id;

		String name;

		@BlockId(value = "serials", nonKey = true)
		Long serial;

	}

	@TableName("item")
	static class Row {

		@TableId("id")
		@BlockId("items")
		Long key;

		@TableLogic
		String name;

		@TableField("serial")
		@BlockId(value = "serials", nonKey = true)
		Long number;

	}

}
