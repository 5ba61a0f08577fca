package com.example.shop;

import java.time.Duration;
import java.time.Instant;

import dev.firn.id.CounterStart;
import dev.firn.id.ManualClock;
import dev.firn.id.SnowflakeGenerator;
import org.junit.jupiter.api.Test;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.context.annotation.Bean;

import static org.assertj.core.api.Assertions.assertThat;

/** The example of docs/first-ids.md. */
class PredictableIdTests extends JpaSlice {

	@Test
	void idsAreTheSameInEveryRun(@Autowired Orders orders) {
		assertThat(orders.save(new Order()).id).isEqualTo(8388636672L);
		assertThat(orders.save(new Order()).id).isEqualTo(8388636673L);
	}

	@TestConfiguration
	static class PredictableIds {

		@Bean
		SnowflakeGenerator ids() {
			return SnowflakeGenerator.builder()
				.number(7)
				.clock(new ManualClock(Instant.parse("2025-01-01T00:00:02Z")))
				.counterStart(CounterStart.ZERO)
				.startupWait(Duration.ZERO)
				.start();
		}

	}

}
