package dev.firn.id.autoconfigure.json.web;

import java.util.Set;
import java.util.function.Supplier;

import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.typed.IdForms;
import org.jspecify.annotations.Nullable;

import org.springframework.core.convert.TypeDescriptor;
import org.springframework.core.convert.converter.GenericConverter;
import org.springframework.util.function.SingletonSupplier;

/** Converts typed ids to and from the text of a path, a parameter or a header. */
public final class TypedIdConverter implements GenericConverter {

	private final SingletonSupplier<IdForms> forms;

	/**
	 * Takes a supplier, since a conversion service may be needed before any other bean.
	 */
	public TypedIdConverter(Supplier<IdForms> forms) {
		this.forms = SingletonSupplier.of(forms);
	}

	@Override
	public Set<ConvertiblePair> getConvertibleTypes() {
		return Set.of(new ConvertiblePair(String.class, TypedId.class),
				new ConvertiblePair(TypedId.class, String.class));
	}

	@Override
	public @Nullable Object convert(@Nullable Object source, TypeDescriptor sourceType, TypeDescriptor targetType) {
		if (source instanceof TypedId id) {
			return this.forms.obtain().print(id);
		}
		// An empty parameter is an absent one, as it is for a Long.
		return (source instanceof String text && !text.isBlank())
				? this.forms.obtain().parse(targetType.getType(), text.strip()) : null;
	}

}
