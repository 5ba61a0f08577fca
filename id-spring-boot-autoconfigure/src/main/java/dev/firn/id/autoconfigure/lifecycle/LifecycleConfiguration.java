package dev.firn.id.autoconfigure.lifecycle;

import dev.firn.id.autoconfigure.properties.BeanNames;

import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Sees to it that nothing granted survives a stop or a checkpoint, whoever holds it. */
@Configuration(proxyBeanMethods = false)
public final class LifecycleConfiguration {

	@Bean
	OwnGeneratorsLifecycle firnOwnGeneratorsLifecycle(ConfigurableApplicationContext context) {
		return new OwnGeneratorsLifecycle(context);
	}

	@Bean(BeanNames.SHUTDOWN_LOG)
	ShutdownLog firnShutdownLog() {
		return new ShutdownLog();
	}

	@Bean
	CountersLifecycle firnCountersLifecycle(ConfigurableApplicationContext context, ShutdownLog log) {
		return new CountersLifecycle(context, log);
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(name = "org.crac.Resource")
	static final class CracConfiguration {

		@Bean
		RefreshCheckpoint firnRefreshCheckpoint(ConfigurableApplicationContext context) {
			return new RefreshCheckpoint(context);
		}

		@Bean
		PoolResumer firnPoolResumer(ConfigurableApplicationContext context) {
			return new PoolResumer(context);
		}

	}

}
