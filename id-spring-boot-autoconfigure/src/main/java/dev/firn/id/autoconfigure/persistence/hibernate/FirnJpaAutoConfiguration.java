package dev.firn.id.autoconfigure.persistence.hibernate;

import java.util.List;

import dev.firn.id.autoconfigure.persistence.column.MappedColumns;
import org.hibernate.id.IdentifierGenerator;
import org.jspecify.annotations.Nullable;

import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.aot.hint.TypeReference;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.orm.jpa.AbstractEntityManagerFactoryBean;

/**
 * Generated ids for JPA entities. It stays on with {@code firn.enabled=false}, so that an
 * insert can say why it fails.
 */
@AutoConfiguration
@ConditionalOnClass({ IdentifierGenerator.class, AbstractEntityManagerFactoryBean.class })
@ImportRuntimeHints(FirnJpaAutoConfiguration.Hints.class)
public final class FirnJpaAutoConfiguration {

	@Bean
	static PersistenceUnitPostProcessor firnPersistenceUnitPostProcessor(ConfigurableListableBeanFactory beans) {
		return new PersistenceUnitPostProcessor(beans);
	}

	@Bean
	static BuildTimeUnit firnBuildTimeUnit(ConfigurableEnvironment environment) {
		return new BuildTimeUnit(environment);
	}

	@Bean
	MappedColumns firnEntityColumns(ConfigurableListableBeanFactory beans) {
		return () -> EntityColumns.in(beans);
	}

	@Bean
	EntityPreparer firnEntityPreparer(ConfigurableListableBeanFactory beans) {
		return new EntityPreparer(beans);
	}

	static final class Hints implements RuntimeHintsRegistrar {

		@Override
		public void registerHints(RuntimeHints hints, @Nullable ClassLoader classLoader) {
			hints.reflection()
				.registerType(TypeReference.of(TypedIdIntegrator.TRANSLATOR),
						MemberCategory.INVOKE_DECLARED_CONSTRUCTORS)
				.registerType(HibernateKeyGenerator.class, MemberCategory.INVOKE_DECLARED_CONSTRUCTORS)
				.registerType(HibernateColumnGenerator.class, MemberCategory.INVOKE_DECLARED_CONSTRUCTORS);
			// Where Hibernate 7 differs from 6, it is called by reflection.
			for (String type : List.of("org.hibernate.generator.GeneratorCreationContext",
					"org.hibernate.models.spi.MemberDetails", "org.hibernate.mapping.SimpleValue")) {
				hints.reflection().registerTypeIfPresent(classLoader, type, MemberCategory.INVOKE_PUBLIC_METHODS);
			}
		}

	}

}
