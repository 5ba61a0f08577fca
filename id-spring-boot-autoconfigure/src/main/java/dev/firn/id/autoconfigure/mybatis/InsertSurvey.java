package dev.firn.id.autoconfigure.mybatis;

import java.lang.reflect.Method;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import dev.firn.id.autoconfigure.internal.mapping.IdIntegration;
import org.apache.ibatis.builder.IncompleteElementException;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.mapping.SqlCommandType;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSessionFactory;

import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.ResolvableType;
import org.springframework.util.function.SingletonSupplier;

/**
 * Finds the classes that insert statements take, so that mapping mistakes show, and first
 * blocks are fetched, before the first insert. {@code Object} stands for any class.
 */
final class InsertSurvey implements IdIntegration, SmartInitializingSingleton {

	private final ConfigurableListableBeanFactory beans;

	private final SingletonSupplier<Set<Class<?>>> inserted = SingletonSupplier.of(this::survey);

	InsertSurvey(ConfigurableListableBeanFactory beans) {
		this.beans = beans;
	}

	@Override
	public void afterSingletonsInstantiated() {
		this.inserted.obtain();
	}

	@Override
	public boolean handles(Class<?> type) {
		return this.inserted.obtain().stream().anyMatch((it) -> it.isAssignableFrom(type) || type.isAssignableFrom(it));
	}

	private Set<Class<?>> survey() {
		Set<Class<?>> found = new HashSet<>();
		this.beans.getBeansOfType(SqlSessionFactory.class).forEach((name, factory) -> {
			try {
				// A test's mock has no configuration.
				Optional.ofNullable(factory.getConfiguration()).ifPresent((it) -> survey(name, it, found));
			}
			catch (IncompleteElementException ex) {
				// It refers to a mapper that has yet to be loaded.
				found.add(Object.class);
			}
		});
		if (hasLazyMappers()) {
			found.add(Object.class);
		}
		return found;
	}

	private void survey(String factory, Configuration configuration, Set<Class<?>> found) {
		Map<String, Class<?>> mappers = new HashMap<>();
		configuration.getMapperRegistry().getMappers().forEach((mapper) -> mappers.put(mapper.getName(), mapper));
		// Each statement is there under its short name too, or a marker if that is taken.
		for (Object entry : new HashSet<Object>(configuration.getMappedStatements())) {
			if (entry instanceof MappedStatement statement && statement.getSqlCommandType() == SqlCommandType.INSERT) {
				parameters(statement, mappers).flatMap(InsertSurvey::contents).distinct().forEach((type) -> {
					found.add(type);
					Slot.in(type, statement).forEach((slot) -> slot.attribute().prepare(this.beans, factory));
				});
			}
		}
	}

	private static Stream<ResolvableType> parameters(MappedStatement statement, Map<String, Class<?>> mappers) {
		int dot = statement.getId().lastIndexOf('.');
		Class<?> mapper = mappers.get(statement.getId().substring(0, Math.max(dot, 0)));
		List<Method> methods = Stream.ofNullable(mapper)
			.flatMap((type) -> Stream.of(type.getMethods()))
			.filter((method) -> !method.isDefault() && method.getName().equals(statement.getId().substring(dot + 1)))
			.toList();
		if (mapper == null || methods.isEmpty()) {
			return Stream.of(ResolvableType.forClass(statement.getParameterMap().getType()));
		}
		return methods.stream()
			.flatMap((method) -> IntStream.range(0, method.getParameterCount())
				.mapToObj((index) -> ResolvableType.forMethodParameter(method, index, mapper)));
	}

	private static Stream<Class<?>> contents(ResolvableType type) {
		if (type.isArray()) {
			return contents(type.getComponentType());
		}
		if (Map.class.isAssignableFrom(type.toClass())) {
			return contents(type.asMap().getGeneric(1));
		}
		return Collection.class.isAssignableFrom(type.toClass()) ? contents(type.asCollection().getGeneric())
				: Stream.of(type.toClass());
	}

	private boolean hasLazyMappers() {
		return Stream.of(this.beans.getBeanDefinitionNames())
			.map(this.beans::getBeanDefinition)
			.anyMatch((it) -> it.isLazyInit() && String.valueOf(it.getBeanClassName()).endsWith("MapperFactoryBean"));
	}

}
