package dev.firn.id.autoconfigure.persistence.data.mongodb;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

import dev.firn.id.autoconfigure.persistence.GeneratedAttribute;
import dev.firn.id.autoconfigure.persistence.column.CounterColumn;
import dev.firn.id.autoconfigure.persistence.data.mongodb.DocumentField.Aggregator;
import dev.firn.id.autoconfigure.persistence.data.mongodb.DocumentField.Step;

import org.springframework.data.mapping.context.MappingContext;
import org.springframework.data.mongodb.core.convert.MongoConverter;
import org.springframework.data.mongodb.core.mapping.MongoPersistentEntity;
import org.springframework.data.mongodb.core.mapping.MongoPersistentProperty;

/** Finds the counters' fields in one template's documents, and in those within them. */
final class DocumentFields {

	private final MappingContext<? extends MongoPersistentEntity<?>, MongoPersistentProperty> context;

	private final Aggregator database;

	private final Set<Class<?>> enclosing = new HashSet<>();

	private final List<CounterColumn> found = new ArrayList<>();

	private DocumentFields(MongoConverter converter, Aggregator database) {
		this.context = converter.getMappingContext();
		this.database = database;
	}

	static List<CounterColumn> in(MongoConverter converter, Aggregator database) {
		DocumentFields fields = new DocumentFields(converter, database);
		Collection<? extends MongoPersistentEntity<?>> entities = fields.context.getPersistentEntities();
		if (entities.stream().anyMatch((entity) -> !CounterColumn.countedIn(entity.getType()).isEmpty())) {
			entities.forEach((root) -> fields.add(root, root, List.of()));
		}
		return fields.found;
	}

	private void add(MongoPersistentEntity<?> root, MongoPersistentEntity<?> part, List<Step> path) {
		List<GeneratedAttribute> attributes = CounterColumn.countedIn(part.getType());
		if (!this.enclosing.add(part.getType())) {
			// A class that nests in itself has a field at every depth.
			attributes.forEach((attribute) -> this.found.add(new CounterColumn(attribute, null)));
			return;
		}
		for (MongoPersistentProperty property : part) {
			List<Step> longer = Stream
				.concat(path.stream(), Stream.of(new Step(property.getFieldName(), property.isMap())))
				.toList();
			attributes.stream()
				.filter((attribute) -> attribute.name().equals(property.getName()))
				.forEach((attribute) -> this.found
					.add(new CounterColumn(attribute, new DocumentField(this.database, root.getCollection(), longer))));
			MongoPersistentEntity<?> nested = (property.isEntity() && !property.isAssociation())
					? this.context.getPersistentEntity(property) : null;
			if (nested != null) {
				add(root, nested, property.isUnwrapped() ? path : longer);
			}
		}
		this.enclosing.remove(part.getType());
	}

}
