package com.example.till;

import java.nio.file.Path;

import dev.firn.id.SnowflakeGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import org.springframework.boot.SpringApplication;
import org.springframework.jdbc.core.simple.JdbcClient;

import static org.assertj.core.api.Assertions.assertThat;

class TillTests {

	@Test
	void sellsInTransactionsOnAPoolOfOneAndGoesOnAfterARestart(@TempDir Path directory) {
		for (int start = 1; start <= 2; start++) {
			try (var context = SpringApplication.run(TillApplication.class,
					"--spring.datasource.url=jdbc:sqlite:" + directory.resolve("till.db"))) {
				assertThat(context.getBean(Sales.class).ringUp(50)).isEqualTo(50 * start);
				assertThat(context.getBean(SnowflakeGenerator.class).status().warnings()).isEmpty();
				assertThat(context.getBean(JdbcClient.class)
					.sql("SELECT COUNT(*) FROM firn_node WHERE NOT released")
					.query(Integer.class)
					.single()).isOne();
			}
		}
	}

	@Test
	void aDatabaseInMemoryIsWarnedOf() {
		try (var context = SpringApplication.run(TillApplication.class,
				"--spring.datasource.url=jdbc:sqlite::memory:")) {
			assertThat(context.getBean(Sales.class).ringUp(1)).isOne();
			assertThat(context.getBean(SnowflakeGenerator.class).status().warnings())
				.anyMatch((warning) -> warning.contains("in-memory SQLite"));
		}
	}

}
