package dev.firn.id.autoconfigure.persistence;

import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

import javax.sql.DataSource;

import dev.firn.id.ManualClock;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.persistence.data.jdbc.FirnDataJdbcAutoConfiguration;
import dev.firn.id.autoconfigure.persistence.hibernate.FirnJpaAutoConfiguration;
import dev.firn.id.block.Block;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.uuid.UuidV7Generator;

import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.AutowireCandidateQualifier;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabase;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseBuilder;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseType;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;

/**
 * Small contexts for the tests of this package. The consumer project compiles and runs
 * these tests too, so they use only what all supported Boot lines have.
 */
public final class TestContexts {

	public static final int NODE = 7;

	/** The node of the generator named "legacy". */
	public static final int LEGACY_NODE = 9;

	private TestContexts() {
	}

	/** Returns a context, not yet refreshed, with a database and all the generators. */
	public static AnnotationConfigApplicationContext withGenerators(int node) {
		AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
		context.register(FirnJpaAutoConfiguration.class, FirnDataJdbcAutoConfiguration.class);
		context.registerBean(EmbeddedDatabase.class,
				() -> new EmbeddedDatabaseBuilder().setType(EmbeddedDatabaseType.H2).generateUniqueName(true).build(),
				(bean) -> bean.setDestroyMethodName("shutdown"));
		ManualClock clock = new ManualClock(Instant.parse("2026-01-01T00:00:00Z"));
		context.registerBean(SnowflakeGenerator.class,
				() -> SnowflakeGenerator.builder().number(node).clock(clock).start(), (bean) -> bean.setPrimary(true));
		context.registerBean(SnowflakeGenerator.class.getName() + "#legacy", SnowflakeGenerator.class,
				() -> SnowflakeGenerator.builder().number(LEGACY_NODE).clock(clock).start(),
				(bean) -> ((AbstractBeanDefinition) bean)
					.addQualifier(new AutowireCandidateQualifier(Qualifier.class, "legacy")));
		context.registerBean(UuidV7Generator.class, () -> new UuidV7Generator(clock));
		AtomicLong next = new AtomicLong(1);
		context.registerBean(BlockCounters.class,
				() -> new BlockCounters((name, count, start) -> new Block(next.getAndAdd(count), 1, count)));
		return context;
	}

	public static AnnotationConfigApplicationContext jpa(Class<?>... entities) {
		return jpa(NODE, entities);
	}

	public static AnnotationConfigApplicationContext jpa(int node, Class<?>... entities) {
		AnnotationConfigApplicationContext context = withGenerators(node);
		context.registerBean(PersistenceManagedTypes.class, () -> managed(entities));
		context.registerBean(LocalContainerEntityManagerFactoryBean.class,
				() -> unit(context.getBean(DataSource.class), entities));
		context.refresh();
		return context;
	}

	public static LocalContainerEntityManagerFactoryBean unit(DataSource dataSource, Class<?>... entities) {
		LocalContainerEntityManagerFactoryBean unit = new LocalContainerEntityManagerFactoryBean();
		unit.setDataSource(dataSource);
		unit.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
		unit.setManagedTypes(managed(entities));
		unit.setJpaPropertyMap(Map.of("hibernate.hbm2ddl.auto", "create-only", "hibernate.jdbc.batch_size", 50,
				"hibernate.generate_statistics", true, "hibernate.session.events.log", false));
		return unit;
	}

	private static PersistenceManagedTypes managed(Class<?>... entities) {
		return PersistenceManagedTypes.of(Arrays.stream(entities).map(Class::getName).toArray(String[]::new));
	}

}
