package dev.firn.id.autoconfigure.series;

import java.time.Clock;
import java.util.List;
import java.util.function.Supplier;

import dev.firn.id.autoconfigure.database.JdbcProperties;
import dev.firn.id.autoconfigure.properties.KnownKeys;
import dev.firn.id.autoconfigure.properties.OnFirnEnabled;
import dev.firn.id.autoconfigure.properties.Spelling;
import dev.firn.id.series.DocumentNumbers;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.hibernate.integrator.spi.Integrator;
import org.jspecify.annotations.Nullable;

import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionOutcome;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.SpringBootCondition;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.BindableRuntimeHintsRegistrar;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.data.jdbc.core.mapping.JdbcMappingContext;
import org.springframework.data.mapping.context.MappingContext;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.orm.jpa.EntityManagerFactoryInfo;
import org.springframework.util.function.SingletonSupplier;

/**
 * Document numbers. It needs none of Firn's other beans, so every JDBC test slice can
 * have it. With no series, all that is left is the check that no attribute asks for one.
 */
@AutoConfiguration
@ImportRuntimeHints(SeriesAutoConfiguration.Hints.class)
public final class SeriesAutoConfiguration {

	SeriesAutoConfiguration() {
	}

	@Bean
	@ConditionalOnClass(name = "org.springframework.transaction.support.TransactionSynchronization")
	Numbering firnNumbering(ListableBeanFactory beans, Environment environment) {
		return new Numbering(beans, environment);
	}

	@Configuration(proxyBeanMethods = false)
	@Conditional({ OnFirnEnabled.class, OnSeries.class })
	@ConditionalOnClass(ConnectionHolder.class)
	static final class ConfiguredSeries {

		@Bean
		SeriesDatabases firnSeriesDatabases(ListableBeanFactory beans, Environment environment) {
			return new SeriesDatabases(beans, tables(environment).createsTables());
		}

		@Bean
		@DependsOnDatabaseInitialization
		DocumentNumbers firnDocumentNumbers(SeriesDatabases databases, ObjectProvider<Clock> clocks,
				Environment environment) {
			Supplier<Clock> clock = SingletonSupplier.of(() -> clocks.getIfUnique(Clock::systemUTC));
			DocumentNumbers.Builder builder = DocumentNumbers.builder()
				.tablePrefix(tables(environment).tablePrefix())
				.clock(() -> clock.get().instant())
				.transactions(new SpringTransactions(databases));
			SeriesProperties.in(environment).forEach(builder::series);
			DocumentNumbers numbers = builder.build();
			databases.prepareMain(numbers);
			return numbers;
		}

		@Bean
		SeriesReport firnSeriesReport(DocumentNumbers numbers) {
			return new SeriesReport(numbers);
		}

		private static JdbcProperties tables(Environment environment) {
			return Binder.get(environment)
				.bindOrCreate("firn.jdbc", Bindable.of(JdbcProperties.class), new Spelling(BindHandler.DEFAULT));
		}

		@Configuration(proxyBeanMethods = false)
		@ConditionalOnClass(MeterBinder.class)
		static final class Meters {

			@Bean
			SeriesMeters firnSeriesMeters(ObjectProvider<DocumentNumbers> numbers) {
				return new SeriesMeters(numbers);
			}

		}

	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass({ Integrator.class, EntityManagerFactoryInfo.class })
	static final class Jpa {

		@Bean
		EntitySurvey firnNumberedEntities(ListableBeanFactory beans, Numbering numbering) {
			return new EntitySurvey(beans, numbering);
		}

	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(JdbcMappingContext.class)
	static final class DataJdbc {

		@Bean
		AggregateNumbers firnAggregateNumbers(ListableBeanFactory beans, Numbering numbering) {
			return new AggregateNumbers(beans, numbering);
		}

	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(MappingContext.class)
	static final class UnsupportedStoreCheck {

		@Bean
		UnsupportedStores firnUnsupportedNumberStores(ListableBeanFactory beans) {
			return new UnsupportedStores(beans);
		}

	}

	static final class OnSeries extends SpringBootCondition {

		@Override
		public ConditionOutcome getMatchOutcome(ConditionContext context, AnnotatedTypeMetadata metadata) {
			return KnownKeys.entriesOf(SeriesProperties.HEADING, Binder.get(context.getEnvironment())).isEmpty()
					? ConditionOutcome.noMatch("no firn.series.<name>.format is set") : ConditionOutcome.match();
		}

	}

	static final class Hints implements RuntimeHintsRegistrar {

		@Override
		public void registerHints(RuntimeHints hints, @Nullable ClassLoader classLoader) {
			BindableRuntimeHintsRegistrar.forTypes(SeriesProperties.class, JdbcProperties.class)
				.registerHints(hints, classLoader);
			// Where Hibernate 7 differs from 6, it is called by reflection.
			for (String type : List.of("org.hibernate.event.spi.AbstractEvent",
					"org.hibernate.event.spi.PreInsertEvent")) {
				hints.reflection().registerTypeIfPresent(classLoader, type, MemberCategory.INVOKE_PUBLIC_METHODS);
			}
		}

	}

}
