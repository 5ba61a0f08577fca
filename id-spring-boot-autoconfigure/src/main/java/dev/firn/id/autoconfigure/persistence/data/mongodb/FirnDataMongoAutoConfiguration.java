package dev.firn.id.autoconfigure.persistence.data.mongodb;

import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

import com.mongodb.ReadPreference;
import dev.firn.id.autoconfigure.persistence.column.CounterColumn;
import dev.firn.id.autoconfigure.persistence.column.MappedColumns;
import dev.firn.id.autoconfigure.persistence.data.TypedIdConversions;
import dev.firn.id.jdbc.TableReader;
import reactor.core.publisher.Mono;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.data.mongodb.core.ReactiveMongoOperations;
import org.springframework.data.mongodb.core.convert.MongoCustomConversions;
import org.springframework.data.mongodb.core.mapping.MongoMappingContext;
import org.springframework.data.mongodb.repository.support.MongoRepositoryFactoryBean;
import org.springframework.data.mongodb.repository.support.ReactiveMongoRepositoryFactoryBean;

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

		@Bean
		MappedColumns firnDocumentFields(ConfigurableListableBeanFactory beans) {
			return () -> {
				// A repository adds its document to the mappings as it is made.
				beans.getBeansOfType(MongoRepositoryFactoryBean.class);
				return beans.getBeanProvider(MongoOperations.class).stream().flatMap(Blocking::fieldsOf).toList();
			};
		}

		private static Stream<CounterColumn> fieldsOf(MongoOperations template) {
			return DocumentFields
				.in(template.getConverter(),
						(collection, stages) -> template.getCollection(collection)
							.withReadPreference(ReadPreference.primary())
							.aggregate(stages)
							.maxTime(TableReader.TIMEOUT_SECONDS, TimeUnit.SECONDS)
							.first())
				.stream();
		}

	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(name = { "com.mongodb.reactivestreams.client.MongoClient", "reactor.core.publisher.Mono" })
	static class Reactive {

		@Bean
		ReactiveIdCallback firnReactiveDocumentIdCallback(ConfigurableListableBeanFactory beans) {
			return new ReactiveIdCallback(beans);
		}

		@Bean
		MappedColumns firnReactiveDocumentFields(ConfigurableListableBeanFactory beans) {
			return () -> {
				beans.getBeansOfType(ReactiveMongoRepositoryFactoryBean.class);
				return beans.getBeanProvider(ReactiveMongoOperations.class)
					.stream()
					.flatMap(Reactive::fieldsOf)
					.toList();
			};
		}

		private static Stream<CounterColumn> fieldsOf(ReactiveMongoOperations template) {
			return DocumentFields
				.in(template.getConverter(),
						(name, stages) -> template.getCollection(name)
							.flatMap((collection) -> Mono.from(collection.withReadPreference(ReadPreference.primary())
								.aggregate(stages)
								.maxTime(TableReader.TIMEOUT_SECONDS, TimeUnit.SECONDS)
								.first()))
							.block())
				.stream();
		}

	}

}
