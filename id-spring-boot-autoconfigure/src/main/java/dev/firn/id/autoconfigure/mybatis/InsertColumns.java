package dev.firn.id.autoconfigure.mybatis;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.persistence.GeneratedAttribute;
import dev.firn.id.autoconfigure.persistence.column.CounterColumn;
import dev.firn.id.autoconfigure.persistence.column.JdbcTables;
import dev.firn.id.autoconfigure.persistence.column.SqlColumn;
import dev.firn.id.autoconfigure.persistence.column.SqlTables;
import dev.firn.id.autoconfigure.persistence.column.StoredColumn;
import dev.firn.id.autoconfigure.typed.IdType;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.apache.ibatis.mapping.BoundSql;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.reflection.MetaObject;
import org.apache.ibatis.reflection.ParamNameResolver;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSessionFactory;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.ResolvableType;

/**
 * Finds the counters' columns in MyBatis, which maps no class to a table. So each
 * insert's SQL is made for an object with a recognisable number, to see which column gets
 * it. Nothing is sent.
 */
final class InsertColumns {

	private static final Log logger = LogFactory.getLog(InsertColumns.class);

	private static final long TELLTALE = 7_391_846_205L;

	private final Configuration configuration;

	private final MappedStatement statement;

	/** Null if only the statement declares the argument's class. */
	private final @Nullable Method method;

	private final List<ResolvableType> parameters;

	private InsertColumns(MappedStatement statement, @Nullable Method method, List<ResolvableType> parameters) {
		this.configuration = statement.getConfiguration();
		this.statement = statement;
		this.method = method;
		this.parameters = parameters;
	}

	static List<CounterColumn> in(ConfigurableListableBeanFactory beans) {
		// A mapper adds its statements as it is made.
		Stream.of(beans.getBeanDefinitionNames())
			.filter((name) -> String.valueOf(beans.getBeanDefinition(name).getBeanClassName())
				.endsWith("MapperFactoryBean"))
			.forEach(beans::getBean);
		List<CounterColumn> found = beans.getBeanProvider(SqlSessionFactory.class)
			.stream()
			.flatMap((factory) -> Stream.ofNullable(factory.getConfiguration()))
			.flatMap(InsertSurvey::inserts)
			.flatMap(InsertColumns::of)
			.flatMap(InsertColumns::find)
			.toList();
		// One statement that tells is enough for an attribute.
		Set<String> known = found.stream()
			.filter((it) -> it.column() != null)
			.map((it) -> it.attribute().toString())
			.collect(Collectors.toSet());
		return found.stream()
			.filter((it) -> it.column() != null || !known.contains(it.attribute().toString()))
			.toList();
	}

	private static Stream<InsertColumns> of(MappedStatement statement) {
		return InsertSurvey.calls(statement)
			.stream()
			.map((call) -> new InsertColumns(statement, call.method(), call.parameters()));
	}

	/** Returns the statement's argument, for each way to call it with that one row. */
	static Stream<Object> argumentsWith(MappedStatement statement, Object row) {
		return of(statement).flatMap((call) -> Stream.ofNullable(call.argumentWith(row)));
	}

	private Stream<CounterColumn> find() {
		return this.parameters.stream()
			.flatMap(InsertSurvey::contents)
			.distinct()
			.flatMap((type) -> CounterColumn.countedIn(type).stream().flatMap((attribute) -> {
				List<StoredColumn> columns = columnsOf(type, attribute);
				return columns.isEmpty() ? Stream.of(new CounterColumn(attribute, null))
						: columns.stream().map((column) -> new CounterColumn(attribute, column));
			}));
	}

	private List<StoredColumn> columnsOf(Class<?> type, GeneratedAttribute attribute) {
		try {
			Object argument = argumentWith(withTelltale(type, attribute.name()));
			BoundSql sql = this.statement.getBoundSql(argument);
			List<SqlTables> databases = JdbcTables.behind(this.configuration.getEnvironment().getDataSource());
			List<StoredColumn> columns = new ArrayList<>();
			InsertText.of(sql.getSql()).ifPresent((insert) -> insert.columns().forEach((position, column) -> {
				if (isTelltale(sql, sql.getParameterMappings().get(position).getProperty())) {
					databases.forEach((tables) -> columns.add(new SqlColumn(tables, insert.table(), column)));
				}
			}));
			return columns;
		}
		catch (RuntimeException ex) {
			// The statement needs more than a blank object. The caller warns of it.
			logger.debug("Could not make the SQL of " + this.statement.getId(), ex);
			return List.of();
		}
	}

	private Object withTelltale(Class<?> type, String attribute) {
		Object row = this.configuration.getObjectFactory().create(type);
		MetaObject properties = this.configuration.newMetaObject(row);
		Class<?> held = properties.getSetterType(attribute);
		properties.setValue(attribute, TypedId.class.isAssignableFrom(held) ? IdType.of(held).create(TELLTALE)
				: (held == String.class) ? Long.toString(TELLTALE) : (Object) TELLTALE);
		return row;
	}

	private @Nullable Object argumentWith(Object row) {
		@Nullable Object[] arguments = this.parameters.stream().map((type) -> holding(type, row)).toArray();
		return (this.method != null) ? new ParamNameResolver(this.configuration, this.method).getNamedParams(arguments)
				: arguments[0];
	}

	private static @Nullable Object holding(ResolvableType parameter, Object row) {
		if (InsertSurvey.contents(parameter).noneMatch(row.getClass()::equals)) {
			return null;
		}
		if (parameter.isArray()) {
			return new Object[] { row };
		}
		return Collection.class.isAssignableFrom(parameter.toClass()) ? List.of(row) : row;
	}

	private boolean isTelltale(BoundSql sql, String property) {
		Object value = sql.hasAdditionalParameter(property) ? sql.getAdditionalParameter(property)
				: this.configuration.newMetaObject(sql.getParameterObject()).getValue(property);
		return Long.toString(TELLTALE).equals(String.valueOf((value instanceof TypedId id) ? id.value() : value));
	}

}
