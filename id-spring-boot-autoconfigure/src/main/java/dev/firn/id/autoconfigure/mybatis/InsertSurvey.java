package dev.firn.id.autoconfigure.mybatis;

import java.lang.reflect.Method;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import org.apache.ibatis.builder.IncompleteElementException;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.mapping.SqlCommandType;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSessionFactory;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.ResolvableType;

/**
 * Finds the classes that insert statements take, so that mapping mistakes show, and first
 * blocks are fetched, before the first insert.
 */
final class InsertSurvey implements SmartInitializingSingleton {

	private final ConfigurableListableBeanFactory beans;

	InsertSurvey(ConfigurableListableBeanFactory beans) {
		this.beans = beans;
	}

	@Override
	public void afterSingletonsInstantiated() {
		this.beans.getBeansOfType(SqlSessionFactory.class).forEach((name, factory) -> {
			try {
				// A test's mock has no configuration.
				Optional.ofNullable(factory.getConfiguration()).ifPresent((it) -> survey(name, it));
			}
			catch (IncompleteElementException ex) {
				// It refers to a mapper that has yet to be loaded, so the first insert
				// checks.
			}
		});
	}

	private void survey(String factory, Configuration configuration) {
		inserts(configuration).forEach((statement) -> calls(statement).stream()
			.flatMap((call) -> call.parameters().stream())
			.flatMap(InsertSurvey::contents)
			.distinct()
			.forEach((type) -> {
				NumberColumns.verify(type, statement, this.beans);
				InsertAttribute.in(type, statement).forEach((slot) -> slot.attribute().prepare(this.beans, factory));
			}));
	}

	/** Each statement is there under its short name too, or a marker if that is taken. */
	static Stream<MappedStatement> inserts(Configuration configuration) {
		return new HashSet<Object>(configuration.getMappedStatements()).stream()
			.flatMap((entry) -> (entry instanceof MappedStatement statement) ? Stream.of(statement) : Stream.empty())
			.filter((statement) -> statement.getSqlCommandType() == SqlCommandType.INSERT);
	}

	static List<MapperCall> calls(MappedStatement statement) {
		int dot = statement.getId().lastIndexOf('.');
		String namespace = statement.getId().substring(0, Math.max(dot, 0));
		String name = statement.getId().substring(dot + 1);
		List<MapperCall> calls = statement.getConfiguration()
			.getMapperRegistry()
			.getMappers()
			.stream()
			.filter((mapper) -> mapper.getName().equals(namespace))
			.flatMap((mapper) -> Stream.of(mapper.getMethods())
				.filter((method) -> !method.isDefault() && method.getName().equals(name))
				.map((method) -> new MapperCall(method,
						IntStream.range(0, method.getParameterCount())
							.mapToObj((index) -> ResolvableType.forMethodParameter(method, index, mapper))
							.toList())))
			.toList();
		return calls.isEmpty()
				? List.of(new MapperCall(null, List.of(ResolvableType.forClass(statement.getParameterMap().getType()))))
				: calls;
	}

	static Stream<Class<?>> contents(ResolvableType type) {
		if (type.isArray()) {
			return contents(type.getComponentType());
		}
		if (Map.class.isAssignableFrom(type.toClass())) {
			return contents(type.asMap().getGeneric(1));
		}
		return Collection.class.isAssignableFrom(type.toClass()) ? contents(type.asCollection().getGeneric())
				: Stream.of(type.toClass());
	}

	/**
	 * One way to call a statement.
	 *
	 * @param method null if no mapper has one for it
	 */
	record MapperCall(@Nullable Method method, List<ResolvableType> parameters) {
	}

}
