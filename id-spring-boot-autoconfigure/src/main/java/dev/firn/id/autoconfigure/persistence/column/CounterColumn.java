package dev.firn.id.autoconfigure.persistence.column;

import java.util.List;

import dev.firn.id.autoconfigure.persistence.GeneratedAttribute;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@code @BlockId} attribute is stored.
 *
 * @param column null if its store does not tell
 */
public record CounterColumn(GeneratedAttribute attribute, @Nullable StoredColumn column) {

	/** Returns the attributes of a class that take their numbers from a counter. */
	public static List<GeneratedAttribute> countedIn(Class<?> type) {
		return GeneratedAttribute.in(type).stream().filter(GeneratedAttribute::isCounted).toList();
	}

}
