package dev.firn.id.benchmarks.drill;

import java.time.Duration;
import java.util.Map;

import dev.firn.id.autoconfigure.FirnAutoConfiguration;
import dev.firn.id.autoconfigure.ledger.redis.RedisLedgerAutoConfiguration;

import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/** The least of Spring that gives a generator on Redis, whose ledger is not public. */
final class RedisApplication {

	private RedisApplication() {
	}

	static ConfigurableApplicationContext start(int port, int numbers, Duration runway) {
		AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
		context.getEnvironment()
			.getPropertySources()
			.addFirst(new MapPropertySource("drill",
					Map.of("firn.node.source", "redis", "firn.node.zone", "drill", "firn.node.zones.drill",
							"0-" + (numbers - 1), "firn.node.runway", runway.toSeconds() + "s", "firn.counter-start",
							"zero")));
		context.registerBean(LettuceConnectionFactory.class, () -> new LettuceConnectionFactory("127.0.0.1", port));
		context.register(FirnAutoConfiguration.class, RedisLedgerAutoConfiguration.class);
		context.refresh();
		return context;
	}

}
