package dev.firn.id.autoconfigure.json.datarest;

import java.beans.PropertyDescriptor;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

import dev.firn.id.autoconfigure.json.IdAnnotations;
import dev.firn.id.autoconfigure.json.Projections;

import org.springframework.beans.BeanUtils;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.data.projection.TargetAware;
import org.springframework.data.repository.core.support.RepositoryFactoryInformation;
import org.springframework.util.ClassUtils;

/**
 * Finds the entity behind a projection: the proxy's target or, where that is only a row,
 * the entity of each repository that returns the projection.
 */
final class DataProjections implements Projections {

	private static final String REST_PROJECTION = "org.springframework.data.rest.core.config.Projection";

	private final Map<ProjectedGetter, Boolean> answers = new ConcurrentHashMap<>();

	private final ListableBeanFactory beans;

	DataProjections(ListableBeanFactory beans) {
		this.beans = beans;
	}

	@Override
	public boolean mayBeOne(Class<?> type) {
		return type.isInterface() || (Proxy.isProxyClass(type) && TargetAware.class.isAssignableFrom(type));
	}

	@Override
	public boolean isStringId(Object projection, Method getter) {
		if (!(projection instanceof TargetAware proxy)) {
			return false;
		}
		Object target = proxy.getTarget();
		Class<?> type = projection.getClass().getInterfaces()[0];
		ProjectedGetter key = new ProjectedGetter(type, getter, ClassUtils.getUserClass(target));
		// Not computeIfAbsent: the answer may start repositories, under Spring's lock.
		Boolean answer = this.answers.get(key);
		if (answer == null) {
			answer = (target instanceof Map) ? isDeclaredStringId(type, getter)
					: standsForId(type, getter, List.of(key.target()));
			this.answers.put(key, answer);
		}
		return answer;
	}

	@Override
	public boolean isDeclaredStringId(Class<?> projection, Method getter) {
		Stream<Class<?>> named = Stream.of(MergedAnnotations.from(projection)
			.get(REST_PROJECTION)
			.getValue("types", Class[].class)
			.orElse(new Class<?>[0]));
		Stream<Class<?>> queried = this.beans.getBeanProvider(RepositoryFactoryInformation.class)
			.stream()
			.<RepositoryFactoryInformation<?, ?>>map((repository) -> repository)
			.filter((repository) -> repository.getQueryMethods()
				.stream()
				.anyMatch((query) -> query.getReturnedObjectType() == projection))
			.map((repository) -> repository.getRepositoryInformation().getDomainType());
		return standsForId(projection, getter, Stream.concat(named, queried).toList());
	}

	private static boolean standsForId(Class<?> projection, Method getter, List<Class<?>> entities) {
		Method declared = ClassUtils.getMethodIfAvailable(projection, getter.getName());
		PropertyDescriptor property = (declared != null) ? BeanUtils.findPropertyForMethod(declared) : null;
		// A getter that computes its value stands for no property.
		return declared != null && property != null && !declared.isDefault()
				&& !declared.isAnnotationPresent(Value.class)
				&& IdAnnotations.of(declared.getAnnotations()) != IdAnnotations.NUMBER && !entities.isEmpty()
				&& entities.stream()
					.allMatch((entity) -> IdAnnotations.of(entity, property.getName()) == IdAnnotations.STRING);
	}

	private record ProjectedGetter(Class<?> projection, Method getter, Class<?> target) {
	}

}
