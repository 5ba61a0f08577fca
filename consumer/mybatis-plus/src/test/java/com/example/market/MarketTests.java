package com.example.market;

import java.util.List;

import com.baomidou.mybatisplus.core.toolkit.IdWorker;
import com.baomidou.mybatisplus.extension.toolkit.Db;
import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import static org.assertj.core.api.Assertions.assertThat;

@SpringBootTest
@ExtendWith(OutputCaptureExtension.class)
class MarketTests {

	@Autowired
	Stalls stalls;

	@Autowired
	Sales sales;

	@BeforeAll
	static void startUpNamesTheNumbersLeftToOldNodes(@Autowired Stalls started, CapturedOutput log) {
		assertThat(log).contains("may have a number in 512-1023");
	}

	@Test
	void aTypedKeyWorksInTheBuiltInMethods() {
		List<Stall> all = List.of(new Stall(), new Stall(), new Stall(), new Stall());
		this.stalls.insert(all.get(0));
		this.stalls.insertOrUpdate(all.get(1));
		Db.saveBatch(all.subList(2, 4));
		assertThat(this.stalls.selectByIds(all.stream().map((stall) -> stall.id).toList())).hasSize(4);

		Stall stall = all.get(0);
		stall.name = "fish";
		this.stalls.insertOrUpdate(stall);
		assertThat(this.stalls.selectById(stall.id)).usingRecursiveComparison().isEqualTo(stall);
		assertThat(this.stalls.deleteById(stall.id)).isOne();
		assertThat(this.stalls.deleteByIds(List.of(all.get(1).id, all.get(2).id))).isEqualTo(2);
	}

	@Test
	void assignIdAndIdWorkerDrawFromFirn(@Autowired SnowflakeGenerator ids) {
		Sale sale = new Sale();
		sale.stall = new StallId(7);
		this.sales.insert(sale);
		assertThat(this.sales.of(sale.stall)).usingRecursiveComparison().isEqualTo(sale);
		assertThat(List.of(sale.id, IdWorker.getId())).map((id) -> IdLayout.TWITTER.decode(id).node())
			.containsOnly(ids.status().number());
	}

}
