package dev.firn.id.autoconfigure.persistence.hibernate;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Modifier;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.typed.IdTypes;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.EmbeddedId;
import org.apache.commons.logging.LogFactory;
import org.hibernate.cfg.QuerySettings;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.ResolvableType;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * Tells a persistence unit its typed ids, which Hibernate must know before it binds an
 * entity. They are those of the application's packages, and any that an entity uses.
 */
public final class TypedIdMapping {

	private final ConfigurableListableBeanFactory beans;

	public TypedIdMapping(ConfigurableListableBeanFactory beans) {
		this.beans = beans;
	}

	/**
	 * Adds to a unit's JPA properties.
	 * @param classNames gives the unit's managed classes, once Hibernate starts
	 */
	public void addTo(Map<String, Object> properties, Supplier<List<String>> classNames) {
		properties.putIfAbsent(TypedIdContributor.SETTING, SingletonSupplier.of(() -> namesIn(classNames.get())));
		// Applications without typed ids keep Hibernate's own translator.
		if (namesIn(List.of()).isEmpty()) {
			return;
		}
		if (ClassUtils.isPresent("org.hibernate.query.hql.HqlTranslator", this.beans.getBeanClassLoader())) {
			properties.putIfAbsent(QuerySettings.SEMANTIC_QUERY_PRODUCER, TypedIdIntegrator.TRANSLATOR);
		}
		else {
			LogFactory.getLog(TypedIdMapping.class)
				.warn("With this version of Hibernate, a repository's @Query cannot select a typed id alone, "
						+ "unless the type has a constructor such as OrderId(OrderId id).");
		}
	}

	String namesIn(List<String> classNames) {
		Set<Class<?>> seen = new LinkedHashSet<>();
		this.beans.getBeanProvider(IdTypes.class).ifAvailable((ids) -> ids.all().forEach((id) -> seen.add(id.type())));
		ClassLoader loader = this.beans.getBeanClassLoader();
		Stream
			.concat(classNames.stream(),
					this.beans.getBeanProvider(PersistenceManagedTypes.class)
						.stream()
						.flatMap((types) -> types.getManagedClassNames().stream()))
			.filter((name) -> ClassUtils.isPresent(name, loader))
			.forEach((name) -> visitClass(ClassUtils.resolveClassName(name, loader), seen));
		// An abstract one is the bound of a type variable, and an embeddable has its
		// mapping.
		seen.removeIf((type) -> !TypedId.class.isAssignableFrom(type) || Modifier.isAbstract(type.getModifiers())
				|| type.isAnnotationPresent(Embeddable.class));
		return seen.stream().map(Class::getName).collect(Collectors.joining(","));
	}

	private void visitClass(Class<?> owner, Set<Class<?>> seen) {
		if (seen.add(owner)) {
			ReflectionUtils.doWithFields(owner,
					(field) -> visitAttribute(field, ResolvableType.forField(field, owner), seen));
			ReflectionUtils.doWithMethods(owner,
					(getter) -> visitAttribute(getter, ResolvableType.forMethodReturnType(getter, owner), seen),
					(method) -> method.getName().startsWith("get"));
		}
	}

	private void visitAttribute(AnnotatedElement member, ResolvableType attribute, Set<Class<?>> seen) {
		boolean embedded = member.isAnnotationPresent(Embedded.class) || member.isAnnotationPresent(EmbeddedId.class);
		Stream.concat(Stream.of(attribute, attribute.getComponentType()), Stream.of(attribute.getGenerics()))
			.map(ResolvableType::toClass)
			.forEach((type) -> {
				if (TypedId.class.isAssignableFrom(type)) {
					seen.add(type);
				}
				else if (type != Object.class && (embedded || type.isAnnotationPresent(Embeddable.class))) {
					visitClass(type, seen);
				}
			});
	}

}
