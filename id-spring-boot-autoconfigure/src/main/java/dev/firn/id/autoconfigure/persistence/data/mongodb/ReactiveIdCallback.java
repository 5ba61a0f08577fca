package dev.firn.id.autoconfigure.persistence.data.mongodb;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;

import dev.firn.id.autoconfigure.persistence.data.MissingIds;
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

	/** How many documents that thread has yet to finish. */
	private final AtomicInteger queued = new AtomicInteger();

	ReactiveIdCallback(ConfigurableListableBeanFactory beans) {
		super(beans, ReactiveMongoOperations.class, ReactiveMongoOperations::getConverter);
		Executor thread = new ThreadPoolExecutor(0, 1, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(),
				(work) -> Background.daemon("firn-mongodb-ids", work));
		this.inOrder = Schedulers.fromExecutor((work) -> {
			this.queued.incrementAndGet();
			thread.execute(() -> {
				try {
					work.run();
				}
				finally {
					this.queued.decrementAndGet();
				}
			});
		});
	}

	/**
	 * An event loop must never wait, so a document whose id has to is filled on another
	 * thread. Those that follow queue behind it, or they would overtake it in its batch.
	 */
	@Override
	public Publisher<Object> onBeforeConvert(Object document, String collection) {
		return Mono.defer(() -> {
			MissingIds ids = missingIn(document);
			if (!ids.isAnnotated()) {
				return Mono.just(document);
			}
			return (this.queued.get() == 0 && ids.drawWithoutWaiting()) ? Mono.just(ids.fill())
					: Mono.fromSupplier(ids::fill).subscribeOn(this.inOrder);
		});
	}

	@Override
	Stream<CodecRegistry> codecs(ListableBeanFactory beans, Predicate<MongoConverter> wanted) {
		return beans.getBeanProvider(ReactiveMongoTemplate.class)
			.stream()
			.filter((template) -> wanted.test(template.getConverter()))
			.map((template) -> template.getMongoDatabaseFactory().getCodecRegistry());
	}

}
