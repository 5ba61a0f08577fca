package dev.firn.id.autoconfigure.counter;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import javax.sql.DataSource;

import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.database.FirnDatabase;
import dev.firn.id.autoconfigure.database.KnownDatabase;
import dev.firn.id.autoconfigure.database.OtherStores;
import dev.firn.id.autoconfigure.node.NodeProperties;
import dev.firn.id.autoconfigure.properties.BeanNames;
import dev.firn.id.autoconfigure.properties.UnderTest;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.block.BlockStore;
import dev.firn.id.jdbc.JdbcBlockStore;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.LazyInitializationExcludeFilter;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.DependsOn;
import org.springframework.core.env.Environment;
import org.springframework.util.ClassUtils;

/** The counters and their store. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(BlockProperties.class)
public final class BlockConfiguration {

	@Bean
	static BeanFactoryPostProcessor firnBlockKeyCheck(Environment environment) {
		return (beanFactory) -> BlockProperties.checkEntryKeys(environment);
	}

	/**
	 * A test slice, which binds no node, counts in its own database and never on
	 * production's ticket servers.
	 */
	@Bean(BeanNames.STORE)
	@ConditionalOnMissingBean({ BlockStore.class, BlockCounters.class })
	BlockStore firnBlockStore(BlockProperties properties, FirnDatabase database, Optional<NodeProperties> node,
			Environment environment) {
		if (properties.tickets().isSet() && node.isPresent()) {
			if (!ClassUtils.isPresent("com.zaxxer.hikari.HikariDataSource", getClass().getClassLoader())) {
				throw new StartRefusedException("firn.block.tickets needs HikariCP, which is not on the class path.",
						"Add spring-boot-starter-jdbc, or define a TicketServers bean on pools of your own.");
			}
			return PooledTicketServers.of(properties.tickets(), database);
		}
		try {
			DataSource dataSource = database.dataSource();
			if (dataSource == null && UnderTest.is(environment)) {
				return new MemoryStore();
			}
			if (dataSource == null) {
				throw new StartRefusedException("Counters are kept in a database, and there is no DataSource.",
						"Add one, set firn.block.tickets, or define a BlockStore bean.");
			}
			return new JdbcBlockStore(dataSource, database.tablePrefix(), database.createTables());
		}
		catch (StartRefusedException ex) {
			return new MissingStore(ex);
		}
	}

	@Bean(BeanNames.COUNTERS)
	@ConditionalOnMissingBean
	@DependsOnDatabaseInitialization
	@DependsOn(BeanNames.SHUTDOWN_LOG)
	BlockCounters firnBlockCounters(BlockProperties properties, BlockStore store, FirnDatabase database,
			OtherStores stores, ConfigurableListableBeanFactory beans) {
		List<DataSource> used = (store instanceof PooledTicketServers tickets) ? tickets.databases()
				: (store instanceof JdbcBlockStore && beans.containsBean(BeanNames.STORE))
						? Stream.ofNullable(database.dataSource()).toList() : List.of();
		// Where a store of the application's own keeps its counters is not known.
		LeftCounters left = new LeftCounters(properties, stores, database.tablePrefix(), used,
				used.isEmpty() ? List.of() : KnownDatabase.in(beans));
		BlockCounters counters = new BlockCounters(store, left::settingsOf, properties.timeout(), properties.leap());
		counters.consult(left);
		return counters;
	}

	/**
	 * The counters are never lazy: they read other databases as they are made, which a
	 * caller's transaction could block.
	 */
	@Bean
	static LazyInitializationExcludeFilter firnEagerCounters() {
		return (name, definition, type) -> name.equals(BeanNames.COUNTERS);
	}

	/**
	 * Has every {@link BlockCounters} bean, the application's own too, check a new
	 * counter against the columns that hold its numbers.
	 */
	@Bean
	static BeanPostProcessor firnRowWitness(ConfigurableListableBeanFactory beans) {
		return new BeanPostProcessor() {

			@Override
			public Object postProcessBeforeInitialization(Object bean, String name) {
				if (bean instanceof BlockCounters counters) {
					counters.consult(new RowWitness(beans, name.equals(BeanNames.COUNTERS)));
				}
				return bean;
			}

		};
	}

	/** A first fetch from inside a transaction would starve in a pool of one. */
	@Bean
	SmartInitializingSingleton firnFirstBlocks(BlockProperties properties, ObjectProvider<BlockCounters> counters) {
		return () -> properties.names().forEach((name) -> counters.getObject().counter(name).prepare());
	}

}
