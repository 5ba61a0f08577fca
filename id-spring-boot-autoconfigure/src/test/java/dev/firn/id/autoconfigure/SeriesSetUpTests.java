package dev.firn.id.autoconfigure;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

import javax.sql.DataSource;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.actuator.FirnEndpoint;
import dev.firn.id.autoconfigure.series.SeriesAutoConfiguration;
import dev.firn.id.entity.DocumentNumber;
import dev.firn.id.incident.Incident;
import dev.firn.id.internal.IncidentLog;
import dev.firn.id.series.DocumentNumbers;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.data.mongodb.core.mapping.MongoMappingContext;
import org.springframework.data.r2dbc.mapping.R2dbcMappingContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;
import static org.awaitility.Awaitility.await;

class SeriesSetUpTests {

	private static final String PLAIN = "firn.series.bills.format=B-{n}";

	private static ApplicationContextRunner application(String... properties) {
		return Applications.withDatabase(properties)
			.withConfiguration(AutoConfigurations.of(SeriesAutoConfiguration.class));
	}

	private static ApplicationContextRunner alone(String... properties) {
		return new ApplicationContextRunner().withConfiguration(AutoConfigurations.of(SeriesAutoConfiguration.class))
			.withPropertyValues(properties);
	}

	private static String next(ApplicationContext context, DataSource database, String series) {
		return new TransactionTemplate(new JdbcTransactionManager(database))
			.execute((status) -> context.getBean(DocumentNumbers.class).series(series).in("acme").next());
	}

	@Test
	void withNoSeriesThereIsNoBeanAndNoTable() {
		application().run((context) -> {
			assertThat(context).doesNotHaveBean(DocumentNumbers.class);
			assertThatException().isThrownBy(
					() -> new JdbcTemplate(context.getBean(DataSource.class)).execute("select * from firn_series"));
		});
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			format=B-{yyyy}                           | firn.series.bills.format: 'B-{yyyy}' needs exactly one {n}
			format={yy}-{n}                           | firn.series.bills.time-zone: is not set
			time-zone=UTC                             | firn.series.bills.format: is not set
			format={yy}-{n};time-zone=Berlin          | 'Berlin' is not a time zone
			format={yy}{n};time-zone=Z;year-starts=4/1 | as in 04-01
			format={n};year-starts=04-01              | firn.series.bills.year-starts: has no effect
			format={n};timeout=0s                     | firn.series.bills.timeout: PT0S is out of range
			format={n};zone=UTC                       | firn.series.bills.zone is not a Firn property
			format.n=                                 | in quotes
			""")
	void aMistakeStopsStartUpAndNamesItsKey(String settings, String words) {
		String[] properties = ("firn.series.bills." + settings.replace(";", ";firn.series.bills.")).split(";");
		assertThat(Applications.report(alone(properties))).contains(words);
	}

	@Test
	void aVariableSetsAPartOfASeriesThatAFileNames() {
		application("firn.series.credit-notes.format='C{yy}-{n}' ")
			.withInitializer(
					(context) -> context.getEnvironment()
						.getPropertySources()
						.addFirst(new SystemEnvironmentPropertySource("test-systemEnvironment",
								Map.of("FIRN_SERIES_CREDITNOTES_TIMEZONE", "UTC", "FIRN_SERIES_BILLS_FORMAT",
										"{yy}/{n}", "FIRN_SERIES_BILLS_TIME_ZONE", "UTC"))))
			.run((context) -> {
				assertThat(context.getBean(DocumentNumbers.class).names()).containsOnly("credit-notes", "bills");
				assertThat(next(context, context.getBean(DataSource.class), "credit-notes")).matches("C\\d\\d-1");
			});
	}

	@Test
	void aMissingTableThatMayNotBeMadeStopsStartUpAndNamesTheScript() {
		assertThat(Applications.report(alone(PLAIN, "firn.jdbc.initialize-schema=never").withBean(DataSource.class,
				() -> Applications.dataSource(Applications.newDatabase()))))
			.contains("series-h2.sql");
	}

	@Test
	void eachDatabaseCountsForTheTransactionsThatItRuns() {
		AtomicReference<String> tenant = new AtomicReference<>("a");
		AbstractRoutingDataSource router = new AbstractRoutingDataSource() {

			@Override
			protected Object determineCurrentLookupKey() {
				return tenant.get();
			}

		};
		router.setTargetDataSources(Map.of("a", Applications.dataSource(Applications.newDatabase()), "b",
				Applications.dataSource(Applications.newDatabase())));
		DataSource other = Applications.dataSource(Applications.newDatabase());
		alone(PLAIN).withBean(DataSource.class, () -> router)
			.withBean(JdbcTransactionManager.class, () -> new JdbcTransactionManager(other))
			.run((context) -> {
				assertThat(List.of(next(context, router, "bills"), next(context, router, "bills"))).endsWith("B-2");
				tenant.set("b");
				assertThat(next(context, router, "bills")).isEqualTo("B-1");
				new TransactionTemplate(context.getBean(JdbcTransactionManager.class))
					.executeWithoutResult((status) -> {
						new JdbcTemplate(router).execute("select 1");
						assertThat(context.getBean(DocumentNumbers.class).series("bills").in("acme").next())
							.isEqualTo("B-1");
					});
			});
	}

	@Test
	void r2dbcAndMongoDbRefuseTheAnnotation() {
		R2dbcMappingContext rows = new R2dbcMappingContext();
		rows.setInitialEntitySet(Set.of(Bill.class));
		assertThat(Applications.report(alone(PLAIN).withBean(R2dbcMappingContext.class, () -> rows)))
			.contains("Bill.number", "R2DBC or MongoDB", "JDBC transaction");
		alone().withBean(MongoMappingContext.class)
			.run((context) -> assertThatException()
				.isThrownBy(() -> context.getBean(MongoMappingContext.class).getPersistentEntity(Bill.class))
				.withStackTraceContaining("R2DBC or MongoDB"));
	}

	@Test
	void metersHaveNoScopeAndTheEndpointShowsTheLatestNumbers() {
		application(PLAIN, "management.endpoints.jmx.exposure.include=firn", "spring.jmx.enabled=true")
			.withConfiguration(AutoConfigurations.of(FirnActuatorAutoConfiguration.class))
			.run((context) -> {
				SimpleMeterRegistry meters = new SimpleMeterRegistry();
				context.getBean("firnSeriesMeters", MeterBinder.class).bindTo(meters);
				next(context, context.getBean(DataSource.class), "bills");
				next(context, context.getBean(DataSource.class), "bills");
				assertThat(meters.get("firn.series.numbers").functionCounter().count()).isEqualTo(2);
				assertThat(meters.get("firn.series.waits").functionTimer().count()).isEqualTo(2);
				assertThat(meters.getMeters())
					.allMatch((it) -> it.getId().getTags().equals(List.of(Tag.of("series", "bills"))));
				assertThat(context.getBean(FirnEndpoint.class).overview().get("series")).asString()
					.startsWith("{bills=[{number=B-2, scope=acme, at=");
			});
	}

	@Test
	void anIncidentOutlivesTheNodeThatFoundIt() {
		Incident copy = new Incident(Incident.Kind.STORE_COPIED, Instant.now().truncatedTo(ChronoUnit.MILLIS), null,
				"bills: B-{n} of acme", 6L, null);
		ApplicationContextRunner application = application(PLAIN);
		application
			.run((context) -> ((IncidentLog) context.getBean(DocumentNumbers.class).incidents()).report(copy, ""));
		application.run((context) -> await().untilAsserted(
				() -> assertThat(context.getBean(SnowflakeGenerator.class).incidents().latest()).contains(copy)));
	}

	static class Bill {

		@DocumentNumber("bills")
		String number;

	}

}
