package dev.firn.id.autoconfigure.persistence.data.r2dbc;

import java.util.Set;

import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.typed.IdTypes;
import io.r2dbc.spi.Row;
import org.jspecify.annotations.Nullable;

import org.springframework.core.convert.TypeDescriptor;
import org.springframework.core.convert.converter.GenericConverter;
import org.springframework.data.convert.ReadingConverter;

/** Lets a query return typed ids, which Spring Data would otherwise map as entities. */
@ReadingConverter
final class RowToTypedId implements GenericConverter {

	private final IdTypes types = new IdTypes();

	@Override
	public Set<ConvertiblePair> getConvertibleTypes() {
		return Set.of(new ConvertiblePair(Row.class, TypedId.class));
	}

	@Override
	public @Nullable Object convert(@Nullable Object source, TypeDescriptor from, TypeDescriptor to) {
		Object first = (source instanceof Row row) ? row.get(0) : null;
		return (first != null) ? this.types.of(to.getType()).create(((Number) first).longValue()) : null;
	}

}
