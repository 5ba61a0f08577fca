package dev.firn.id.autoconfigure.internal.data;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

import dev.firn.id.autoconfigure.internal.mapping.IdIntegration;
import dev.firn.id.entity.GeneratedAttribute;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.CollectionFactory;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Persistent;
import org.springframework.data.mapping.PersistentEntity;
import org.springframework.data.mapping.PersistentProperty;
import org.springframework.data.mapping.PersistentPropertyAccessor;
import org.springframework.data.mapping.context.MappingContext;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * Fills the unset annotated attributes of an aggregate, and of the entities in it, before
 * it is saved. Immutable ones are copied. Each store's callback extends it.
 */
public abstract class AggregateIds implements SmartInitializingSingleton, IdIntegration {

	private final ConfigurableListableBeanFactory beans;

	private final Supplier<Map<String, ? extends MappingContext<?, ?>>> contexts;

	private final Map<Class<?>, Map<String, GeneratedAttribute>> generated = new ConcurrentHashMap<>();

	protected AggregateIds(ConfigurableListableBeanFactory beans, Class<? extends MappingContext<?, ?>> contextType) {
		this.beans = beans;
		this.contexts = SingletonSupplier.of(() -> beans.getBeansOfType(contextType));
	}

	/** Finds mapping mistakes, and fetches first blocks, before the first save. */
	@Override
	public void afterSingletonsInstantiated() {
		this.contexts.get().forEach((name, context) -> {
			for (PersistentEntity<?, ?> entity : context.getPersistentEntities()) {
				generatedIn(entity).values().forEach((attribute) -> attribute.prepare(this.beans, name));
			}
		});
	}

	@Override
	public boolean handles(Class<?> type) {
		return this.contexts.get()
			.values()
			.stream()
			.anyMatch((context) -> isMappedAtFirstUse(type) || context.getPersistentEntities()
				.stream()
				.anyMatch((entity) -> type.isAssignableFrom(entity.getType())));
	}

	/** A template saves any class with a key, unless that class names its store. */
	private static boolean isMappedAtFirstUse(Class<?> type) {
		List<Field> keys = new ArrayList<>();
		ReflectionUtils.doWithFields(type, keys::add, (field) -> AnnotatedElementUtils.hasAnnotation(field, Id.class));
		return !keys.isEmpty() && !AnnotatedElementUtils.hasAnnotation(type, Persistent.class);
	}

	/** Returns the aggregate, or its copy, with every unset attribute filled. */
	protected final Object fill(Object aggregate) {
		MappingContext<?, ?> context = contextOf(aggregate);
		return (context != null) ? Objects.requireNonNullElse(fillEntity(context, aggregate), aggregate) : aggregate;
	}

	/** A template may call back before it has mapped the class. */
	protected final @Nullable MappingContext<?, ?> contextOf(Object aggregate) {
		for (MappingContext<?, ?> context : this.contexts.get().values()) {
			if (context.hasPersistentEntityFor(aggregate.getClass())) {
				return context;
			}
		}
		return this.contexts.get().values().stream().findFirst().orElse(null);
	}

	/** Returns the entity, or its copy, if anything in it was filled. */
	private @Nullable Object fillEntity(MappingContext<?, ?> context, Object instance) {
		PersistentEntity<?, ?> entity = context.getRequiredPersistentEntity(instance.getClass());
		Map<String, GeneratedAttribute> attributes = generatedIn(entity);
		PersistentPropertyAccessor<Object> accessor = entity.getPropertyAccessor(instance);
		boolean changed = false;
		for (PersistentProperty<?> property : entity) {
			GeneratedAttribute attribute = attributes.get(property.getName());
			Object filled = null;
			if (attribute != null && !GeneratedAttribute.isSet(accessor.getProperty(property))) {
				filled = attribute.next(() -> this.beans);
			}
			else if (property.isEntity()) {
				filled = fill(context, property.getType(), accessor.getProperty(property));
			}
			if (filled != null) {
				accessor.setProperty(property, filled);
				changed = true;
			}
		}
		return changed ? accessor.getBean() : null;
	}

	/**
	 * Returns a replacement if anything was filled. A collection is built anew, as it may
	 * be unmodifiable or hashed by id.
	 */
	private @Nullable Object fill(MappingContext<?, ?> context, Class<?> type, @Nullable Object value) {
		if (value instanceof Map<?, ?> map) {
			List<Object> elements = new ArrayList<>(map.values());
			if (!fillAll(context, elements)) {
				return null;
			}
			Map<Object, Object> copy = CollectionFactory.createMap(type, map.size());
			map.keySet().forEach((key) -> copy.put(key, elements.get(copy.size())));
			return copy;
		}
		if (value instanceof Collection<?> collection) {
			List<Object> elements = new ArrayList<>(collection);
			if (!fillAll(context, elements)) {
				return null;
			}
			Collection<Object> copy = CollectionFactory.createCollection(type, elements.size());
			copy.addAll(elements);
			return copy;
		}
		if (value instanceof Object[] array) {
			Object[] copy = array.clone();
			return fillAll(context, Arrays.asList(copy)) ? copy : null;
		}
		return (value != null) ? fillEntity(context, value) : null;
	}

	private boolean fillAll(MappingContext<?, ?> context, List<Object> elements) {
		boolean changed = false;
		for (int i = 0; i < elements.size(); i++) {
			Object filled = fill(context, Object.class, elements.get(i));
			if (filled != null) {
				elements.set(i, filled);
				changed = true;
			}
		}
		return changed;
	}

	private Map<String, GeneratedAttribute> generatedIn(PersistentEntity<?, ?> entity) {
		return this.generated.computeIfAbsent(entity.getType(), (type) -> {
			Map<String, GeneratedAttribute> attributes = new LinkedHashMap<>();
			for (GeneratedAttribute attribute : GeneratedAttribute.in(type)) {
				PersistentProperty<?> property = entity.getPersistentProperty(attribute.name());
				if (property == null) {
					throw attribute.refusal("is not mapped, so it would never be generated.",
							"Put the annotation on a persistent attribute. To get only a string in JSON, use @SnowflakeRef.");
				}
				attribute.check(property.isIdProperty());
				attributes.put(attribute.name(), attribute);
			}
			return attributes;
		});
	}

}
