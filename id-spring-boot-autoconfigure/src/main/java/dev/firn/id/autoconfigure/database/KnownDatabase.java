package dev.firn.id.autoconfigure.database;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

import javax.sql.DataSource;

import dev.firn.id.autoconfigure.FirnDataSource;
import dev.firn.id.internal.sql.SqlFunction;
import dev.firn.id.internal.text.Text;
import dev.firn.id.jdbc.TableReader;
import dev.firn.id.ledger.LedgerException;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.BeansException;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.AbstractBeanDefinition;

/**
 * One of the application's {@code DataSource} beans, in which Firn may once have kept its
 * tables.
 *
 * @param holdsTheData whether it is the application's own database
 * @param marked whether it has {@link FirnDataSource}
 */
public record KnownDatabase(String bean, DataSource dataSource, boolean holdsTheData, boolean marked) {

	private static final Log logger = LogFactory.getLog(KnownDatabase.class);

	/** Leaves out a bean that needs a scope, or cannot be made yet. */
	public static List<KnownDatabase> in(ConfigurableListableBeanFactory beans) {
		List<String> names = List.of(beans.getBeanNamesForType(DataSource.class, false, true));
		List<String> marked = names.stream()
			.filter((name) -> beans.findAnnotationOnBean(name, FirnDataSource.class, false) != null)
			.toList();
		String own = holderOfTheData(names, marked, beans);
		List<KnownDatabase> all = new ArrayList<>();
		for (String name : names) {
			try {
				all.add(new KnownDatabase(name, beans.getBean(name, DataSource.class), name.equals(own),
						marked.contains(name)));
			}
			catch (BeansException ex) {
				logger.warn(
						"Could not look for Firn's tables in the bean '" + Text.brief(name) + "': " + Text.causeOf(ex));
			}
		}
		return all;
	}

	/** The primary bean, else the only one that is there for the application's use. */
	private static @Nullable String holderOfTheData(List<String> names, List<String> marked,
			ConfigurableListableBeanFactory beans) {
		List<String> candidates = new ArrayList<>();
		for (String name : names) {
			BeanDefinition definition = beans.containsBeanDefinition(name) ? beans.getMergedBeanDefinition(name) : null;
			if (definition != null && definition.isPrimary()) {
				return name;
			}
			if (!marked.contains(name) && !(definition instanceof AbstractBeanDefinition full
					&& !(full.isDefaultCandidate() && full.isAutowireCandidate()))) {
				candidates.add(name);
			}
		}
		return (candidates.size() == 1) ? candidates.get(0) : null;
	}

	/**
	 * Tells whether Firn would choose this one. Any other may be another service's, whose
	 * ledger and counters are none of our business.
	 */
	public boolean isUsual() {
		return this.holdsTheData || this.marked;
	}

	/** Reads columns of one of Firn's tables, and creates nothing if that is missing. */
	public static <T> List<T> select(DataSource dataSource, String columns, String table, String condition,
			SqlFunction<ResultSet, T> mapper) {
		TableReader reader = new TableReader(dataSource);
		List<T> rows = new ArrayList<>();
		try {
			if (reader.hasRows(table)) {
				reader.read("SELECT " + columns + " FROM " + table + condition, (row) -> rows.add(mapper.apply(row)));
			}
			return rows;
		}
		catch (SQLException ex) {
			throw new LedgerException(Text.causeOf(ex), ex);
		}
	}

	@Override
	public String toString() {
		return "the database of the bean '" + Text.brief(this.bean) + "'";
	}

}
