package dev.firn.id.autoconfigure.openapi;

import java.util.LinkedHashSet;
import java.util.stream.Collectors;

import io.swagger.v3.oas.models.media.Schema;

/** Changes a finished schema, and keeps what else it says. */
final class Schemas {

	private Schemas() {
	}

	/** Makes a string of a long, or of the longs in an array or a map. */
	static void quote(Schema<?> schema) {
		if (schema.getItems() != null) {
			quote(schema.getItems());
		}
		else if (schema.getAdditionalProperties() instanceof Schema<?> values) {
			quote(values);
		}
		else if ("int64".equals(schema.getFormat())) {
			schema.setFormat(null);
			schema.setType("string");
			// OpenAPI 3.1 has a set of types, which may include null.
			if (schema.getTypes() != null) {
				schema.setTypes(schema.getTypes()
					.stream()
					.map((type) -> type.equals("integer") ? "string" : type)
					.collect(Collectors.toCollection(LinkedHashSet::new)));
			}
		}
	}

}
