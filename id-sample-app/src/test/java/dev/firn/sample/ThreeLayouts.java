package dev.firn.sample;

import java.time.Instant;

import javax.sql.DataSource;

import dev.firn.id.ManualClock;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.jdbc.JdbcLedger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/**
 * The console of a sample with two named generators, whose clock stands on the morning of
 * 30 December 2026 whatever the browser's says.
 */
@SpringBootTest(webEnvironment = WebEnvironment.RANDOM_PORT,
		properties = { "server.address=127.0.0.1",
				"spring.datasource.url=jdbc:h2:./target/h2/${random.uuid};DB_CLOSE_ON_EXIT=FALSE",
				"firn.generators.tweets.layout.preset=twitter", "firn.generators.web.layout.preset=javascript",
				"firn.block.leap=0", "firn.block.counters.invoices.size=1" })
@Import({ ThreeLayouts.FixedDay.class, RequestFaults.class })
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ThreeLayouts {

	ConsolePage page;

	@LocalServerPort
	private int port;

	@BeforeAll
	void openBrowser() {
		this.page = new ConsolePage();
		this.page.open(url());
	}

	@AfterAll
	void closeBrowser() {
		if (this.page != null) {
			this.page.close();
		}
	}

	String url() {
		return "http://127.0.0.1:" + this.port + "/actuator/firnconsole";
	}

	@TestConfiguration(proxyBeanMethods = false)
	static class FixedDay {

		@Bean
		ManualClock clock() {
			return new ManualClock(Instant.parse("2026-12-30T06:00:00Z"));
		}

		@Bean
		SnowflakeGenerator generator(DataSource database, ManualClock clock) {
			return SnowflakeGenerator.builder()
				.ledger(new JdbcLedger(database))
				.number(7)
				.holder("checkout-service-canary-7d9f8b6c5d-x2k4q.eu-central-1.compute.internal/1")
				.clock(clock)
				.start();
		}

	}

}
