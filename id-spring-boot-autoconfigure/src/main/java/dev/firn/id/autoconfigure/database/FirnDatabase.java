package dev.firn.id.autoconfigure.database;

import javax.sql.DataSource;

import dev.firn.id.StartRefusedException;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.NoUniqueBeanDefinitionException;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/**
 * The database that holds Firn's tables. Nothing is looked up until it is asked for, and
 * a bean that injects this one is destroyed before any DataSource.
 */
public final class FirnDatabase {

	public static final String BEAN_NAME = "firnDatabase";

	private final ObjectProvider<DataSource> marked;

	private final ObjectProvider<DataSource> any;

	private final JdbcProperties properties;

	private final ConfigurableListableBeanFactory beanFactory;

	public FirnDatabase(ObjectProvider<DataSource> marked, ObjectProvider<DataSource> any, JdbcProperties properties,
			ConfigurableListableBeanFactory beanFactory) {
		this.marked = marked;
		this.any = any;
		this.properties = properties;
		this.beanFactory = beanFactory;
	}

	public String tablePrefix() {
		return this.properties.tablePrefix();
	}

	public boolean createTables() {
		return this.properties.createsTables();
	}

	/**
	 * Returns the marked DataSource, else the only or primary one, or null if there is
	 * none.
	 * @throws StartRefusedException if that would take a guess
	 */
	public @Nullable DataSource dataSource() {
		// A provider records no dependency, and the pool must outlive the release.
		for (String name : this.beanFactory.getBeanNamesForType(DataSource.class, true, false)) {
			this.beanFactory.registerDependentBean(name, BEAN_NAME);
		}
		try {
			DataSource chosen = this.marked.getIfAvailable();
			return (chosen != null) ? chosen : unmarked();
		}
		catch (NoUniqueBeanDefinitionException ex) {
			throw new StartRefusedException(
					"Firn needs one database for its tables, and there are several DataSource beans: "
							+ ex.getBeanNamesFound() + ".",
					"Mark exactly one with @FirnDataSource, or choose another firn.node.source.");
		}
	}

	private @Nullable DataSource unmarked() {
		DataSource dataSource = this.any.getIfAvailable();
		String router = (dataSource != null) ? Routers.in(dataSource) : null;
		if (router != null) {
			throw new StartRefusedException(
					"Firn needs one database for its tables, and the application's DataSource routes between several: "
							+ router + ".",
					"Declare a DataSource that always leads straight to the same writable database, with "
							+ "@Bean(defaultCandidate = false) and @FirnDataSource. Without counters, another "
							+ "firn.node.source will also do.");
		}
		return dataSource;
	}

}
