package dev.firn.id.released;

import java.sql.Connection;
import java.time.Instant;
import java.util.List;
import java.util.Map;

import javax.sql.DataSource;

import dev.firn.id.DecodedId;
import dev.firn.id.Fleet;
import dev.firn.id.IdLayout;
import dev.firn.id.Reservation;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.StartRefusedException;
import dev.firn.id.block.Block;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.incident.Incident;
import dev.firn.id.jdbc.JdbcBlockStore;
import dev.firn.id.jdbc.LayoutFunctions;
import dev.firn.id.jdbc.TicketServers;
import dev.firn.id.postgres.IdFunction;
import dev.firn.id.servers.MariaDbServer;
import dev.firn.id.servers.PostgresServer;
import dev.firn.id.servers.RedisServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * What each release stored in its {@link History} reads back, and a current node goes on
 * above it.
 */
class ReleasedStoresIT {

	@ParameterizedTest
	@EnumSource
	void ledgerFileOpensWhole(Release release) throws Exception {
		ReleasedLedger.assertOpensWhole(release, new FileStore());
	}

	@ParameterizedTest
	@EnumSource
	void redisKeysOpenWhole(Release release) throws Exception {
		RedisServer.assumeInstalled();
		ReleasedLedger.assertOpensWhole(release, new RedisStore());
	}

	@ParameterizedTest
	@EnumSource
	void znodesOpenWhole(Release release) throws Exception {
		ReleasedLedger.assertOpensWhole(release, new ZooKeeperStore());
	}

	@TestInstance(TestInstance.Lifecycle.PER_CLASS)
	abstract static class OnEachDatabase {

		SqlServer server;

		abstract SqlServer start();

		@BeforeAll
		void startServer() {
			this.server = start();
		}

		@AfterAll
		void stopServer() {
			if (this.server != null) {
				this.server.close();
			}
		}

		@ParameterizedTest
		@EnumSource
		void ledgerTablesOpenWhole(Release release) throws Exception {
			ReleasedLedger.assertOpensWhole(release, this.server.application());
		}

		@ParameterizedTest
		@EnumSource
		void countersGoOnWithTheNextNumber(Release release) throws Exception {
			DataSource database = release.loadedInto(this.server.application()).dataSource();
			try (BlockCounters counters = new BlockCounters(new JdbcBlockStore(database))) {
				assertThat(counters.next("orders")).isEqualTo(2_001);
				assertThat(counters.next("invoices")).isEqualTo(5_000_000_001L);
				assertThat(counters.incidents().latest()).isEmpty();
			}
		}

		@Test
		void liftedCounterGoesOnWithTheNextNumber() throws Exception {
			DataSource database = Release.SECOND.loadedInto(this.server.application()).dataSource();
			try (BlockCounters counters = new BlockCounters(new JdbcBlockStore(database))) {
				assertThat(counters.next("shipments")).isEqualTo(History.LAST_SHIPMENT + 1);
				assertThat(counters.incidents().latest()).isEmpty();
			}
		}

		@Test
		void receiptsStillShowThatARowWentBack() throws Exception {
			SqlStore store = Release.SECOND.loadedInto(this.server.application());
			store.sql().update("UPDATE firn_block SET last_taken = 3 WHERE counter_name = 'shipments'");
			try (BlockCounters counters = new BlockCounters(new JdbcBlockStore(store.dataSource()))) {
				assertThat(counters.next("shipments")).isGreaterThan(History.LAST_SHIPMENT);
				assertThat(counters.incidents().latest()).extracting(Incident::kind)
					.containsExactly(Incident.Kind.COUNTER_WENT_BACK);
			}
		}

		@ParameterizedTest
		@EnumSource
		void eachTicketServerGoesOnAloneWithItsNextNumber(Release release) throws Exception {
			for (int offset : List.of(1, 2)) {
				DataSource database = release.loadedInto(this.server.ticketServer(offset)).dataSource();
				try (TicketServers servers = new TicketServers(History.TICKET_STEP, Map.of(offset, database))) {
					assertThat(servers.take("orders", 2, 1)).isEqualTo(new Block(30 + offset, History.TICKET_STEP, 2));
				}
			}
		}

		@ParameterizedTest
		@EnumSource
		void ticketServersKnowEachOtherAndRefuseAStranger(Release release) throws Exception {
			DataSource one = release.loadedInto(this.server.ticketServer(1)).dataSource();
			DataSource two = release.loadedInto(this.server.ticketServer(2)).dataSource();
			DataSource empty = this.server.ticketServer(2).dataSource();
			try (TicketServers known = new TicketServers(History.TICKET_STEP, Map.of(1, one, 2, two));
					TicketServers strange = new TicketServers(History.TICKET_STEP, Map.of(1, one, 2, empty))) {
				assertThatExceptionOfType(StartRefusedException.class).isThrownBy(() -> strange.take("orders", 1, 1))
					.withMessageContaining("offset 2");
				assertThat(List.of(known.take("orders", 1, 1).first(), known.take("orders", 1, 1).first()))
					.containsExactlyInAnyOrder(31L, 32L);
			}
		}

	}

	abstract static class OnEachDatabaseWithFunctions extends OnEachDatabase {

		@Test
		void functionsThatReadAnIdAreKeptAndKnownByTheirLayout() throws Exception {
			SqlStore store = Release.SECOND.loadedInto(this.server.application());
			assertThatExceptionOfType(StartRefusedException.class)
				.isThrownBy(() -> LayoutFunctions.install(store.dataSource(), IdLayout.JAVASCRIPT, "firn_"));
			LayoutFunctions.install(store.dataSource(), IdLayout.DEFAULT, "firn_");
			assertThat(store.sql().queryForObject("SELECT firn_node_number(8388636672)", Integer.class)).isEqualTo(7);
		}

	}

	@Nested
	class OnH2 extends OnEachDatabase {

		@Override
		SqlServer start() {
			return SqlServer.h2();
		}

	}

	@Nested
	class OnMariaDb extends OnEachDatabaseWithFunctions {

		@Override
		SqlServer start() {
			MariaDbServer.assumeInstalled();
			return SqlServer.mariaDb();
		}

	}

	@Nested
	class OnPostgres extends OnEachDatabaseWithFunctions {

		private static final String STATE = "SELECT last_value FROM firn_next_id_state";

		@Override
		SqlServer start() {
			PostgresServer.assumeInstalled();
			return SqlServer.postgres();
		}

		@ParameterizedTest
		@EnumSource
		void installerAcceptsTheFunctionAndItsReservation(Release release) throws Exception {
			SqlStore store = release.loadedInto(this.server.application());
			new ApplicationContextRunner().withConfiguration(Starter.configurations())
				.withBean(DataSource.class, store::dataSource)
				.withPropertyValues("firn.namespace=" + History.NAMESPACE, "firn.postgres.install=true")
				.run((context) -> assertThat(context.getBean(SnowflakeGenerator.class).fleet().members())
					.filteredOn((member) -> member.state() == Fleet.State.UNLIMITED)
					.extracting(Fleet.Member::number)
					.containsExactly(9));
			try (Connection connection = store.dataSource().getConnection()) {
				assertThat(IdFunction.installedNumber(connection, IdLayout.DEFAULT)).hasValue(9);
			}
			long last = query(store, "SELECT max(id) FROM invoice");
			assertThat(query(store, "INSERT INTO invoice DEFAULT VALUES RETURNING id")).isGreaterThan(last);
		}

		@ParameterizedTest
		@EnumSource
		void currentFunctionGoesOnAboveTheStoredState(Release release) throws Exception {
			SqlStore store = release.loadedInto(this.server.application());
			DecodedId last = IdLayout.DEFAULT.decode(query(store, "SELECT max(id) FROM invoice"));
			store.sql().execute(IdFunction.script(IdLayout.DEFAULT, new Reservation(9, History.START)));
			assertThat(query(store, STATE)).isEqualTo(state(last.time(), last.counter()));
			// The clock has long passed that state, so it is moved to where it matters.
			Instant ahead = Instant.now().plusMillis(900);
			query(store, "SELECT setval('firn_next_id_state', " + state(ahead, 5) + ")");
			long next = query(store, "SELECT firn_next_id()");
			assertThat(IdLayout.DEFAULT.decode(next).node()).isEqualTo(9);
			assertThat(next).isGreaterThan(IdLayout.DEFAULT.compose(time(ahead), 9, 5));
		}

		private static long state(Instant instant, int counter) {
			return (time(instant) << IdLayout.DEFAULT.counterBits()) | counter;
		}

		private static long time(Instant instant) {
			return instant.toEpochMilli() - IdLayout.DEFAULT.epoch().toEpochMilli();
		}

		private static long query(SqlStore store, String sql) {
			return store.sql().queryForObject(sql, Long.class);
		}

	}

}
