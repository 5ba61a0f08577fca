package dev.firn.id.autoconfigure.persistence;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.stream.Stream;

import dev.firn.id.autoconfigure.series.SeriesAutoConfiguration;

import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabase;

/** Contexts with a series, in which it has just become 2027 in Berlin. */
public final class NumberedContexts {

	private NumberedContexts() {
	}

	/** Returns a context that is not yet refreshed. */
	public static AnnotationConfigApplicationContext withSeries(String... schema) {
		AnnotationConfigApplicationContext context = TestContexts.withGenerators(TestContexts.NODE);
		context.register(SeriesAutoConfiguration.class);
		context.registerBean(Clock.class,
				() -> Clock.fixed(Instant.parse("2026-12-31T23:30:00Z"), ZoneId.of("America/Lima")));
		context.registerBean(JdbcTemplate.class, () -> {
			JdbcTemplate sql = new JdbcTemplate(context.getBean(EmbeddedDatabase.class));
			Stream.of(schema).forEach(sql::execute);
			return sql;
		});
		context.getEnvironment()
			.getPropertySources()
			.addFirst(new MapPropertySource("series", Map.of("firn.series.invoices.format", "INV-{yyyy}-{n:3}",
					"firn.series.invoices.time-zone", "Europe/Berlin", "firn.series.invoices.timeout", "1s")));
		return context;
	}

}
