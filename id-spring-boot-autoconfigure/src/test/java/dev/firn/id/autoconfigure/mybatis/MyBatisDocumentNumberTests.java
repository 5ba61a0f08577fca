package dev.firn.id.autoconfigure.mybatis;

import java.util.List;
import java.util.function.BiConsumer;

import dev.firn.id.autoconfigure.series.SeriesAutoConfiguration;
import dev.firn.id.entity.DocumentNumber;
import dev.firn.id.series.DocumentNumbers;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.junit.jupiter.api.Test;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

class MyBatisDocumentNumberTests {

	private final Factories factories = new Factories();

	private ApplicationContextRunner application(String format) {
		this.factories.sql()
			.execute("create table if not exists bill (doc_no varchar(8), owner varchar(20), item varchar(4))");
		return this.factories.plain(Bills.class)
			.withConfiguration(AutoConfigurations.of(SeriesAutoConfiguration.class))
			.withPropertyValues("firn.series.bills.format=" + format);
	}

	private void commit(BiConsumer<Bills, DocumentNumbers> work) {
		var database = this.factories.sql().getDataSource();
		application("B-{n}").run((context) -> new TransactionTemplate(new JdbcTransactionManager(database))
			.executeWithoutResult((status) -> {
				SqlSession session = context.getBean(SqlSessionFactory.class)
					.openSession(DataSourceUtils.getConnection(database));
				work.accept(session.getMapper(Bills.class), context.getBean(DocumentNumbers.class));
			}));
	}

	private List<String> stored() {
		return this.factories.sql().queryForList("select doc_no from bill", String.class);
	}

	@Test
	void aListIsNumberedInOneRunAboveTheColumnThatStartUpFound() {
		application("B-{n}");
		this.factories.sql().update("insert into bill values ('B-7', 'acme', ''), ('B-20', 'other', '')");
		commit((bills, numbers) -> {
			assertThat(numbers.series("bills").in("acme").next()).isEqualTo("B-8");
			bills.insertAll(List.of(new Bill(), new Bill(), new Bill()));
		});
		assertThat(stored()).containsExactly("B-7", "B-20", "B-9", "B-10", "B-11");
		assertThat(this.factories.sql().queryForObject("select max(changes) from firn_series", Long.class))
			.isEqualTo(2);
	}

	@Test
	void anInsertThatStoresNoNumberSpendsNone() {
		commit((bills, numbers) -> {
			Bill tooLong = new Bill();
			tooLong.item = "kettle";
			assertThatException().isThrownBy(() -> bills.insert(tooLong));
			Bill skipped = new Bill();
			bills.insertNothing(skipped);
			Bill draft = new Bill();
			bills.insertLine(draft, "cup");
			assertThat(List.of(tooLong, skipped, draft)).allMatch((bill) -> bill.number == null);
			bills.insert(new Bill());
		});
		assertThat(stored()).containsExactly("B-1");
	}

	@Test
	void startUpRefusesAShortColumnAndAnInsertNeedsATransaction() {
		Factories.assertRefused(application("BILL-{n:6}"), "bill.doc_no", "holds 8 characters");
		application("B-{n}").run((context) -> assertThatException()
			.isThrownBy(() -> Factories.with(context, Bills.class, (bills) -> bills.insert(new Bill())))
			.withMessageContaining("needs a transaction"));
	}

	static class Bill {

		@DocumentNumber(value = "bills", scope = "tenant")
		String number;

		String tenant = "acme";

		String item = "cup";

	}

	interface Bills {

		@Insert("insert into bill (doc_no, owner, item) values (#{number}, #{tenant}, #{item})")
		int insert(Bill bill);

		@Insert("<script>insert into bill (owner, doc_no) values <foreach collection='list' item='it' separator=','>"
				+ "(#{it.tenant}, #{it.number})</foreach></script>")
		int insertAll(List<Bill> bills);

		@Insert("insert into bill (doc_no) select #{number} where 1 = 0")
		int insertNothing(Bill bill);

		@Insert("insert into item (name) values (concat(#{bill.tenant}, #{name}))")
		int insertLine(@Param("bill") Bill bill, @Param("name") String name);

	}

}
