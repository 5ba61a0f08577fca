package dev.firn.id.autoconfigure;

import java.io.Serializable;
import java.lang.reflect.Proxy;
import java.time.DayOfWeek;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentMap;
import java.util.stream.Stream;

import dev.firn.id.autoconfigure.persistence.data.mongodb.FirnDataMongoAutoConfiguration;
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

import static org.assertj.core.api.Assertions.assertThat;

/** The annotations in Spring Data MongoDB, as far as they go without a server. */
class DataMongoTests {

	static ApplicationContextRunner application(Class<?>... entities) {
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

	static <T> Mono<T> beforeSaving(ApplicationContext context, T document) {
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
	void aContainerKeepsItsKindAndItsOrderAndTheCallersIsUnchanged() {
		Page blank = new Page(null);
		SortedMap<String, Page> descending = new TreeMap<>(Comparator.reverseOrder());
		descending.putAll(Map.of("a", blank, "b", blank));
		SortedSet<Page> sorted = new TreeSet<>(Comparator.comparing(Page::toString));
		sorted.add(blank);
		Binder given = new Binder(new EnumMap<>(Map.of(DayOfWeek.MONDAY, blank)), descending,
				Collections.unmodifiableSortedSet(sorted), new ConcurrentHashMap<>(Map.of("a", blank)),
				new ConcurrentLinkedQueue<>(List.of(blank)), List.of(new ArrayDeque<>(List.of(blank))));
		application(Binder.class).run((context) -> {
			Binder saved = beforeSaving(context, given).block();
			assertThat(saved.pages()).hasSize(7).doesNotHaveDuplicates().doesNotContain(blank);
			assertThat(saved.descending().keySet()).containsExactly("b", "a");
			assertThat(saved.sorted().comparator()).isSameAs(sorted.comparator());
			assertThat(given.pages()).hasSize(7).containsOnly(blank);
		});
	}

	@Test
	void childrenThatCanBeChangedStayInAListThatCannotBeReplaced() {
		application(Pad.class).run((context) -> {
			Pad pad = new Pad();
			pad.sheets.add(new Sheet());
			assertThat(beforeSaving(context, pad).block()).isSameAs(pad);
			assertThat(pad.sheets.get(0).id).isPositive();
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

	record Folder(String id, Map<String, List<Serializable>> content, Invoice copy) {
	}

	record Binder(EnumMap<DayOfWeek, Page> days, SortedMap<String, Page> descending, SortedSet<Page> sorted,
			ConcurrentMap<String, Page> shared, Queue<Page> waiting, List<Deque<Page>> piles) {

		List<Page> pages() {
			return Stream.of(days.values(), descending.values(), sorted, shared.values(), waiting, piles.get(0))
				.flatMap((pages) -> pages.stream())
				.toList();
		}

	}

	static class Pad {

		final List<Sheet> sheets = new ArrayList<>();

	}

	static class Sheet {

		@SnowflakeId
		Long id;

	}

	record Page(@SnowflakeId Long id) implements Serializable {
	}

	@Document
	record Counted(@Id @BlockId("pages") Long number) {
	}

	@Entity
	static class Invoice {

		@jakarta.persistence.Id
		@SnowflakeId
		Long number;

	}

}
