package dev.firn.id;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;

import dev.firn.id.IdUnavailableException.Reason;
import dev.firn.id.internal.host.Host;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

class KeeperTests extends Rig {

	private final List<Long> timeouts = new ArrayList<>();

	private final List<Long> delays = new ArrayList<>();

	private final Host recording = this.clock.new Driver() {
		@Override
		public void execute(Runnable work) {
			work.run();
		}

		@Override
		public <T> T await(Future<T> result, long timeoutMillis) throws ExecutionException, TimeoutException {
			KeeperTests.this.timeouts.add(timeoutMillis);
			return super.await(result, timeoutMillis);
		}

		@Override
		public Schedule schedule(LongSupplier work) {
			return super.schedule(() -> {
				long delay = work.getAsLong();
				KeeperTests.this.delays.add(delay);
				return delay;
			});
		}
	};

	@Test
	void everyLedgerCallHasATimeOutAndAHeartbeatMakesThree() {
		this.ledger.repliesToLose.set(1);
		SnowflakeGenerator ids = node().host(this.recording).start();
		// The last is the limit of the whole look at the incidents, around its one call.
		assertThat(this.timeouts).hasSize(this.ledger.calls.get() + 1).endsWith(30_000L, 5_000L, 5_000L);
		assertThat(this.timeouts.subList(0, this.timeouts.size() - 2)).containsOnly(30_000L);
		this.timeouts.clear();
		run(10);
		assertThat(this.timeouts).as("time, write and incidents").containsExactly(5_000L, 5_000L, 5_000L);
		this.timeouts.clear();
		ids.close();
		assertThat(this.timeouts).containsExactly(5_000L, 5_000L, 2_000L, 5_000L, 2_000L);
	}

	@Test
	void keeperSleepsUntilTheNextRenewalOrForASecond() {
		node().host(this.recording).number(1).runway(Duration.ofMillis(900)).start();
		node().host(this.recording).number(2).unlimitedRunway().start();
		this.clock.advance(Duration.ofMillis(100));
		assertThat(this.delays).as("each keeper, and then its watch").containsExactly(200L, 900L, 1_000L, 9_900L);
	}

	@Test
	void closedGeneratorAndReservationLeaveNoBackgroundWork() {
		node().host(this.recording).start().close();
		node().host(this.recording).reserve();
		run(60);
		assertThat(this.delays).isEmpty();
	}

	@Test
	void callerThatFindsTheCeilingPassedHasItRenewedAtOnce() {
		SnowflakeGenerator ids = node().number(1).maxStep(Duration.ofMinutes(1)).start();
		run(1);
		// The monotonic clock does not see this pause, so no heartbeat is due.
		step(40_000);
		assertThat(next(ids).time()).isEqualTo(T0.plusMillis(41_001));
	}

	@Test
	void ceilingThatComesCloseIsRenewedEarly() {
		SnowflakeGenerator ids = node().number(1).maxStep(Duration.ofMinutes(1)).start();
		step(25_000);
		run(1);
		assertThat(ids.status().runwayLeft()).hasSeconds(30);
	}

	@Test
	void callerWaitsABoundedTimeForARenewalThatNeverComes() {
		Host stalled = this.clock.new Driver() {
			@Override
			public Schedule schedule(LongSupplier work) {
				return super.schedule(() -> 1_000);
			}
		};
		SnowflakeGenerator ids = node().host(stalled).number(1).start();
		run(31);
		assertThat(catchThrowableOfType(IdUnavailableException.class, ids::nextId).reason())
			.isEqualTo(Reason.GRANT_EXPIRED);
		assertThat(this.clock.instant()).isEqualTo(T0.plusSeconds(34));
	}

	@Test
	void differentThreadsMayCloseAndRestart() throws Exception {
		SnowflakeGenerator ids = node().start();
		for (Runnable change : List.<Runnable>of(ids::close, ids::restart, ids::close, ids::restart)) {
			Thread thread = new Thread(change);
			thread.setDaemon(true);
			thread.start();
			thread.join(30_000);
			assertThat(thread.isAlive()).isFalse();
		}
		assertThat(ids.status().canIssue()).isTrue();
	}

}
