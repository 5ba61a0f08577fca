package dev.firn.id.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

import javax.sql.DataSource;

import com.zaxxer.hikari.HikariDataSource;
import dev.firn.id.IdUnavailableException;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.block.CounterSettings;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.servers.MariaDbServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

/** Three members, and each call goes to the next, as behind a load balancer. */
class GaleraIT {

	private static final List<MariaDbServer> members = new ArrayList<>();

	private static final List<HikariDataSource> pools = new ArrayList<>();

	@BeforeAll
	static void startCluster() {
		MariaDbServer.assumeGaleraInstalled();
		members.addAll(MariaDbServer.startGalera(3));
		for (MariaDbServer member : members) {
			HikariDataSource pool = new HikariDataSource();
			pool.setJdbcUrl(member.url() + "?user=firn&password=firn");
			pool.setMaximumPoolSize(6);
			pools.add(pool);
		}
	}

	@AfterAll
	static void stopCluster() {
		pools.forEach(HikariDataSource::close);
		members.forEach(MariaDbServer::close);
	}

	@Test
	void nodesThatContendForACounterAreAllServedAndSeeNoLoss() {
		Queue<Long> numbers = new ConcurrentLinkedQueue<>();
		AtomicInteger refusals = new AtomicInteger();
		IntStream.range(0, 6).mapToObj((node) -> CompletableFuture.runAsync(() -> {
			try (BlockCounters counters = new BlockCounters(new JdbcBlockStore(balancer()),
					(name) -> new CounterSettings(1, 1), Duration.ofMinutes(1))) {
				for (int i = 0; i < 200; i++) {
					try {
						numbers.add(counters.next("orders"));
					}
					catch (IdUnavailableException ex) {
						refusals.incrementAndGet();
					}
				}
			}
		}, (work) -> new Thread(work).start())).toList().forEach(CompletableFuture::join);
		assertThat(numbers).doesNotHaveDuplicates();
		assertThat(members.get(0).sql("firn", "SELECT MAX(lifted_to) FROM firn_receipt WHERE counter_name = 'orders'"))
			.isEqualTo("0");
		assertThat(refusals).hasValue(0);
	}

	@Test
	void aWriteIsSeenAtOnceOnEveryMember() throws SQLException {
		Ledger ledger = new JdbcLedger(balancer());
		for (long version = 1; version <= 300; version++) {
			NodeRecord next = new NodeRecord(7, version, version, "a", null, version, false);
			assertThat(ledger.compareAndSet(new Namespace("default"), version - 1, next)).as("write %d", version)
				.isTrue();
			assertThat(ledger.record(new Namespace("default"), 7)).contains(next);
		}
		try (Connection connection = pools.get(0).getConnection()) {
			assertThat(JdbcLedgerContract.ask(connection, "SELECT @@wsrep_sync_wait")).isEqualTo("0");
		}
	}

	private static DataSource balancer() {
		AtomicInteger calls = new AtomicInteger();
		return Proxies.replacing(DataSource.class, null, "getConnection",
				() -> pools.get(calls.getAndIncrement() % pools.size()).getConnection());
	}

}
