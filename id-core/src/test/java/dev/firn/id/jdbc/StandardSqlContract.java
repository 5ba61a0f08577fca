package dev.firn.id.jdbc;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.LongStream;

import dev.firn.id.StartRefusedException;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.servers.Engine;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** The JDBC ledger's promises, as far as standard SQL can keep them. */
abstract class StandardSqlContract extends JdbcLedgerContract {

	private final Engine engine;

	private final Path directory;

	StandardSqlContract(Engine engine, Path directory, String platform) {
		super(platform);
		this.engine = engine;
		this.directory = directory;
	}

	@Override
	String createDatabase() {
		return this.engine.emptied(this.directory);
	}

	@Override
	void createUser(String name) throws SQLException {
		runAsOperator("CREATE USER " + name + " PASSWORD 'firn'");
	}

	@Override
	String farTimeZone() {
		return hasClock() ? "SET TIME ZONE INTERVAL '+12:45' HOUR TO MINUTE" : null;
	}

	@Override
	String spell(String script) {
		return this.engine.spell(script);
	}

	@Override
	protected boolean hasClock() {
		return false;
	}

	@Override
	boolean hasNetworkTimeout() {
		return false;
	}

	@Override
	protected void freeByHand() throws IOException, SQLException {
		runAsOperator(recipe("In another SQL database").replace(":until",
				Long.toString(System.currentTimeMillis() + 300_000)));
	}

	@Test
	void theShippedDdlIsAllThatIsNeeded() throws Exception {
		Ledger ledger = new JdbcLedger(this.pool, "firn_", false);
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(() -> generator().ledger(ledger).start())
			.withMessageContaining(ddlFile());
		runShippedDdl();
		assertServes(ledger);
	}

	/** Here a reader may wait for the writer. */
	@Test
	@Override
	void anUncommittedRowIsNeverRead() throws Exception {
		storeVersion1();
		Ledger ledger = new JdbcLedger(
				pool((config) -> config.setTransactionIsolation("TRANSACTION_READ_UNCOMMITTED")));
		assertThat(ledger.layout(this.namespace)).contains(LAYOUT_V1);
		assertThat(besideAnUncommitted("UPDATE firn_namespace SET layout = 'uncommitted'",
				() -> ledger.layout(this.namespace)))
			.contains(LAYOUT_V1);
	}

	/**
	 * Rolls the update back once the call has ended, or has had time to meet its lock.
	 */
	final <T> T besideAnUncommitted(String update, Supplier<T> call) throws Exception {
		try (Connection other = connection(); Statement statement = other.createStatement()) {
			other.setAutoCommit(false);
			statement.execute(update);
			CompletableFuture<T> result = CompletableFuture.supplyAsync(call);
			result.copy().completeOnTimeout(null, 300, TimeUnit.MILLISECONDS).get();
			other.rollback();
			return result.get(1, TimeUnit.MINUTES);
		}
	}

	@Test
	void nodesThatCreateACounterAtOnceShareNoNumber() throws Exception {
		List<long[]> taken = atOnce(4, (i) -> {
			JdbcBlockStore store = new JdbcBlockStore(this.pool);
			return LongStream.generate(() -> store.take("orders", 1, 1).first()).limit(25).toArray();
		});
		assertThat(taken.stream().flatMapToLong(LongStream::of).sorted())
			.isEqualTo(LongStream.rangeClosed(1, 100).boxed().toList());
	}

	/** A rival takes a number in each gap between the statements, unless locked out. */
	@Test
	void aCounterThatAppearsJustAfterTheAttemptToLockItIsNotReadUnlocked() {
		JdbcBlockStore rival = new JdbcBlockStore(this.pool);
		rival.take("other", 1, 1);
		AtomicBoolean triedToLock = new AtomicBoolean();
		List<CompletableFuture<Long>> rivals = new ArrayList<>();
		JdbcBlockStore store = new JdbcBlockStore(
				Proxies.announcing(pool((config) -> config.setMaximumPoolSize(1)), (sql) -> {
					if (triedToLock.get() && sql.contains("firn_block")) {
						CompletableFuture<Long> taken = CompletableFuture
							.supplyAsync(() -> rival.take("orders", 1, 1).first(), (work) -> new Thread(work).start());
						rivals.add(taken);
						taken.copy().completeOnTimeout(null, 200, TimeUnit.MILLISECONDS).join();
					}
					triedToLock.compareAndSet(false, sql.startsWith("UPDATE"));
				}));
		long own = store.take("orders", 1, 1).first();
		assertThat(rivals.stream().map(CompletableFuture::join)).isNotEmpty()
			.doesNotHaveDuplicates()
			.doesNotContain(own);
	}

	final List<String> warningsAfterAWrite() {
		Ledger ledger = ledger();
		ledger.time();
		long version = ledger.record(this.namespace, 7).map(NodeRecord::version).orElse(NodeRecord.ABSENT);
		assertThat(ledger.compareAndSet(this.namespace, version, record(7, version + 1))).isTrue();
		return ledger.warnings();
	}

	final void assertDurableAcrossARestart() throws SQLException {
		assertThat(warningsAfterAWrite()).isEmpty();
		disconnect();
		this.engine.stop(this.directory);
		Ledger ledger = new JdbcLedger(pool((config) -> config.setMaximumPoolSize(1)));
		assertThat(ledger.records(this.namespace)).containsExactly(record(7, 1));
		assertThat(ledger.isLocal()).isFalse();
	}

	final void assertInMemory(String url, boolean inThisProcess) {
		this.url = url;
		Ledger ledger = new JdbcLedger(pool((config) -> config.setMaximumPoolSize(1)));
		ledger.time();
		assertThat(ledger.isLocal()).isEqualTo(inThisProcess);
		assertThat(ledger.compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1))).isTrue();
		assertThat(ledger.warnings()).anyMatch((warning) -> warning.contains("in-memory"));
	}

	/** HSQLDB applies no time-out to a wait for a lock. */
	abstract static class OnHsqldb extends StandardSqlContract implements UsersContract {

		OnHsqldb(Engine engine, Path directory) {
			super(engine, directory, "standard");
		}

		@Test
		void aLockedRowIsWaitedFor() throws Exception {
			ledger().compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1));
			assertThat(besideAnUncommitted("UPDATE firn_node SET record_version = 5",
					() -> ledger().compareAndSet(this.namespace, 1, record(7, 2))))
				.isTrue();
		}

	}

	/** For a database that has no users, or whose users are not those of the product. */
	abstract static class WithoutUsers extends StandardSqlContract implements LockTimeOutContract {

		WithoutUsers(Engine engine, Path directory, String platform) {
			super(engine, directory, platform);
		}

		/** A missing schema is made by Derby, and is an error of H2's own on H2. */
		@Test
		@Override
		void aPrefixMayHoldASchema() throws SQLException {
			String schema = createSchema();
			assertServes(new JdbcLedger(this.pool, schema + ".id_", true));
			try (Connection connection = connection()) {
				assertThat(ask(connection, "SELECT COUNT(*) FROM " + schema + ".id_node")).isEqualTo("1");
			}
		}

		String createSchema() throws SQLException {
			runAsOperator("CREATE SCHEMA ids");
			return "ids";
		}

	}

}
