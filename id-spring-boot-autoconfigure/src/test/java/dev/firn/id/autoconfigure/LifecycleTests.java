package dev.firn.id.autoconfigure;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.logging.Handler;
import java.util.logging.Logger;

import com.zaxxer.hikari.HikariDataSource;
import dev.firn.id.GeneratorStatus;
import dev.firn.id.IdUnavailableException;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.jdbc.JdbcLedger;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.MemoryLedger;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.servers.PostgresServer;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.slf4j.bridge.SLF4JBridgeHandler;

import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.boot.web.context.WebServerGracefulShutdownLifecycle;
import org.springframework.context.SmartLifecycle;
import org.springframework.jdbc.core.JdbcTemplate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class LifecycleTests {

	private final String url = Applications.newDatabase();

	private final ApplicationContextRunner node = Applications.withDatabase("spring.datasource.url=" + this.url);

	@Test
	void beansGetIdsUntilTheyAreDestroyedAndTheReleaseStillPrecedesThePoolsClose() {
		List<Long> ids = new ArrayList<>();
		this.node.withBean(LastCaller.class, ids)
			.run((context) -> assertThat(records()).noneMatch(NodeRecord::released));
		assertThat(ids).hasSize(2);
		assertThat(records()).singleElement().matches(NodeRecord::released);
	}

	@Test
	void ledgerBeanGetsTheReleaseAfterTheWebServerHasDrainedAndBeforeItsClientStops() {
		MemoryLedger ledger = new MemoryLedger();
		List<Boolean> released = new ArrayList<>();
		Runnable look = () -> released.add(ledger.records(new Namespace("default")).get(0).released());
		Applications.firn()
			.withBean(Ledger.class, () -> ledger)
			.withBean("server", OnStop.class,
					() -> new OnStop(WebServerGracefulShutdownLifecycle.SMART_LIFECYCLE_PHASE, look))
			.withBean("client", OnStop.class, () -> new OnStop(0, look))
			.run((context) -> assertThat(context).hasNotFailed());
		assertThat(released).containsExactly(false, true);
	}

	@Test
	void failedStartReleasesTheNumber() {
		this.node.withBean(SmartInitializingSingleton.class, () -> () -> {
			throw new IllegalStateException("A later bean fails");
		}).run((context) -> assertThat(context).hasFailed());
		assertThat(records()).singleElement().matches(NodeRecord::released);
	}

	@Test
	void stopReleasesAndStartClaimsAgain() {
		this.node.run((context) -> {
			SnowflakeGenerator ids = context.getBean(SnowflakeGenerator.class);
			long before = ids.nextId();
			context.stop();
			assertThat(records()).allMatch(NodeRecord::released);
			assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(ids::nextId);
			context.start();
			assertThat(ids.nextId()).isGreaterThan(before);
			assertThat(records()).filteredOn((record) -> !record.released()).hasSize(1);
		});
	}

	@Test
	void fiftyRestartsLeakNoThreadConnectionOrNumber() {
		Set<Thread> before = Thread.getAllStackTraces().keySet();
		List<Long> ids = new ArrayList<>();
		for (int i = 0; i < 50; i++) {
			this.node.withPropertyValues("firn.layout.node-bits=1", "spring.datasource.hikari.maximum-pool-size=1")
				.run((context) -> ids.add(context.getBean(SnowflakeGenerator.class).nextId()));
		}
		assertThat(ids).hasSize(50).doesNotHaveDuplicates();
		assertThat(records()).allMatch(NodeRecord::released);
		assertThat(jdbc().queryForList("select * from information_schema.sessions")).as("only this query's session")
			.hasSize(1);
		Awaitility.await()
			.atMost(Duration.ofMinutes(1))
			.untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
				.noneMatch((thread) -> thread.getName().startsWith("firn-") && !before.contains(thread)));
	}

	@Test
	@Timeout(60)
	void droppedTablesFailNeitherIdsNorShutdown() {
		this.node.run((context) -> {
			jdbc().execute("drop all objects");
			assertThat(context.getBean(SnowflakeGenerator.class).nextId()).isPositive();
		});
	}

	@Test
	@Timeout(120)
	void stoppedDatabaseFailsNeitherIdsNorShutdown() throws Exception {
		PostgresServer.assumeInstalled();
		try (PostgresServer server = PostgresServer.start()) {
			// The pool alone would wait an hour for a connection.
			Applications
				.withDatabase("spring.datasource.url=" + server.url(), "spring.datasource.username=" + server.user(),
						"spring.datasource.password=" + server.password(),
						"spring.datasource.hikari.connection-timeout=3600000")
				.run((context) -> {
					SnowflakeGenerator ids = context.getBean(SnowflakeGenerator.class);
					server.stop();
					assertThat(ids.nextId()).isPositive();
					context.close();
					assertThat(ids.status().node()).isEqualTo(GeneratorStatus.NodeState.CLOSED);
				});
		}
	}

	@Test
	@ExtendWith(OutputCaptureExtension.class)
	void failedReleaseIsLoggedOnceEvenAfterTheJdkHasDroppedItsLogHandlers(CapturedOutput output) {
		Logger root = Logger.getLogger("");
		List<Handler> handlers = List.of(root.getHandlers());
		try {
			this.node.withConfiguration(AutoConfigurations.of(SchemesAutoConfiguration.class)).run((context) -> {
				context.getBean(BlockCounters.class).next("orders");
				context.getBean(HikariDataSource.class).close();
				handlers.forEach(root::removeHandler);
			});
		}
		finally {
			handlers.forEach(root::addHandler);
		}
		assertThat(output).containsOnlyOnce("The node number was not released")
			.containsOnlyOnce("The counters cannot check");
		assertThat(Logger.getLogger(SnowflakeGenerator.class.getName()).getHandlers()).isEmpty();
	}

	/**
	 * As in {@code SpringApplication.exit}, where the JDK's shutdown hook has not run.
	 */
	@Test
	@ExtendWith(OutputCaptureExtension.class)
	void lossThatIsFoundAtCloseIsLoggedAsAnErrorAfterBootHasRemovedItsLogBridge(CapturedOutput output) {
		Logger root = Logger.getLogger("");
		Handler bridge = new SLF4JBridgeHandler();
		List<Handler> handlers = List.of(root.getHandlers());
		handlers.forEach(root::removeHandler);
		root.addHandler(bridge);
		try {
			this.node.withConfiguration(AutoConfigurations.of(SchemesAutoConfiguration.class))
				.withBean(OnStop.class, () -> new OnStop(Integer.MIN_VALUE + 1, () -> root.removeHandler(bridge)))
				.run((context) -> {
					context.getBean(BlockCounters.class).next("orders");
					jdbc().execute("update firn_block set last_taken = 0");
				});
		}
		finally {
			handlers.forEach(root::addHandler);
		}
		assertThat(output.getAll().lines()).filteredOn((line) -> line.contains("COUNTER_WENT_BACK"))
			.singleElement(InstanceOfAssertFactories.STRING)
			.contains("ERROR");
	}

	private JdbcTemplate jdbc() {
		return new JdbcTemplate(Applications.dataSource(this.url));
	}

	private List<NodeRecord> records() {
		return new JdbcLedger(Applications.dataSource(this.url)).records(new Namespace("default"));
	}

	static class OnStop implements SmartLifecycle {

		private final int phase;

		private final Runnable action;

		OnStop(int phase, Runnable action) {
			this.phase = phase;
			this.action = action;
		}

		@Override
		public void start() {
		}

		@Override
		public void stop() {
			this.action.run();
		}

		@Override
		public boolean isRunning() {
			return true;
		}

		@Override
		public int getPhase() {
			return this.phase;
		}

	}

	static class LastCaller extends OnStop implements DisposableBean {

		LastCaller(List<Long> ids, SnowflakeGenerator generator) {
			super(0, () -> ids.add(generator.nextId()));
		}

		@Override
		public void destroy() {
			stop();
		}

	}

}
