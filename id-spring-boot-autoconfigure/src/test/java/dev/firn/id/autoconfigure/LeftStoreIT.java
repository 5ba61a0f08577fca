package dev.firn.id.autoconfigure;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

import javax.sql.DataSource;

import dev.firn.id.autoconfigure.ledger.r2dbc.R2dbcLedgerAutoConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.r2dbc.R2dbcAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.jdbc.core.JdbcTemplate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** A change of DataSource, or a new dependency, under a fleet that has a past. */
@ExtendWith(OutputCaptureExtension.class)
class LeftStoreIT {

	private static final String[] ZONES = { "firn.node.zones.old=0-511", "firn.node.zones.new=512-1023" };

	private static final String LISTED = "firn.block.counters.orders.size=1000";

	private final String own = Applications.newDatabase();

	private final String shared = Applications.newDatabase();

	private final ApplicationContextRunner before = Moves.on(this.own);

	private final ApplicationContextRunner after = Moves.withFirnDataSource(this.before, this.shared);

	private static JdbcTemplate sql(String url) {
		return new JdbcTemplate(Applications.dataSource(url));
	}

	private static List<String> tablesIn(String url) {
		return sql(url).queryForList("SELECT table_name FROM information_schema.tables WHERE table_schema = 'PUBLIC'",
				String.class);
	}

	/** Returns how far the counter's row has come. */
	private static long count(ApplicationContextRunner application, String url) {
		application.run((context) -> Moves.next(context));
		return sql(url).queryForObject("SELECT last_taken FROM firn_block", Long.class);
	}

	@Test
	void aCounterThatWasLeftIsRefusedUntilItsStartClearsIt(CapturedOutput output) {
		long left = count(this.before, this.own);
		String start = "firn.block.counters.orders.start";
		for (String setting : List.of(LISTED, LISTED, start + "=" + left)) {
			assertThat(Applications.report(this.after.withPropertyValues(setting))).contains("counted to " + left,
					"'dataSource'", start + " to " + (left + 1));
		}
		this.after.run((context) -> assertThatThrownBy(() -> Moves.next(context)).hasMessageContaining(start));
		this.after.withPropertyValues(start + "=" + (left + 1))
			.run((context) -> assertThat(Moves.next(context)).isEqualTo(left + 1));
		assertThat(output).contains("DELETE FROM firn_block WHERE counter_name = 'orders';");
		this.after.run((context) -> assertThat(Moves.next(context)).isGreaterThan(left + 1));
	}

	@Test
	void aCounterOfThatNameInTheNewDatabaseIsNoExcuse() {
		count(this.before.withPropertyValues("firn.block.counters.orders.start=900000"), this.own);
		count(Moves.on(this.shared), this.shared);
		assertThat(Applications.report(this.after.withPropertyValues(LISTED))).contains("orders.start");
	}

	@Test
	void ticketServersDoNotStartACounterAgain() {
		count(this.before, this.own);
		assertThat(Applications.report(this.before.withPropertyValues(LISTED, "firn.block.tickets.step=2",
				"firn.block.tickets.servers.0.url=" + this.shared, "firn.block.tickets.servers.0.username=sa")))
			.contains("orders.start");
	}

	@Test
	void takingTheMarkOffDoesNotBringAStaleRowBack() {
		count(this.before, this.own);
		String start = "firn.block.counters.orders.start=900000";
		long moved = count(this.after.withPropertyValues(start), this.shared);
		assertThat(Applications.report(Moves.withAnotherDataSource(this.before, this.shared).withPropertyValues(start)))
			.contains("counted to " + moved, "'other'");
	}

	@Test
	void aLedgerWithLiveHoldersIsLeftOnlyWithDisjointZones() {
		this.before.withPropertyValues(ZONES).withPropertyValues("firn.node.zone=old").run((old) -> {
			assertThat(Applications.report(this.after)).contains("another ledger", "'dataSource'",
					"[" + Applications.number(old) + "]", "firn.node.zones");
			assertThat(Applications.report(this.before.withPropertyValues("firn.node.source=static",
					"firn.node.number=" + Applications.number(old))))
				.contains("another ledger");
			this.after.withPropertyValues(ZONES)
				.withPropertyValues("firn.node.zone=new")
				.run((moved) -> assertThat(Applications.number(moved)).isGreaterThan(511));
			this.after.withPropertyValues("firn.namespace=other").run((other) -> assertThat(other).hasNotFailed());
		});
		this.after.run((context) -> assertThat(context).hasNotFailed());
	}

	@Test
	void aNamedGeneratorsLedgerIsNotLeftEither() {
		String web = "firn.generators.web.namespace=web";
		this.before.withPropertyValues(web)
			.run((old) -> assertThat(Applications.report(this.after.withPropertyValues(web, "firn.namespace=other")))
				.contains("Namespace 'web' has another ledger"));
	}

	@Test
	void aCrashedHolderCountsUntilItsCeiling() {
		this.before.run((context) -> assertThat(context).hasNotFailed());
		sql(this.own).update("UPDATE firn_node SET released = FALSE, ceiling_ms = ceiling_ms + 3600000");
		assertThat(Applications.report(this.after)).contains("If they have crashed");
		sql(this.own).update("UPDATE firn_node SET ceiling_ms = ceiling_ms - 7200000");
		this.after.run((context) -> assertThat(context).hasNotFailed());
	}

	@Test
	void aSecondPoolOnTheSameDatabaseIsNoMove(CapturedOutput output) {
		this.before.run((old) -> {
			long first = Moves.next(old);
			Moves.withFirnDataSource(this.before, this.own)
				.run((context) -> assertThat(Moves.next(context)).isGreaterThan(first));
		});
		assertThat(output).doesNotContain("has moved");
	}

	@Test
	void anotherServicesDatabaseMattersOnlyAtAFirstStart() {
		count(this.before, this.own);
		Moves.on(this.shared, "firn.block.counters.orders.start=900000").run((neighbour) -> {
			Moves.withAnotherDataSource(this.before, this.shared)
				.run((context) -> assertThat(Moves.next(context)).isLessThan(900_000));
			assertThat(
					Applications.report(Moves.withAnotherDataSource(Moves.on(Applications.newDatabase()), this.shared)))
				.contains("another ledger", "'other'");
		});
	}

	@Test
	void lookingCreatesNothing() {
		this.after.run((context) -> assertThat(Moves.next(context)).isOne());
		assertThat(tablesIn(this.own)).isEmpty();
	}

	@Test
	void aDatabaseThatCannotBeReadIsNamedAndStopsNothing(CapturedOutput output) {
		count(this.before, this.own);
		sql(this.own).execute("ALTER USER sa SET PASSWORD 'changed'");
		this.after.run((context) -> assertThat(Applications.number(context)).isNotNegative());
		assertThat(output).contains("Could not read the database of the bean 'dataSource'");
	}

	@Test
	void aLedgerInADirectoryIsNotLeftForANewDatabase(@TempDir Path directory) {
		String local = "firn.node.directory=" + directory;
		this.before.withPropertyValues(local)
			.run((old) -> assertThat(Applications.report(Moves.on("jdbc:h2:" + directory.resolve("db"), local)))
				.contains("another ledger, in firn.node.directory"));
	}

	@Test
	void aDataSourceThatR2dbcDisplacesIsNotLeft() {
		this.before.run((old) -> assertThat(Applications.report(this.before
			.withConfiguration(AutoConfigurations.of(R2dbcAutoConfiguration.class, R2dbcLedgerAutoConfiguration.class))
			.withPropertyValues("spring.r2dbc.generate-unique-name=true")))
			.contains("another ledger, in the database of spring.datasource.url"));
	}

	@Test
	void autoStaysWithTheRecordsAndPrefersNoDatabaseInMemory(@TempDir Path directory, CapturedOutput output) {
		ApplicationContextRunner reactive = Applications
			.firn("spring.r2dbc.url=r2dbc:h2:file://sa@/" + directory.resolve("reactive"))
			.withConfiguration(AutoConfigurations.of(R2dbcAutoConfiguration.class, R2dbcLedgerAutoConfiguration.class));
		Function<String, ApplicationContextRunner> beside = (url) -> reactive.withBean(DataSource.class,
				() -> Applications.dataSource(url));
		String unused = "jdbc:h2:" + directory.resolve("unused");

		beside.apply("jdbc:h2:" + directory.resolve("first"))
			.run((context) -> assertThat(Moves.source(context)).isEqualTo("jdbc"));
		assertThat(tablesIn("jdbc:h2:" + directory.resolve("reactive"))).isEmpty();
		beside.apply(this.own).run((context) -> assertThat(Moves.source(context)).isEqualTo("r2dbc"));
		beside.apply(unused).run((context) -> assertThat(Moves.source(context)).isEqualTo("r2dbc"));
		assertThat(tablesIn(unused)).isEmpty();
		reactive.run((live) -> beside.apply("jdbc:h2:" + directory.resolve("reactive"))
			.run((sameDatabase) -> assertThat(Moves.source(sameDatabase)).isEqualTo("jdbc")));
		assertThat(output).doesNotContain("Could not read");
	}

	@Test
	void aDurableStoreThatIsDownIsNotTradedForADatabaseInMemory(@TempDir Path directory) {
		ApplicationContextRunner down = Applications
			.firn("spring.r2dbc.url=r2dbc:h2:file://sa@/" + directory.resolve("gone") + "?options=IFEXISTS=TRUE")
			.withConfiguration(AutoConfigurations.of(R2dbcAutoConfiguration.class, R2dbcLedgerAutoConfiguration.class))
			.withBean(DataSource.class, () -> Applications.dataSource(this.own));
		assertThat(Applications.report(down)).contains("No node number could be claimed");
		assertThat(tablesIn(this.own)).isEmpty();
	}

}
