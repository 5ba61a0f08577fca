package dev.firn.id.autoconfigure.mongodb;

import dev.firn.id.autoconfigure.internal.data.TypedIdConversions;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.mongodb.core.convert.MongoCustomConversions;
import org.springframework.data.mongodb.core.mapping.MongoMappingContext;

/**
 * Generated ids for Spring Data MongoDB, through either driver. It stays on with
 * {@code firn.enabled=false}, so that an insert can say why it fails.
 */
@AutoConfiguration
@ConditionalOnClass(MongoMappingContext.class)
public final class FirnDataMongoAutoConfiguration {

	FirnDataMongoAutoConfiguration() {
	}

	@Bean
	static TypedIdConversions firnMongoTypedIdConversions() {
		return new TypedIdConversions(MongoCustomConversions.class);
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(name = "com.mongodb.client.MongoClient")
	static class Blocking {

		@Bean
		BlockingIdCallback firnDocumentIdCallback(ConfigurableListableBeanFactory beans) {
			return new BlockingIdCallback(beans);
		}

	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(name = { "com.mongodb.reactivestreams.client.MongoClient", "reactor.core.publisher.Mono" })
	static class Reactive {

		@Bean
		ReactiveIdCallback firnReactiveDocumentIdCallback(ConfigurableListableBeanFactory beans) {
			return new ReactiveIdCallback(beans);
		}

	}

}
