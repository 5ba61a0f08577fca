package dev.firn.id.autoconfigure.persistence.data.mongodb;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

import dev.firn.id.internal.host.Background;
import org.bson.codecs.configuration.CodecRegistry;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.data.mongodb.core.ReactiveMongoOperations;
import org.springframework.data.mongodb.core.ReactiveMongoTemplate;
import org.springframework.data.mongodb.core.convert.MongoConverter;
import org.springframework.data.mongodb.core.mapping.event.ReactiveBeforeConvertCallback;

/** Fills the ids of a document that a reactive template is about to save. */
final class ReactiveIdCallback extends DocumentIds implements ReactiveBeforeConvertCallback<Object> {

	/**
	 * One thread, because a batch is merged in the order in which its callbacks finish.
	 * The thread ends when idle, so there is nothing to close.
	 */
	private final Scheduler inOrder;

	ReactiveIdCallback(ConfigurableListableBeanFactory beans) {
		super(beans, ReactiveMongoOperations.class, ReactiveMongoOperations::getConverter);
		this.inOrder = Schedulers.fromExecutor(new ThreadPoolExecutor(0, 1, 10, TimeUnit.SECONDS,
				new LinkedBlockingQueue<>(), (work) -> Background.daemon("firn-mongodb-ids", work)));
	}

	/** Any id may have to wait for the clock, which an event loop must never do. */
	@Override
	public Publisher<Object> onBeforeConvert(Object document, String collection) {
		return !isAnnotated(document) ? Mono.just(document)
				: Mono.fromSupplier(() -> fill(document)).subscribeOn(this.inOrder);
	}

	@Override
	Stream<CodecRegistry> codecs(ListableBeanFactory beans, Predicate<MongoConverter> wanted) {
		return beans.getBeanProvider(ReactiveMongoTemplate.class)
			.stream()
			.filter((template) -> wanted.test(template.getConverter()))
			.map((template) -> template.getMongoDatabaseFactory().getCodecRegistry());
	}

}
