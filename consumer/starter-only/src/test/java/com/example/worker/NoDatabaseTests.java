package com.example.worker;

import dev.firn.id.SnowflakeGenerator;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.ApplicationContext;

import static org.assertj.core.api.Assertions.assertThat;

/** Tests with no DataSource. */
class NoDatabaseTests {

	@Nested
	@SpringBootTest
	class WithNoSetUp {

		@Test
		void issues(@Autowired SnowflakeGenerator ids) {
			assertThat(ids.nextId()).isPositive();
		}

	}

	@Nested
	@SpringBootTest(properties = "firn.enabled=false")
	class WithoutIds {

		@Test
		void starts(@Autowired ApplicationContext context) {
			assertThat(context.getBeansOfType(SnowflakeGenerator.class)).isEmpty();
		}

	}

	@Nested
	@SpringBootTest(properties = { "firn.node.number=0", "firn.clock.startup-wait=0" })
	class WithANumber {

		@Test
		void issues(@Autowired SnowflakeGenerator ids) {
			assertThat(ids.layout().decode(ids.nextId()).node()).isZero();
		}

	}

}
