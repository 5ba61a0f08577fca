package dev.firn.id.released;

import java.util.function.Consumer;

import dev.firn.id.ledger.Ledger;
import dev.firn.id.servers.RedisServer;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.data.redis.RedisAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/** A Redis, whose dump is the redis-cli commands that make its keys. */
final class RedisStore implements Store {

	private final RedisServer server = RedisServer.start();

	@Override
	public String fixture() {
		return "redis.txt";
	}

	@Override
	public void load(String dump) {
		dump.lines().forEach(this.server::cli);
	}

	@Override
	public void withLedger(Consumer<Ledger> use) {
		Starter.withLedger(new ApplicationContextRunner()
			.withConfiguration(AutoConfigurations.of(RedisAutoConfiguration.class))
			.withPropertyValues("spring.data.redis.host=127.0.0.1", "spring.data.redis.port=" + this.server.port()),
				"redis", use);
	}

	@Override
	public void close() {
		this.server.close();
	}

}
