package dev.firn.id.autoconfigure;

import java.nio.file.Path;
import java.util.List;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.block.BlockCounters;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

import static org.assertj.core.api.Assertions.assertThat;

/** What a {@code @SpringBootTest} gets where an application would need a store. */
class SpringTestContextTests {

	@TempDir
	static Path state;

	@Nested
	@SpringBootTest(classes = Application.class, webEnvironment = SpringBootTest.WebEnvironment.NONE,
			properties = { "firn.block.counters.orders.start=50", "firn.jdbc.functions=true" })
	class WithNoDataSource {

		@Test
		void idsAndCountersComeFromMemory(@Autowired SnowflakeGenerator ids, @Autowired BlockCounters counters) {
			assertThat(ids.nextId()).isPositive();
			assertThat(List.of(counters.next("orders"), counters.next("orders"), counters.next("other")))
				.containsExactly(50L, 51L, 1L);
		}

	}

	@Nested
	@SpringBootTest(classes = Application.class, webEnvironment = SpringBootTest.WebEnvironment.NONE,
			properties = { "firn.node.number=0", "firn.clock.startup-wait=0" })
	class WithAFixedNumber {

		@DynamicPropertySource
		static void home(DynamicPropertyRegistry properties) {
			properties.add("XDG_STATE_HOME", state::toString);
		}

		@Test
		void noRecordIsLeftOnTheMachine(@Autowired ApplicationContext context) {
			assertThat(Applications.number(context)).isZero();
			assertThat(state).isEmptyDirectory();
		}

	}

	@Configuration(proxyBeanMethods = false)
	@ImportAutoConfiguration({ FirnAutoConfiguration.class, SchemesAutoConfiguration.class })
	static class Application {

	}

}
