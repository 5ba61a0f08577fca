package dev.firn.id.autoconfigure.ledger.redis;

import java.util.stream.Stream;

import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.FirnAutoConfiguration;
import dev.firn.id.autoconfigure.LedgerSource;
import dev.firn.id.autoconfigure.node.LedgerReader;
import dev.firn.id.ledger.Ledger;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.data.redis.connection.RedisConnectionFactory;

/** Keeps the ledger in the application's Redis when {@code firn.node.source} says so. */
@AutoConfiguration(after = FirnAutoConfiguration.class)
@ConditionalOnClass(RedisConnectionFactory.class)
@ConditionalOnBean(FirnAutoConfiguration.class)
public final class RedisLedgerAutoConfiguration {

	RedisLedgerAutoConfiguration() {
	}

	@Bean
	LedgerReader firnRedisLedgerReader(ObjectProvider<RedisConnectionFactory> factories, Environment environment) {
		return new LedgerReader("redis", () -> {
			RedisConnectionFactory factory = hasAddress(environment) ? factories.getIfUnique() : null;
			return (factory != null) ? new RedisLedger(factory)::records : null;
		});
	}

	/** Boot makes a client whenever one is on the class path, and it is slow to start. */
	private static boolean hasAddress(Environment environment) {
		return Stream.of("url", "host", "port", "sentinel.master", "cluster.nodes", "cluster.nodes[0]")
			.anyMatch((key) -> Binder.get(environment).bind("spring.data.redis." + key, String.class).isBound());
	}

	@Bean
	@LedgerSource("redis")
	@ConditionalOnMissingBean(Ledger.class)
	Ledger firnRedisLedger(ObjectProvider<RedisConnectionFactory> factories) {
		RedisConnectionFactory factory = factories.getIfUnique();
		if (factory == null) {
			throw new StartRefusedException(
					"firn.node.source: 'redis' needs one RedisConnectionFactory bean, and there are "
							+ factories.stream().count() + ".",
					"Add spring-boot-starter-data-redis and set spring.data.redis.*. Of several, mark one @Primary.")
				.about("firn.node.source");
		}
		return new RedisLedger(factory);
	}

}
