package dev.firn.id.autoconfigure;

import java.io.Serializable;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import dev.firn.id.autoconfigure.internal.mapping.IdIntegration;
import dev.firn.id.autoconfigure.mongodb.FirnDataMongoAutoConfiguration;
import dev.firn.id.entity.BlockId;
import dev.firn.id.entity.SnowflakeId;
import jakarta.persistence.Entity;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.data.annotation.Id;
import org.springframework.data.mapping.callback.ReactiveEntityCallbacks;
import org.springframework.data.mongodb.core.ReactiveMongoOperations;
import org.springframework.data.mongodb.core.convert.MappingMongoConverter;
import org.springframework.data.mongodb.core.convert.MongoCustomConversions;
import org.springframework.data.mongodb.core.convert.NoOpDbRefResolver;
import org.springframework.data.mongodb.core.mapping.Document;
import org.springframework.data.mongodb.core.mapping.MongoMappingContext;
import org.springframework.data.mongodb.core.mapping.event.ReactiveBeforeConvertCallback;
import org.springframework.data.redis.core.RedisHash;

import static org.assertj.core.api.Assertions.assertThat;

/** The annotations in Spring Data MongoDB, as far as they go without a server. */
class DataMongoTests {

	private static ApplicationContextRunner application(Class<?>... entities) {
		MongoMappingContext mapping = new MongoMappingContext();
		mapping.setSimpleTypeHolder(new MongoCustomConversions(List.of()).getSimpleTypeHolder());
		Stream.of(entities).forEach(mapping::getPersistentEntity);
		MappingMongoConverter converter = new MappingMongoConverter(NoOpDbRefResolver.INSTANCE, mapping);
		return Applications.firn("firn.node.number=7")
			.withConfiguration(
					AutoConfigurations.of(FirnDataMongoAutoConfiguration.class, SchemesAutoConfiguration.class))
			.withBean(ReactiveMongoOperations.class, () -> withOnly(converter));
	}

	private static ReactiveMongoOperations withOnly(MappingMongoConverter converter) {
		return (ReactiveMongoOperations) Proxy.newProxyInstance(DataMongoTests.class.getClassLoader(),
				new Class<?>[] { ReactiveMongoOperations.class },
				(proxy, method, arguments) -> method.getName().equals("getConverter") ? converter
						: method.invoke(converter, arguments));
	}

	private static <T> Mono<T> beforeSaving(ApplicationContext context, T document) {
		return ReactiveEntityCallbacks.create(context).callback(ReactiveBeforeConvertCallback.class, document, "any");
	}

	@Test
	void idsDeepInADocumentAreFoundAndACopyOfAJpaEntityIsLeft() {
		application(Folder.class).run((context) -> {
			Folder saved = beforeSaving(context,
					new Folder("a", Map.of("x", List.of("text", new Page(null))), new Invoice()))
				.block();
			assertThat(((Page) saved.content().get("x").get(1)).id()).isPositive();
			assertThat(saved.copy().number).isNull();
		});
	}

	@Test
	void aDocumentWithNoAnnotationStaysOnItsThread() {
		application()
			.run((context) -> assertThat(beforeSaving(context, new Folder("a", Map.of("x", List.of("text")), null))
				.map((saved) -> Thread.currentThread())
				.block()).isSameAs(Thread.currentThread()));
	}

	@Test
	void aCounterWithoutAStoreStopsStartUp() {
		assertThat(Applications.report(application(Counted.class))).contains("no DataSource", "BlockStore bean");
	}

	@Test
	void onlyAClassThatNamesAnotherStoreIsUnhandled() {
		application().run((context) -> {
			List<IdIntegration> all = context.getBeanProvider(IdIntegration.class).stream().toList();
			assertThat(Stream.of(Page.class, Counted.class, Invoice.class, Line.class)
				.filter((type) -> all.stream().anyMatch((it) -> it.handles(type)))
				.map(Class::getSimpleName)).containsExactly("Page", "Counted");
		});
	}

	record Folder(String id, Map<String, List<Serializable>> content, Invoice copy) {
	}

	record Page(@SnowflakeId Long id) implements Serializable {
	}

	@Document
	record Counted(@Id @BlockId("pages") Long number) {
	}

	@RedisHash
	record Line(@Id @SnowflakeId Long id) {
	}

	@Entity
	static class Invoice {

		@jakarta.persistence.Id
		@SnowflakeId
		Long number;

	}

}
