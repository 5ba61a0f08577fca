package dev.firn.id.autoconfigure.series;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

import javax.sql.DataSource;

import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.persistence.column.JdbcTables;
import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.series.DocumentNumbers;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.jta.JtaTransactionManager;
import org.springframework.util.ClassUtils;

/**
 * The databases in which a transaction may ask for a number: the main DataSource's, and
 * those of the transaction managers. Each gets its table at start-up, since no DDL may
 * run in a caller's transaction.
 */
final class SeriesDatabases implements SmartInitializingSingleton {

	private static final Log logger = LogFactory.getLog(SeriesDatabases.class);

	private static final boolean JPA = Stream
		.of("org.springframework.orm.jpa.JpaTransactionManager", "jakarta.persistence.EntityManager")
		.allMatch((name) -> ClassUtils.isPresent(name, SeriesDatabases.class.getClassLoader()));

	private static final boolean JTA = ClassUtils.isPresent("jakarta.transaction.UserTransaction",
			SeriesDatabases.class.getClassLoader());

	private final Set<DataSource> seen = Collections.newSetFromMap(new IdentityHashMap<>());

	private final List<LedgerException> failures = new ArrayList<>();

	private final ListableBeanFactory beans;

	private final boolean createTable;

	private volatile List<DataSource> managed = List.of();

	private volatile @Nullable DataSource underJta;

	private boolean complete;

	SeriesDatabases(ListableBeanFactory beans, boolean createTable) {
		this.beans = beans;
		this.createTable = createTable;
	}

	/**
	 * Serves a bean that stores a document as it starts. The transaction managers cannot
	 * be asked yet: one may be waiting for an entity listener that needs the numbers.
	 */
	synchronized void prepareMain(DocumentNumbers numbers) {
		this.beans.getBeanProvider(DataSource.class).ifUnique((main) -> prepare(numbers, main));
	}

	@Override
	public void afterSingletonsInstantiated() {
		DocumentNumbers numbers = this.beans.getBean(DocumentNumbers.class);
		List<PlatformTransactionManager> managers = List
			.copyOf(this.beans.getBeansOfType(PlatformTransactionManager.class, false, true).values());
		this.managed = managers.stream().map(SeriesDatabases::dataSourceOf).filter(Objects::nonNull).toList();
		if (JTA && managers.stream().anyMatch(JtaTransactionManager.class::isInstance)) {
			this.underJta = this.beans.getBeanProvider(DataSource.class).getIfUnique();
		}
		synchronized (this) {
			if (!this.complete) {
				this.complete = true;
				this.managed.forEach((dataSource) -> prepare(numbers, dataSource));
				judgeFailures();
			}
		}
	}

	private static @Nullable DataSource dataSourceOf(PlatformTransactionManager manager) {
		if (manager instanceof DataSourceTransactionManager jdbc) {
			return jdbc.getDataSource();
		}
		return (JPA && manager instanceof JpaTransactionManager jpa) ? jpa.getDataSource() : null;
	}

	private void prepare(DocumentNumbers numbers, DataSource dataSource) {
		// Such a proxy would lend the caller's own connection, for Firn to commit.
		DataSource plain = (dataSource instanceof TransactionAwareDataSourceProxy proxy)
				? Objects.requireNonNull(proxy.getTargetDataSource()) : dataSource;
		JdbcTables.behind(plain)
			.stream()
			.map((tables) -> ((JdbcTables) tables).dataSource())
			.filter(this.seen::add)
			.forEach((target) -> {
				try {
					numbers.prepare(target, this.createTable);
				}
				catch (LedgerException ex) {
					this.failures.add(ex);
				}
			});
	}

	/**
	 * One of several may be a replica, or hold no documents. One that is down may return.
	 */
	private void judgeFailures() {
		for (LedgerException failure : this.failures) {
			boolean down = failure.getCause() instanceof SQLException cause
					&& String.valueOf(cause.getSQLState()).startsWith("08");
			if (!down && this.failures.size() == this.seen.size()) {
				throw new StartRefusedException("firn.series has no table to count in. " + Text.causeOf(failure),
						"Make the table usable in the database of the documents.", failure);
			}
			logger.warn("One database cannot give document numbers. " + Text.causeOf(failure));
		}
	}

	boolean hasManager(Object dataSource) {
		return this.managed.contains(dataSource);
	}

	/** Returns the main DataSource if JTA runs the transactions, which binds none. */
	@Nullable DataSource underJta() {
		return this.underJta;
	}

}
