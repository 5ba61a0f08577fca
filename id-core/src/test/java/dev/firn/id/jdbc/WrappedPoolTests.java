package dev.firn.id.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

import javax.sql.DataSource;

import com.zaxxer.hikari.HikariDataSource;
import dev.firn.id.block.Block;
import dev.firn.id.ledger.LedgerException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

class WrappedPoolTests {

	private final List<HikariDataSource> pools = new ArrayList<>();

	private final HikariDataSource pool = poolOfOne();

	@AfterEach
	void close() {
		this.pools.forEach(HikariDataSource::close);
	}

	@Test
	void aWrapperThatObservesIsPassedByOnlyWhileThePoolIsBusy() throws SQLException {
		AtomicInteger seen = new AtomicInteger();
		JdbcBlockStore store = behind(() -> {
			seen.incrementAndGet();
			return this.pool.getConnection();
		});
		store.take("orders", 1, 1);
		Connection held = this.pool.getConnection();
		try (held) {
			for (int number = 2; number <= 20; number++) {
				assertThat(store.take("orders", 1, 1).first()).isEqualTo(number);
			}
			assertThat(this.pool.getHikariPoolMXBean().getThreadsAwaitingConnection()).isLessThan(2);
		}
		await().atMost(Duration.ofMinutes(1))
			.until(() -> this.pool.getHikariPoolMXBean().getThreadsAwaitingConnection() == 0
					&& this.pool.getHikariPoolMXBean().getIdleConnections() == 1);
		int before = seen.get();
		assertThat(store.take("orders", 1, 1).first()).isEqualTo(21);
		await().atMost(Duration.ofMinutes(1)).until(() -> seen.get() > before);
	}

	@Test
	void aWrappersRefusalStands() {
		AtomicBoolean refuses = new AtomicBoolean();
		JdbcBlockStore store = behind(() -> {
			if (refuses.get()) {
				throw new SQLException("closed for maintenance");
			}
			return this.pool.getConnection();
		});
		store.take("orders", 1, 1);
		refuses.set(true);
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> store.take("orders", 1, 1))
			.withMessageContaining("closed for maintenance");
	}

	@Test
	void aWrapperThatLeadsToAnotherDatabaseIsWaitedFor() throws SQLException {
		HikariDataSource other = poolOfOne();
		JdbcBlockStore store = behind(other::getConnection);
		Connection busy = this.pool.getConnection();
		store.take("orders", 1, 1);
		Connection held = other.getConnection();
		CompletableFuture<Block> fetch = CompletableFuture.supplyAsync(() -> store.take("orders", 1, 1));
		try (busy; held) {
			// The first to ask the wrapper has been given up, and the fetch now queues.
			await().atMost(Duration.ofMinutes(1))
				.until(() -> fetch.isDone() || other.getHikariPoolMXBean().getThreadsAwaitingConnection() == 2);
		}
		assertThat(fetch.join().first()).isEqualTo(2);
	}

	private JdbcBlockStore behind(Callable<Connection> wrapper) {
		return new JdbcBlockStore(Proxies.replacing(DataSource.class, this.pool, "getConnection", wrapper));
	}

	private HikariDataSource poolOfOne() {
		HikariDataSource created = new HikariDataSource();
		created.setJdbcUrl("jdbc:h2:mem:" + UUID.randomUUID());
		created.setMaximumPoolSize(1);
		this.pools.add(created);
		return created;
	}

}
