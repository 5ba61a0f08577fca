package dev.firn.id.autoconfigure.ledger.redis;

import java.nio.charset.StandardCharsets;

import org.aopalliance.intercept.MethodInterceptor;

import org.springframework.aop.framework.ProxyFactory;
import org.springframework.data.redis.connection.RedisConfiguration;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/**
 * Makes Redis refuse INFO and TIME only in scripts, as some hosted servers do. No setting
 * does that, so scripts are sent with a command in their place that no script may call.
 * The server must not have the original scripts in its cache.
 */
final class RestrictedScripts extends LettuceConnectionFactory {

	RestrictedScripts(RedisConfiguration configuration) {
		super(configuration);
		afterPropertiesSet();
	}

	@Override
	public RedisConnection getConnection() {
		ProxyFactory proxy = new ProxyFactory(super.getConnection());
		proxy.addAdvice((MethodInterceptor) (call) -> {
			if (call.getMethod().getName().equals("eval")) {
				call.getArguments()[0] = new String((byte[]) call.getArguments()[0], StandardCharsets.UTF_8)
					.replaceAll("call\\('(INFO|TIME)'[^)]*\\)", "call('MULTI')")
					.getBytes(StandardCharsets.UTF_8);
			}
			return call.proceed();
		});
		return (RedisConnection) proxy.getProxy();
	}

}
