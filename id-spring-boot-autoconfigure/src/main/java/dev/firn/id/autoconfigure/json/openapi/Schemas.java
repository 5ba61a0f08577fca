package dev.firn.id.autoconfigure.json.openapi;

import java.util.LinkedHashSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;

import io.swagger.v3.oas.models.media.Schema;

import org.springframework.beans.BeanUtils;
import org.springframework.util.ReflectionUtils;

/** Makes changed copies of finished schemas, which Swagger caches and shares. */
final class Schemas {

	private Schemas() {
	}

	/** Returns a string for a long, and strings for the longs in an array or a map. */
	static Schema<?> quoted(Schema<?> schema) {
		return withLeaf(schema, (leaf) -> {
			if ("int64".equals(leaf.getFormat())) {
				leaf.setFormat(null);
				leaf.setType("string");
				// OpenAPI 3.1 has a set of types, which may include null.
				if (leaf.getTypes() != null) {
					leaf.setTypes(leaf.getTypes()
						.stream()
						.map((type) -> type.equals("integer") ? "string" : type)
						.collect(Collectors.toCollection(LinkedHashSet::new)));
				}
			}
		});
	}

	/** Changes the schema of a single value, or that of a container's values. */
	static Schema<?> withLeaf(Schema<?> schema, Consumer<Schema<?>> change) {
		Schema<?> copy = BeanUtils.instantiateClass(schema.getClass());
		ReflectionUtils.shallowCopyFieldState(schema, copy);
		if (schema.getItems() != null) {
			copy.setItems(withLeaf(schema.getItems(), change));
		}
		else if (schema.getAdditionalProperties() instanceof Schema<?> values) {
			copy.setAdditionalProperties(withLeaf(values, change));
		}
		else {
			change.accept(copy);
		}
		return copy;
	}

}
