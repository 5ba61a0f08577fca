package dev.firn.id.autoconfigure.persistence.hibernate;

import java.util.List;

import dev.firn.id.autoconfigure.persistence.GeneratedAttribute;
import org.hibernate.mapping.Component;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.Property;

/**
 * An annotated attribute, as Hibernate has mapped it in one entity.
 *
 * @param entity the entity that holds it
 * @param path the embedded values on the way to it, and then the attribute itself
 * @param attribute the annotated field or getter
 */
record MappedAttribute(PersistentClass entity, List<Property> path, GeneratedAttribute attribute) {

	Property property() {
		return this.path.get(this.path.size() - 1);
	}

	boolean isInARecord() {
		return this.path.stream()
			.anyMatch(
					(step) -> step.getValue() instanceof Component embedded && embedded.getComponentClass().isRecord());
	}

	boolean isKey() {
		return !this.attribute.scheme().nonKey();
	}

}
