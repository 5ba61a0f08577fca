package dev.firn.id.autoconfigure.persistence.data;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

import dev.firn.id.autoconfigure.persistence.GeneratedAttribute;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.data.mapping.PersistentEntity;
import org.springframework.data.mapping.PersistentProperty;
import org.springframework.data.mapping.PersistentPropertyAccessor;
import org.springframework.data.mapping.context.MappingContext;
import org.springframework.util.function.SingletonSupplier;

/**
 * Fills the unset annotated attributes of an aggregate, and of the entities in it, before
 * it is saved. Immutable ones are copied. Each store's callback extends it.
 */
public abstract class AggregateIds implements SmartInitializingSingleton {

	private final ConfigurableListableBeanFactory beans;

	private final Supplier<Map<String, ? extends MappingContext<?, ?>>> contexts;

	private final Map<Class<?>, Map<String, GeneratedAttribute>> generated = new ConcurrentHashMap<>();

	protected AggregateIds(ConfigurableListableBeanFactory beans, Class<? extends MappingContext<?, ?>> contextType) {
		this(beans, () -> beans.getBeansOfType(contextType));
	}

	/**
	 * @param contexts each under the name of a bean through which its entities are saved
	 */
	protected AggregateIds(ConfigurableListableBeanFactory beans,
			Supplier<Map<String, ? extends MappingContext<?, ?>>> contexts) {
		this.beans = beans;
		this.contexts = SingletonSupplier.of(contexts);
	}

	protected final Collection<? extends MappingContext<?, ?>> contexts() {
		return this.contexts.get().values();
	}

	/** Tells whether the entities in a property are a part of its owner. */
	protected boolean savesWithOwner(PersistentProperty<?> property) {
		return property.isEntity() && property.isWritable();
	}

	/** Refuses an attribute whose id this store would not keep as it is. */
	protected void check(GeneratedAttribute attribute, PersistentProperty<?> property) {
		if (!property.isWritable() && !(property.isIdProperty() && insertsReadOnlyKey())) {
			throw attribute.refusal("is read-only, so its id would not be stored.",
					"Remove @ReadOnlyProperty. If the database makes the value, use @SnowflakeRef.");
		}
	}

	/** Tells whether an insert holds the key even if that is marked read-only. */
	protected boolean insertsReadOnlyKey() {
		return true;
	}

	/** Tells whether a class's annotations are meant for another store. */
	protected boolean isForeign(Class<?> type) {
		return false;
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

	/** Returns the aggregate, or its copy, with every unset attribute filled. */
	protected final Object fill(Object aggregate) {
		return fill(aggregate, (attribute) -> attribute.next(() -> this.beans));
	}

	private Object fill(Object aggregate, Function<GeneratedAttribute, Object> ids) {
		MappingContext<?, ?> context = contextOf(aggregate);
		return (context != null) ? Objects.requireNonNullElse(fillEntity(context, aggregate, ids), aggregate)
				: aggregate;
	}

	/** A template may call back before it has mapped the class. */
	protected @Nullable MappingContext<?, ?> contextOf(Object aggregate) {
		Collection<? extends MappingContext<?, ?>> all = contexts();
		for (MappingContext<?, ?> context : all) {
			if (all.size() == 1 || context.hasPersistentEntityFor(aggregate.getClass())) {
				return context;
			}
		}
		return all.stream().findFirst().orElse(null);
	}

	/** Finds the ids that an aggregate lacks. Draws none, and so never waits. */
	protected final MissingIds missingIn(Object aggregate) {
		MissingIds missing = new MissingIds(this.beans, (ids) -> fill(aggregate, ids));
		MappingContext<?, ?> context = contextOf(aggregate);
		if (context != null) {
			findMissing(context, aggregate, missing);
		}
		return missing;
	}

	/** Visits what {@link #fillEntity} does, in the same order. */
	private void findMissing(MappingContext<?, ?> context, @Nullable Object value, MissingIds missing) {
		List<Object> elements = Containers.elementsOf(value);
		if (elements != null) {
			elements.forEach((element) -> findMissing(context, element, missing));
			return;
		}
		PersistentEntity<?, ?> entity = (value != null) ? context.getPersistentEntity(value.getClass()) : null;
		if (value == null || entity == null) {
			return;
		}
		Map<String, GeneratedAttribute> attributes = generatedIn(entity);
		PersistentPropertyAccessor<Object> accessor = entity.getPropertyAccessor(value);
		// An object may be in an aggregate twice. Only its immutable attributes are then
		// filled twice, once in each copy.
		boolean again = !attributes.isEmpty() && !missing.meet(value);
		for (PersistentProperty<?> property : entity) {
			GeneratedAttribute attribute = attributes.get(property.getName());
			Object held = (attribute != null) ? accessor.getProperty(property) : null;
			if (attribute != null && !GeneratedAttribute.isSet(held)) {
				if (!again || property.isImmutable()) {
					missing.add(attribute, held == null);
				}
			}
			else if (savesWithOwner(property)) {
				findMissing(context, accessor.getProperty(property), missing);
			}
		}
	}

	/** Returns the entity, or its copy, if anything in it was filled. */
	private @Nullable Object fillEntity(MappingContext<?, ?> context, Object instance,
			Function<GeneratedAttribute, Object> ids) {
		PersistentEntity<?, ?> entity = context.getPersistentEntity(instance.getClass());
		if (entity == null) {
			// A document may hold a plain value where its class declares an interface.
			return null;
		}
		Map<String, GeneratedAttribute> attributes = generatedIn(entity);
		PersistentPropertyAccessor<Object> accessor = entity.getPropertyAccessor(instance);
		boolean changed = false;
		for (PersistentProperty<?> property : entity) {
			GeneratedAttribute attribute = attributes.get(property.getName());
			if (attribute != null && !GeneratedAttribute.isSet(accessor.getProperty(property))) {
				accessor.setProperty(property, ids.apply(attribute));
				changed = true;
			}
			else if (savesWithOwner(property)) {
				Object before = accessor.getProperty(property);
				Object filled = fill(context, property.getType(), before, ids);
				changed |= filled != null;
				if (filled != null && filled != before) {
					accessor.setProperty(property, filled);
				}
			}
		}
		return changed ? accessor.getBean() : null;
	}

	/** Returns the value, or its copy, if anything in it was filled. */
	private @Nullable Object fill(MappingContext<?, ?> context, Class<?> type, @Nullable Object value,
			Function<GeneratedAttribute, Object> ids) {
		if (value == null) {
			return null;
		}
		List<Object> elements = Containers.elementsOf(value);
		if (elements == null) {
			return fillEntity(context, value, ids);
		}
		boolean changed = false;
		// A set may have placed its elements by their ids.
		boolean needsCopy = value instanceof Set;
		for (int i = 0; i < elements.size(); i++) {
			Object filled = fill(context, Object.class, elements.get(i), ids);
			if (filled != null) {
				needsCopy |= elements.set(i, filled) != filled;
				changed = true;
			}
		}
		return !changed ? null : needsCopy ? Containers.copyWith(value, type, elements) : value;
	}

	private Map<String, GeneratedAttribute> generatedIn(PersistentEntity<?, ?> entity) {
		return this.generated.computeIfAbsent(entity.getType(), (type) -> {
			Map<String, GeneratedAttribute> attributes = new LinkedHashMap<>();
			for (GeneratedAttribute attribute : isForeign(type) ? List.<GeneratedAttribute>of()
					: GeneratedAttribute.in(type)) {
				PersistentProperty<?> property = entity.getPersistentProperty(attribute.name());
				if (property == null) {
					throw attribute.refusal("is not mapped, so it would never be generated.",
							"Put the annotation on a persistent attribute. To get only a string in JSON, use @SnowflakeRef.");
				}
				attribute.check(property.isIdProperty());
				check(attribute, property);
				attributes.put(attribute.name(), attribute);
			}
			return attributes;
		});
	}

}
