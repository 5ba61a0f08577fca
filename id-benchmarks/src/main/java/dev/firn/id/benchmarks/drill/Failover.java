package dev.firn.id.benchmarks.drill;

import java.nio.file.Path;
import java.time.Duration;

import dev.firn.id.block.BlockCounters;
import dev.firn.id.block.CounterSettings;
import dev.firn.id.jdbc.JdbcBlockStore;
import dev.firn.id.servers.PostgresServer;

/** A standby stops receiving the primary's log, and is promoted all the same. */
final class Failover extends PostgresLoss {

	private final PostgresServer first = PostgresServer.start();

	private final PostgresServer standby = this.first.startStandby();

	private PostgresServer primary = this.first;

	@Override
	public String name() {
		return "failover";
	}

	@Override
	PostgresServer primary() {
		return this.primary;
	}

	@Override
	public String place() {
		return "jdbc:postgresql://127.0.0.1:" + this.first.port() + ",127.0.0.1:" + this.standby.port()
				+ "/postgres?targetServerType=primary&hostRecheckSeconds=0&user=" + this.first.user();
	}

	@Override
	public void backUp() throws InterruptedException {
		awaitOnStandby("pg_last_wal_replay_lsn() >= '" + sql("SELECT pg_current_wal_flush_lsn()") + "'");
		this.standby.psql("postgres", "ALTER SYSTEM SET primary_conninfo = ''");
		this.standby.psql("postgres", "SELECT pg_reload_conf()");
		awaitOnStandby("NOT EXISTS (SELECT FROM pg_stat_wal_receiver)");
	}

	private void awaitOnStandby(String condition) throws InterruptedException {
		Patience.await("the standby to say " + condition,
				() -> this.standby.psql("postgres", "SELECT " + condition).equals("t"));
	}

	/**
	 * An operator wrongly takes the new primary for whole, and deletes its seal. A batch
	 * job then gets there before any node does, and overtakes the row. It remembers
	 * nothing, so it repeats numbers, and only the nodes can say which.
	 */
	@Override
	public void strike(Path counted) throws InterruptedException {
		this.standby.psql("postgres", "SELECT pg_promote(false)");
		awaitOnStandby("NOT pg_is_in_recovery()");
		long lost = counter();
		this.standby.psql("postgres", "DELETE FROM firn_receipt WHERE counter_name = '~seal'; "
				+ "DELETE FROM firn_namespace WHERE namespace LIKE '~seal%'");
		JdbcBlockStore store = new JdbcBlockStore(Node.database(this.standby.url() + "?user=" + this.standby.user()));
		try (BlockCounters job = new BlockCounters(store, (name) -> new CounterSettings(100_000, 1),
				Duration.ofMinutes(1))) {
			IdFile file = new IdFile(counted, "job");
			for (long number = 0; number < lost;) {
				number = job.next(Node.COUNTER);
				file.add(number);
			}
		}
		this.first.stop();
		this.primary = this.standby;
	}

	@Override
	public boolean repeatsNumbers() {
		return true;
	}

	@Override
	public void close() {
		this.standby.close();
		this.first.close();
	}

}
