package dev.firn.id.autoconfigure.persistence.hibernate;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import dev.firn.id.StartRefusedException;
import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.persistence.GeneratedAttribute;
import jakarta.persistence.GeneratedValue;
import org.hibernate.boot.Metadata;
import org.hibernate.mapping.BasicValue;
import org.hibernate.mapping.Collection;
import org.hibernate.mapping.Component;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.Property;
import org.hibernate.mapping.Value;
import org.hibernate.type.BasicType;

/**
 * Finds the annotated attributes in Hibernate's mappings. It refuses those that Hibernate
 * would ignore, or fail on at the first insert.
 */
final class MappingWalk {

	private final List<MappedAttribute> found = new ArrayList<>();

	private MappingWalk() {
	}

	static List<MappedAttribute> through(Metadata metadata) {
		MappingWalk walk = new MappingWalk();
		for (PersistentClass entity : metadata.getEntityBindings()) {
			if (entity.hasPojoRepresentation()) {
				walk.checkEntity(entity);
			}
		}
		for (Collection collection : metadata.getCollectionBindings()) {
			walk.refuseSerializedTypedId("An element of " + collection.getRole(), collection.getElement());
			if (collection.getElement() instanceof Component element) {
				walk.refuseAnyIn(element, "the element collection " + collection.getRole(),
						"Make the element an entity, or set the value yourself and use @SnowflakeRef.");
			}
		}
		return walk.found;
	}

	private void checkEntity(PersistentClass entity) {
		List<Property> keys = new ArrayList<>();
		if (entity.hasIdentifierProperty()) {
			keys.add(entity.getIdentifierProperty());
		}
		else if (entity.getIdentifierMapper() != null) {
			keys.addAll(entity.getIdentifierMapper().getProperties());
			if (entity.getIdentifier() instanceof Component idClass
					&& idClass.getComponentClass() != entity.getMappedClass()) {
				refuseAnyIn(idClass, "the id class of " + entity.getEntityName(),
						"Move the annotation to the entity's @Id attribute.");
			}
		}
		else if (entity.getIdentifier() instanceof Component parts) {
			keys.addAll(parts.getProperties());
		}
		checkClass(entity, List.of(), entity.getMappedClass(), keys,
				entity.getPropertyClosure().stream().filter((property) -> !property.isSynthetic()).toList());
	}

	private void checkClass(PersistentClass entity, List<Property> path, Class<?> type, List<Property> keys,
			List<Property> columns) {
		List<Property> all = new ArrayList<>(keys);
		all.addAll(columns);
		List<GeneratedAttribute> attributes = GeneratedAttribute.in(type);
		for (GeneratedAttribute attribute : attributes) {
			Property property = all.stream()
				.filter((candidate) -> candidate.getName().equals(attribute.name()))
				.findFirst()
				.orElseThrow(() -> attribute.refusal("is not mapped, so Hibernate would never generate it.",
						"Put the annotation on a persistent attribute of an @Entity, a @MappedSuperclass or an "
								+ "@Embeddable. To get only a string in JSON, use @SnowflakeRef."));
			if (attributes.stream().noneMatch((twin) -> isReadFor(property, twin))) {
				String place = (attribute.member() instanceof Field) ? "getter" : "field";
				throw attribute.refusal("is not on the " + place + ", where Hibernate looks in this class.",
						"Move the annotation to the " + place + ".");
			}
			if (((AnnotatedElement) attribute.member()).isAnnotationPresent(GeneratedValue.class)) {
				throw attribute.refusal("also has @GeneratedValue.", "Remove one of the two.");
			}
			if (property.getValue() instanceof Component) {
				throw attribute.refusal("is on a whole embedded value, where Hibernate generates nothing.",
						"Move the annotation to the part that is to be generated. A typed id needs neither "
								+ "@Embeddable nor @EmbeddedId: remove the first, and use @Id.");
			}
			attribute.check(keys.contains(property));
			if (attribute.nonKey() && !(property.isInsertable() && path.stream().allMatch(Property::isInsertable))) {
				throw attribute.refusal("is left out of inserts, so the row would not get its id.",
						"Remove insertable = false. If the database makes the value, use @SnowflakeRef.");
			}
			this.found.add(new MappedAttribute(entity, append(path, property), attribute));
		}
		for (Property property : all) {
			refuseSerializedTypedId(type.getName() + "." + property.getName(), property.getValue());
			if (property.getValue() instanceof Component embedded && !embedded.isDynamic() && !embedded.isEmbedded()) {
				boolean key = keys.contains(property);
				checkClass(entity, append(path, property), embedded.getComponentClass(),
						key ? embedded.getProperties() : List.of(), key ? List.of() : embedded.getProperties());
			}
		}
	}

	/** Hibernate falls back on that for a class that it does not know. */
	private void refuseSerializedTypedId(String place, Value mapping) {
		if (mapping instanceof BasicValue value && value.getType() instanceof BasicType<?> type
				&& type.getJdbcType().isBinary() && TypedId.class.isAssignableFrom(type.getReturnedClass())) {
			throw new StartRefusedException(place + " is a typed id that Hibernate would store as bytes.",
					"Let Spring start the persistence unit, from a LocalContainerEntityManagerFactoryBean, or name "
							+ type.getReturnedClass().getName() + " in the JPA property firn.typed-ids.");
		}
	}

	private List<Property> append(List<Property> path, Property last) {
		return Stream.concat(path.stream(), Stream.of(last)).toList();
	}

	private boolean isReadFor(Property property, GeneratedAttribute attribute) {
		String otherAccess = (attribute.member() instanceof Field) ? "property" : "field";
		return property.getName().equals(attribute.name()) && !otherAccess.equals(property.getPropertyAccessorName());
	}

	private void refuseAnyIn(Component component, String place, String remedy) {
		List<GeneratedAttribute> attributes = component.isDynamic() ? List.of()
				: GeneratedAttribute.in(component.getComponentClass());
		if (!attributes.isEmpty()) {
			throw attributes.get(0).refusal("is in " + place + ", where Hibernate generates nothing.", remedy);
		}
	}

}
