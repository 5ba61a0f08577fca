package dev.firn.id.autoconfigure;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

import dev.firn.id.CounterStart;
import dev.firn.id.IdLayout;
import dev.firn.id.IdUnavailableException;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.persistence.data.r2dbc.FirnDataR2dbcAutoConfiguration;
import dev.firn.id.block.Block;
import dev.firn.id.block.BlockCounter;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.block.BlockStore;
import dev.firn.id.entity.BlockId;
import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.entity.UuidV7Id;
import dev.firn.id.uuid.UuidV7Generator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.data.annotation.Id;
import org.springframework.data.mapping.callback.ReactiveEntityCallbacks;
import org.springframework.data.r2dbc.mapping.R2dbcMappingContext;
import org.springframework.data.r2dbc.mapping.event.BeforeConvertCallback;
import org.springframework.data.relational.core.sql.SqlIdentifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

/** On which thread the reactive callbacks draw their ids. */
class ReactiveThreadsTests {

	private static final int IDS_IN_A_MILLISECOND = 4;

	private final StillClock clock = new StillClock();

	private final SnowflakeGenerator ids = SnowflakeGenerator.builder()
		.layout(IdLayout.of(IdLayout.DEFAULT.epoch(), 41, 10, 2))
		.counterStart(CounterStart.ZERO)
		.number(7)
		.startupWait(Duration.ZERO)
		.clock(this.clock)
		.start();

	private ApplicationContextRunner application(Store store) {
		this.clock.stop();
		return store.application()
			.withBean(SnowflakeGenerator.class, () -> this.ids)
			.withBean(UuidV7Generator.class, () -> new UuidV7Generator(this.clock))
			.withBean(BlockStore.class, () -> (name, count, start) -> new Block(70, 1, count));
	}

	@ParameterizedTest
	@EnumSource
	void anIdThatNeedsNoWaitIsDrawnOnTheCallersThread(Store store) {
		application(store).run((context) -> {
			warmUp(store, context);
			for (int i = 0; i < 2 * IDS_IN_A_MILLISECOND; i++) {
				this.clock.move((i % IDS_IN_A_MILLISECOND == 0) ? 1 : 0);
				Saved<Plain> saved = store.saveFromAnEventLoop(context, new Plain(null));
				assertThat(saved.onTheLoop()).isTrue();
				assertThat(saved.entity().id()).isPositive();
			}
		});
	}

	@ParameterizedTest
	@EnumSource
	void aFullMillisecondAndASmallStepBackAreWaitedOutOnAnotherThread(Store store) {
		application(store).run((context) -> {
			warmUp(store, context);
			for (int stepBack : new int[] { 0, 20 }) {
				this.clock.move(1);
				long last = this.ids.nextIds(IDS_IN_A_MILLISECOND)[IDS_IN_A_MILLISECOND - 1];
				this.clock.move(-stepBack);
				Saved<Plain> saved = store.saveFromAnEventLoop(context, new Plain(null));
				assertThat(saved.onTheLoop()).isFalse();
				assertThat(saved.entity().id()).isGreaterThan(last);
			}
		});
	}

	@ParameterizedTest
	@EnumSource
	void aUuidChangesThreadsOnlyToReadRandomBits(Store store) {
		application(store).run((context) -> {
			store.saveFromAnEventLoop(context, new Random(null));
			this.clock.move(1);
			assertThat(store.saveFromAnEventLoop(context, new Random(null)).onTheLoop()).isFalse();
			await().until(() -> store.saveFromAnEventLoop(context, new Random(null)).onTheLoop());
		});
	}

	@ParameterizedTest
	@EnumSource
	void aCounterChangesThreadsOnlyBetweenBlocks(Store store) {
		application(store).run((context) -> {
			BlockCounter counter = context.getBean(BlockCounters.class).counter("numbers");
			// The first save looks its counter up, and documents queue behind that one.
			await().untilAsserted(() -> {
				long last = counter.next();
				assertThat(store.saveFromAnEventLoop(context, new Counted(null)))
					.isEqualTo(new Saved<>(new Counted(last + 1), true));
			});
			while (counter.tryNext().isPresent()) {
				// Uses the block up.
			}
			assertThat(store.saveFromAnEventLoop(context, new Counted(null)).onTheLoop()).isFalse();
		});
	}

	@ParameterizedTest
	@EnumSource
	void aChangeOfThreadsLosesNoIdAndNoNumber(Store store) {
		application(store).run((context) -> {
			long number = store.saveFromAnEventLoop(context, new Mixed()).entity().number;
			warmUp(store, context);
			this.clock.move(1);
			this.ids.nextIds(IDS_IN_A_MILLISECOND - 1);
			long issued = this.ids.status().counts().issued();
			Mixed saved = store.saveFromAnEventLoop(context, new Mixed()).entity();
			assertThat(saved.second).isGreaterThan(saved.id);
			assertThat(saved.number).isEqualTo(number + 1);
			assertThat(this.ids.status().counts().issued()).isEqualTo(issued + 2);
		});
	}

	@ParameterizedTest
	@EnumSource
	void anEntityIsLeftAsItWasIfItsLastIdIsRefused(Store store) {
		application(store).run((context) -> {
			store.saveFromAnEventLoop(context, new Tagged());
			this.ids.close();
			Tagged entity = new Tagged();
			assertThatExceptionOfType(IdUnavailableException.class)
				.isThrownBy(() -> store.saveFromAnEventLoop(context, entity));
			assertThat(entity).hasAllNullFieldsOrProperties();
		});
	}

	@Test
	void aChildThatADocumentHoldsTwiceTakesOneNumber() {
		application(Store.MONGODB).run((context) -> {
			Mixed child = new Mixed();
			Store.MONGODB.saveFromAnEventLoop(context, new Parent(List.of(child, child)));
			assertThat(Store.MONGODB.saveFromAnEventLoop(context, new Mixed()).entity().number)
				.isEqualTo(child.number + 1);
		});
	}

	@Test
	void noDocumentOfABatchOvertakesOneThatWaits() {
		application(Store.MONGODB).run((context) -> {
			warmUp(Store.MONGODB, context);
			this.clock.move(1);
			this.ids.nextIds(IDS_IN_A_MILLISECOND);
			this.clock.gate = new CompletableFuture<>();
			// The second could have an id at once, and the third needs none.
			CompletableFuture<List<Plain>> batch = Flux.just(new Plain(null), new Plain(null), new Plain(5L))
				.index()
				.doOnNext((document) -> this.clock.move(document.getT1()))
				.flatMap((document) -> Store.MONGODB.beforeSaving(context, document.getT2()))
				.collectList()
				.toFuture();
			this.clock.gate.complete(null);
			List<Long> saved = batch.join().stream().map(Plain::id).toList();
			assertThat(saved.subList(0, 2)).isSorted().doesNotContain(5L);
		});
	}

	/** An attribute's first id looks its generator up, which may wait. */
	private void warmUp(Store store, ApplicationContext context) {
		await().until(() -> {
			this.clock.move(1);
			return store.saveFromAnEventLoop(context, new Plain(null)).onTheLoop();
		});
	}

	enum Store {

		R2DBC {
			@Override
			ApplicationContextRunner application() {
				return Applications.firn()
					.withConfiguration(
							AutoConfigurations.of(FirnDataR2dbcAutoConfiguration.class, SchemesAutoConfiguration.class))
					.withBean(R2dbcMappingContext.class);
			}

			@Override
			<T> Mono<T> beforeSaving(ApplicationContext context, T entity) {
				return ReactiveEntityCallbacks.create(context)
					.callback(BeforeConvertCallback.class, entity, SqlIdentifier.unquoted("any"));
			}
		},

		MONGODB {
			@Override
			ApplicationContextRunner application() {
				return DataMongoTests.application();
			}

			@Override
			<T> Mono<T> beforeSaving(ApplicationContext context, T entity) {
				return DataMongoTests.beforeSaving(context, entity);
			}
		};

		abstract ApplicationContextRunner application();

		abstract <T> Mono<T> beforeSaving(ApplicationContext context, T entity);

		<T> Saved<T> saveFromAnEventLoop(ApplicationContext context, T entity) {
			return beforeSaving(context, entity).map((saved) -> new Saved<>(saved, Schedulers.isInNonBlockingThread()))
				.subscribeOn(Schedulers.parallel())
				.block();
		}

	}

	/**
	 * Once stopped, it moves by itself only for the threads on which Firn may wait. An
	 * event loop that waited for it would do so in vain, and be refused its id.
	 */
	private static final class StillClock implements InstantSource {

		private final AtomicLong millis = new AtomicLong(System.currentTimeMillis());

		private volatile boolean stopped;

		/** Holds those threads up until it is complete. */
		private volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);

		void stop() {
			this.stopped = true;
		}

		void move(long by) {
			this.millis.addAndGet(by);
		}

		@Override
		public Instant instant() {
			boolean mayWait = Stream.of("boundedElastic", "firn-mongodb")
				.anyMatch(Thread.currentThread().getName()::startsWith);
			if (mayWait) {
				this.gate.join();
			}
			return Instant.ofEpochMilli(this.millis.addAndGet((mayWait || !this.stopped) ? 1 : 0));
		}

	}

	record Saved<T>(T entity, boolean onTheLoop) {
	}

	record Plain(@Id @SnowflakeId Long id) {
	}

	record Counted(@Id @BlockId("numbers") Long id) {
	}

	record Random(@Id @UuidV7Id String id) {
	}

	record Parent(List<Mixed> children) {
	}

	static class Mixed {

		@Id
		@SnowflakeId
		Long id;

		@BlockId(value = "numbers", nonKey = true)
		Long number;

		@SnowflakeId(nonKey = true)
		Long second;

	}

	static class Tagged {

		@Id
		@UuidV7Id
		String id;

		@SnowflakeId(nonKey = true)
		Long tag;

	}

}
