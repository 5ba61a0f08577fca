package dev.firn.id.autoconfigure;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

import dev.firn.id.IdUnavailableException;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.actuator.FirnEndpoint;
import dev.firn.id.autoconfigure.actuator.FirnMeters;
import dev.firn.id.autoconfigure.actuator.HealthReport;
import dev.firn.id.autoconfigure.actuator.NodeHealth;
import dev.firn.id.block.Block;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.block.BlockStore;
import dev.firn.id.incident.Incident;
import dev.firn.id.incident.Incident.Kind;
import dev.firn.id.jdbc.JdbcBlockStore;
import dev.firn.id.jdbc.JdbcLedger;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.predicate.RuntimeHintsPredicates;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Lazy;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.JdbcTemplate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

/** What an application is told when its database forgets. */
@ExtendWith({ OutputCaptureExtension.class, CoreLog.class })
class IncidentTests {

	private static final String UNNOTICED = "cannot be noticed";

	private final String url = Applications.newDatabase();

	private final JdbcTemplate jdbc = new JdbcTemplate(Applications.dataSource(this.url));

	/** Its counters are plain, so that each call checks the store. */
	private final ApplicationContextRunner node = Applications
		.withDatabase("spring.datasource.url=" + this.url, "firn.block.size=1")
		.withConfiguration(AutoConfigurations.of(SchemesAutoConfiguration.class, FirnActuatorAutoConfiguration.class));

	@Test
	void quietNodeShowsAnEmptyListAndEveryKindAtZero() {
		this.node.run((context) -> {
			assertThat(health(context).details()).containsEntry("incidents", List.of());
			assertThat(Kind.values()).allMatch((kind) -> count(context, kind) == 0);
		});
	}

	@Test
	void healthStaysUpAndListsTheLatestTwentyOfGeneratorAndCountersOldestFirst() {
		this.node.withPropertyValues("firn.block.leap=100")
			.withBean(SnowflakeGenerator.class,
					() -> SnowflakeGenerator.builder()
						.ledger(new JdbcLedger(Applications.dataSource(this.url)))
						.number(7)
						.runway(Duration.ofMillis(900))
						.start())
			.run((context) -> {
				BlockCounters counters = context.getBean(BlockCounters.class);
				for (int i = 0; i < 20; i++) {
					forget(counters, "c" + i);
				}
				this.jdbc.execute("delete from firn_node");
				await().until(() -> count(context, Kind.LEDGER_WENT_BACK) == 1);
				forget(counters, "orders");
				List<Incident> ofCounters = counters.incidents().latest();
				Instant at = context.getBean(SnowflakeGenerator.class)
					.incidents()
					.latest()
					.stream()
					.filter((it) -> it.number() != null)
					.findAny()
					.orElseThrow()
					.at();
				assertThat(health(context).status()).isEqualTo("UP");
				assertThat(new FirnEndpoint(context.getBean(NodeHealth.class)).overview().get("incidents"))
					.isEqualTo(health(context).details().get("incidents"))
					.asInstanceOf(InstanceOfAssertFactories.LIST)
					.hasSize(20)
					.startsWith(shown(ofCounters.get(1), "c2"))
					.endsWith(Map.of("kind", "LEDGER_WENT_BACK", "at", at.toString(), "number", 7),
							shown(ofCounters.get(19), "orders"));
				assertThat(count(context, Kind.COUNTER_WENT_BACK)).isEqualTo(21);
			});
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void listenerHearsOfEachOnceEvenFromBeforeItWasRegistered(boolean lazy) {
		this.node.withInitializer((context) -> {
			if (lazy) {
				context.addBeanFactoryPostProcessor(new LazyInitializationBeanFactoryPostProcessor());
			}
			context.getBeanFactory().registerSingleton("test", this);
		}).withUserConfiguration(EarlyLoss.class).withBean(Listener.class).run((context) -> {
			Listener listener = context.getBean(Listener.class);
			listener.mayGoOn.countDown();
			assertThat(listener.heard.poll(10, TimeUnit.SECONDS)).isEqualTo("early");
			context.stop();
			context.start();
			context.publishEvent(new ContextRefreshedEvent(context.getSourceApplicationContext()));
			forget(context.getBean(BlockCounters.class), "late");
			assertThat(listener.heard.poll(10, TimeUnit.SECONDS)).isEqualTo("late");
		});
	}

	@Test
	void listenerThatTakesIdsBlocksAndThrowsHoldsUpNoNumberAndLosesNoEvent(CapturedOutput output) {
		this.node.withBean(Listener.class).run((context) -> {
			Listener listener = context.getBean(Listener.class);
			forget(context.getBean(BlockCounters.class), "first");
			assertThat(listener.heard.poll(10, TimeUnit.SECONDS)).isEqualTo("first");
			assertThat(forget(context.getBean(BlockCounters.class), "second")).isEqualTo(10_002);
			listener.mayGoOn.countDown();
			assertThat(listener.heard.poll(10, TimeUnit.SECONDS)).isEqualTo("second");
			assertThat(output).contains("A listener for incidents failed");
		});
	}

	@Test
	void nodeThatUsesNoCounterShowsWhatAnotherFoundAtShutdownAndDoesNotCountIt() {
		this.node.run((context) -> {
			context.getBean(BlockCounters.class).next("orders");
			this.jdbc.execute("update firn_block set last_taken = 0");
		});
		this.node.run((context) -> {
			assertThat(health(context).details().get("incidents")).asInstanceOf(InstanceOfAssertFactories.LIST)
				.singleElement(InstanceOfAssertFactories.MAP)
				.containsEntry("kind", "COUNTER_WENT_BACK")
				.containsEntry("counter", "orders")
				.containsEntry("fromId", "1");
			assertThat(count(context, Kind.COUNTER_WENT_BACK)).isZero();
		});
	}

	@Test
	void nativeImageCanReadAnIncidentInAConditionOrAsJson() {
		RuntimeHints hints = new RuntimeHints();
		new FirnRuntimeHints().registerHints(hints, null);
		assertThat(RuntimeHintsPredicates.reflection().onMethod(Incident.class, "kind")).accepts(hints);
	}

	@Test
	void leapOfZeroRefusesInstead() {
		this.node.withPropertyValues("firn.block.leap=' 0 '")
			.run((context) -> assertThatExceptionOfType(IdUnavailableException.class)
				.isThrownBy(() -> forget(context.getBean(BlockCounters.class), "orders"))
				.withMessageContaining("firn.block.leap is 0"));
	}

	@Test
	void storeWithoutReceiptsIsNamedOnceACounterIsUsed(CapturedOutput output) {
		this.node.withPropertyValues("firn.block.leap=5")
			.withBean(BlockStore.class, () -> (name, count, start) -> new Block(start, 1, count))
			.run((context) -> {
				assertThat(output).doesNotContain(UNNOTICED);
				context.getBean(BlockCounters.class).next("orders");
				context.getBean(BlockCounters.class).next("lines");
				assertThat(output).containsOnlyOnce(UNNOTICED);
			});
	}

	@Test
	void firnsStoreAsTheApplicationsBeanKeepsTheLeap(CapturedOutput output) {
		this.node.withPropertyValues("firn.block.leap=5")
			.withBean(BlockStore.class, () -> new JdbcBlockStore(Applications.dataSource(this.url)))
			.run((context) -> assertThat(forget(context.getBean(BlockCounters.class), "orders")).isEqualTo(7));
		assertThat(output).doesNotContain(UNNOTICED);
	}

	@Test
	void startUpNamesTheReceiptTableThatItMayNotCreate(CapturedOutput output) {
		ApplicationContextRunner orders = this.node.withPropertyValues("firn.block.counters.orders.start=1");
		orders.run((context) -> assertThat(context).hasNotFailed());
		this.jdbc.execute("drop table firn_receipt");
		orders.withPropertyValues("firn.jdbc.initialize-schema=never").run((context) -> {
			assertThat(List.of(output.getAll(), String.valueOf(health(context).details().get("warnings"))))
				.allSatisfy((text) -> assertThat(text).containsPattern("(?i)Without \\S*firn_receipt.*blocks-h2.sql"));
			assertThat(health(context).status()).isEqualTo("UP");
			assertThat(context.getBean(BlockCounters.class).next("orders")).isPositive();
		});
	}

	/** Takes a counter's first number, empties its row, and returns the next. */
	private long forget(BlockCounters counters, String name) {
		counters.next(name);
		this.jdbc.update("delete from firn_block where counter_name = ?", name);
		return counters.next(name);
	}

	private static Map<String, String> shown(Incident incident, String counter) {
		return Map.of("kind", "COUNTER_WENT_BACK", "at", incident.at().toString(), "counter", counter, "fromId", "1",
				"toId", "101");
	}

	private static HealthReport health(ApplicationContext context) {
		return context.getBean(NodeHealth.class).report();
	}

	private static double count(ApplicationContext context, Kind kind) {
		MeterRegistry registry = new SimpleMeterRegistry();
		context.getBean(FirnMeters.class).bindTo(registry);
		return registry.get("firn.incidents").tag("kind", kind.name()).functionCounter().count();
	}

	@Lazy(false)
	record EarlyLoss(IncidentTests test, BlockCounters counters) implements InitializingBean {

		@Override
		public void afterPropertiesSet() {
			this.test.forget(this.counters, "early");
		}

	}

	/** Does all that a listener should not. */
	static class Listener {

		final BlockingQueue<String> heard = new LinkedBlockingQueue<>();

		final CountDownLatch mayGoOn = new CountDownLatch(1);

		private final SnowflakeGenerator ids;

		private final BlockCounters counters;

		Listener(SnowflakeGenerator ids, BlockCounters counters) {
			this.ids = ids;
			this.counters = counters;
		}

		@EventListener
		void on(Incident incident) throws InterruptedException {
			String counter = String.valueOf(incident.counter());
			String ids = this.ids.nextId() + " and " + this.counters.next(counter);
			this.heard.add(counter);
			this.mayGoOn.await();
			throw new IllegalStateException("The pager is down, after " + ids);
		}

	}

}
