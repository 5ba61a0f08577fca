package com.example.depot;

import dev.firn.id.series.DocumentNumbers;
import dev.firn.id.series.Series;
import org.jooq.DSLContext;
import org.junit.jupiter.api.Test;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

import static org.assertj.core.api.Assertions.assertThat;

@SpringBootTest(properties = "spring.application.name=waybills")
class WaybillTests {

	@Test
	void myBatisJooqAndJdbcClientShareOneCountWithNoGap(@Autowired Waybills waybills, @Autowired DSLContext jooq,
			@Autowired JdbcClient sql, @Autowired DocumentNumbers numbers,
			@Autowired TransactionTemplate transactions) {
		Series north = numbers.series("waybills").in("north");
		Waybill waybill = new Waybill();
		waybill.depot = "north";
		sql.sql("insert into waybill values ('WB-001', 'north')").update();
		transactions.executeWithoutResult((status) -> {
			waybills.insert(waybill);
			status.setRollbackOnly();
		});
		assertThat(waybill.number).isNull();
		transactions.executeWithoutResult((status) -> {
			jooq.execute("insert into waybill values (?, 'north')", north.next());
			sql.sql("insert into waybill values (?, 'north')").param(north.next()).update();
			waybills.insert(waybill);
		});
		assertThat(sql.sql("select number from waybill order by 1").query(String.class).list())
			.containsExactly("WB-001", "WB-002", "WB-003", "WB-004");
	}

}
