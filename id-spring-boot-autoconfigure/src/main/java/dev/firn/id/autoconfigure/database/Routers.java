package dev.firn.id.autoconfigure.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Wrapper;
import java.util.Map;
import java.util.Objects;

import javax.sql.DataSource;

import dev.firn.id.internal.text.Text;
import org.jspecify.annotations.Nullable;

import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.ReflectionHints;
import org.springframework.beans.BeansException;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.util.ClassUtils;

/**
 * Recognises a DataSource whose connections may lead to different databases, where each
 * would keep a ledger and counters of its own. The libraries are known only by name.
 */
public final class Routers {

	private static final String SPRING = "org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource";

	private static final String DYNAMIC = "com.baomidou.dynamic.datasource.DynamicRoutingDataSource";

	private static final String DYNAMIC_GROUP = "com.baomidou.dynamic.datasource.ds.GroupDataSource";

	private static final String SHARDED = "org.apache.shardingsphere.driver.jdbc.core.connection.ShardingSphereConnection";

	private Routers() {
	}

	public static void registerHints(ReflectionHints hints, @Nullable ClassLoader classLoader) {
		hints.registerTypeIfPresent(classLoader, SPRING)
			.registerTypeIfPresent(classLoader, SHARDED)
			.registerTypeIfPresent(classLoader, DYNAMIC, MemberCategory.DECLARED_FIELDS)
			.registerTypeIfPresent(classLoader, DYNAMIC_GROUP, MemberCategory.DECLARED_FIELDS);
	}

	/** Says what routes in this DataSource, or returns null if nothing is seen to. */
	static @Nullable String in(DataSource dataSource) {
		if (unwrap(dataSource, SPRING) != null) {
			return "it is an AbstractRoutingDataSource";
		}
		Object dynamic = unwrap(dataSource, DYNAMIC);
		String group = (dynamic != null) ? groupAsPrimary(dynamic) : null;
		return (group == null && isSharded(dataSource)) ? "it is ShardingSphere's" : group;
	}

	/** Firn's threads choose no database, so they always get the primary. */
	private static @Nullable String groupAsPrimary(Object dynamic) {
		try {
			Object primary = field(dynamic, "primary");
			Object group = map(dynamic, "groupDataSources").get(primary);
			boolean several = group != null && map(group, "dataSourceMap").size() > 1
					&& !map(dynamic, "dataSourceMap").containsKey(primary);
			return several ? "dynamic-datasource's primary, '" + Text.brief(primary.toString()) + "', is a group"
					: null;
		}
		catch (BeansException | ClassCastException ex) {
			return "Firn cannot tell whether the primary is a group in this version of dynamic-datasource";
		}
	}

	private static Map<?, ?> map(Object owner, String name) {
		return (Map<?, ?>) field(owner, name);
	}

	/** No public method tells the primary's name. */
	private static Object field(Object owner, String name) {
		return Objects.requireNonNull(new DirectFieldAccessor(owner).getPropertyValue(name), name);
	}

	/** It is usually a driver under an ordinary pool, so only a connection shows it. */
	private static boolean isSharded(DataSource dataSource) {
		if (!ClassUtils.isPresent(SHARDED, Routers.class.getClassLoader())) {
			return false;
		}
		try (Connection connection = dataSource.getConnection()) {
			return unwrap(connection, SHARDED) != null;
		}
		catch (SQLException ex) {
			// Firn's first call reports that the database cannot be reached.
			return false;
		}
	}

	private static @Nullable Object unwrap(Wrapper wrapper, String className) {
		try {
			Class<?> type = ClassUtils.forName(className, Routers.class.getClassLoader());
			return wrapper.isWrapperFor(type) ? wrapper.unwrap(type) : null;
		}
		catch (ClassNotFoundException | SQLException | UnsupportedOperationException ex) {
			// Without the library, or a wrapper that tells what it wraps, there is
			// nothing to see.
			return null;
		}
	}

}
