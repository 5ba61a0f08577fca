package dev.firn.id;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

import dev.firn.id.IdUnavailableException.Reason;
import dev.firn.id.internal.host.Host;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * However a renewal fails, it is logged once, counted and shown, and ends with its cause.
 */
class RenewalFailureTests extends Rig {

	private static final String WARNING = "WARNING The grant cannot be renewed";

	/** Until this much time has gone in waiting, no call is ever answered. */
	private long hangFor;

	private long waited;

	private int hung;

	private final Host hanging = this.clock.new Driver() {

		@Override
		public long monotonicMillis() {
			return super.monotonicMillis() + RenewalFailureTests.this.waited;
		}

		@Override
		public void execute(Runnable work) {
			if (RenewalFailureTests.this.waited < RenewalFailureTests.this.hangFor) {
				RenewalFailureTests.this.hung++;
			}
			else {
				work.run();
			}
		}

		@Override
		public <T> T await(Future<T> result, long timeoutMillis) throws ExecutionException, TimeoutException {
			if (!result.isDone()) {
				RenewalFailureTests.this.waited += timeoutMillis;
				assertThat(RenewalFailureTests.this.waited).as("the wait has no end").isLessThan(100_000_000);
				throw new TimeoutException();
			}
			return super.await(result, 0);
		}

	};

	@Test
	void everyWriteIsRefused() {
		SnowflakeGenerator ids = node().number(7).start();
		this.ledger.refusing = true;
		run(40);
		assertFailing(ids, "keeps refusing to replace the record of node number 7");
		refusedAtOnce(ids, Reason.GRANT_EXPIRED);
		this.ledger.refusing = false;
		run(1);
		assertRecovered(ids);
	}

	@Test
	void fixedNumberWaitsForTheGrantOfARivalThatDied() {
		SnowflakeGenerator ids = node().number(7).start();
		this.ledger.put(7, "rival", T0.plusSeconds(60).toEpochMilli(), T0.toEpochMilli());
		run(20);
		assertFailing(ids, "Node number 7 is held by rival");
		refusedAtOnce(ids, Reason.NO_NUMBER);
		run(41);
		assertRecovered(ids);
	}

	@Test
	void callsHangForGoodAndThenTheLedgerIsBack() {
		SnowflakeGenerator ids = node().host(this.hanging).start();
		this.hangFor = Duration.ofHours(1).toMillis();
		run(10);
		assertThat(this.hung).isBetween(9, 50);
		assertThat(this.waited).isLessThan(this.hangFor + 200_000);
		assertThat(ids.status().counts().renewalFailures()).isPositive();
		long resumedAt = this.waited;
		run(30);
		assertThat(this.waited).as("later calls do not wait").isEqualTo(resumedAt);
		assertThat(this.log).filteredOn((line) -> line.startsWith(WARNING)).hasSize(1);
		assertThat(ids.status().warnings()).noneMatch((warning) -> warning.contains("renewed"));
	}

	@Test
	void questionForTheTimeHangsInFrontOfTheHeartbeat() {
		this.ledger.clock = this.clock;
		SnowflakeGenerator ids = node().host(this.hanging).start();
		this.hangFor = 20_000;
		step(Duration.ofHours(1).toMillis());
		run(3);
		assertThat(this.log).filteredOn((line) -> line.startsWith(WARNING)).hasSize(1);
		assertThat(ids.status().counts().renewalFailures()).isPositive();
		assertThat(ids.status().warnings()).noneMatch((warning) -> warning.contains("renewed"));
	}

	@Test
	void refusedReleaseIsLogged() {
		SnowflakeGenerator ids = node().start();
		ids.backfill().idAt(Instant.parse("2025-03-01T00:00:00Z"));
		this.ledger.refusing = true;
		ids.close();
		assertThat(this.log).filteredOn((line) -> line.contains("was not released"))
			.hasSize(2)
			.allMatch((line) -> line.contains("refused the release"));
	}

	private void assertFailing(SnowflakeGenerator ids, String cause) {
		assertThat(ids.status().warnings()).singleElement().asString().contains(cause);
		assertThat(ids.status().counts().renewalFailures()).isPositive();
		assertThat(this.log).filteredOn((line) -> line.startsWith(WARNING)).singleElement().asString().contains(cause);
	}

	private void assertRecovered(SnowflakeGenerator ids) {
		assertThat(ids.status().warnings()).isEmpty();
		assertThat(ids.nextId()).isPositive();
		assertThat(this.log).last().asString().contains("is granted until");
	}

}
