package dev.firn.id.autoconfigure.persistence.hibernate;

import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;

import org.hibernate.mapping.Property;
import org.hibernate.persister.entity.EntityPersister;
import org.hibernate.type.CompositeType;
import org.hibernate.type.Type;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.BeanUtils;

/**
 * Reads and writes a generated column, which may lie in embedded values, both in an
 * entity and in the state array from which Hibernate writes its row.
 */
final class NonKeyColumn {

	private final HibernateValues values;

	private final List<String> path;

	NonKeyColumn(MappedAttribute mapped) {
		this.values = new HibernateValues(mapped.attribute());
		this.path = mapped.path().stream().map(Property::getName).toList();
	}

	HibernateValues values() {
		return this.values;
	}

	@Nullable Object inEntity(EntityPersister persister, Object entity) {
		int index = index(persister);
		return read(persister.getValue(entity, index), persister.getPropertyTypes()[index], 1);
	}

	@Nullable Object inState(EntityPersister persister, @Nullable Object[] state) {
		int index = index(persister);
		return read(state[index], persister.getPropertyTypes()[index], 1);
	}

	void set(EntityPersister persister, Object entity, @Nullable Object[] state, Object id) {
		int index = index(persister);
		Type type = persister.getPropertyTypes()[index];
		Object filled = with(persister.getValue(entity, index), type, 1, id);
		persister.setValue(entity, index, filled);
		state[index] = (state[index] != null) ? with(state[index], type, 1, id)
				: type.deepCopy(filled, persister.getFactory());
	}

	private int index(EntityPersister persister) {
		return Arrays.asList(persister.getPropertyNames()).indexOf(this.path.get(0));
	}

	private @Nullable Object read(@Nullable Object value, Type type, int depth) {
		// What is not of the embedded class is null, or a lazy attribute's placeholder.
		if (!(type instanceof CompositeType embedded) || !type.getReturnedClass().isInstance(value)) {
			return value;
		}
		int index = Arrays.asList(embedded.getPropertyNames()).indexOf(this.path.get(depth));
		return read(embedded.getPropertyValues(value)[index], embedded.getSubtypes()[index], depth + 1);
	}

	/** Makes an embedded value that is missing, and copies one that is a record. */
	private Object with(@Nullable Object value, Type type, int depth, Object id) {
		if (!(type instanceof CompositeType embedded)) {
			return id;
		}
		Class<?> holder = (value != null) ? value.getClass() : type.getReturnedClass();
		Object target = (value != null || holder.isRecord()) ? value : BeanUtils.instantiateClass(holder);
		List<String> names = Arrays.asList(embedded.getPropertyNames());
		int index = names.indexOf(this.path.get(depth));
		@Nullable Object[] parts = (target != null) ? embedded.getPropertyValues(target) : new Object[names.size()];
		parts[index] = with(parts[index], embedded.getSubtypes()[index], depth + 1, id);
		if (target == null || holder.isRecord()) {
			List<RecordComponent> components = List.of(holder.getRecordComponents());
			return BeanUtils.instantiateClass(canonicalConstructor(holder, components),
					components.stream().map((part) -> parts[names.indexOf(part.getName())]).toArray());
		}
		embedded.setPropertyValues(target, parts);
		return target;
	}

	private Constructor<?> canonicalConstructor(Class<?> type, List<RecordComponent> components) {
		try {
			return type
				.getDeclaredConstructor(components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
		}
		catch (NoSuchMethodException ex) {
			throw new IllegalStateException(ex);
		}
	}

}
