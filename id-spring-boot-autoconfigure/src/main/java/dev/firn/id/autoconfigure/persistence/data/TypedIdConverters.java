package dev.firn.id.autoconfigure.persistence.data;

import java.util.List;
import java.util.Set;

import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.typed.IdTypes;
import org.jspecify.annotations.Nullable;

import org.springframework.core.convert.TypeDescriptor;
import org.springframework.core.convert.converter.Converter;
import org.springframework.core.convert.converter.ConverterRegistry;
import org.springframework.core.convert.converter.GenericConverter;
import org.springframework.data.convert.ReadingConverter;
import org.springframework.data.convert.WritingConverter;
import org.springframework.util.NumberUtils;

/** Converts between every typed id and the {@code Long} that a store holds. */
final class TypedIdConverters {

	private TypedIdConverters() {
	}

	static List<Object> both() {
		return List.of(new Writer(), new Reader());
	}

	static void registerIn(ConverterRegistry registry) {
		registry.addConverter(new Writer());
		registry.addConverter(new Reader());
	}

	@WritingConverter
	private static final class Writer implements Converter<TypedId, Long> {

		@Override
		public Long convert(TypedId id) {
			return id.value();
		}

	}

	/** Takes any number, since a driver may give a narrower type or a decimal. */
	@ReadingConverter
	private static final class Reader implements GenericConverter {

		private final IdTypes types = new IdTypes();

		@Override
		public Set<ConvertiblePair> getConvertibleTypes() {
			return Set.of(new ConvertiblePair(Number.class, TypedId.class));
		}

		@Override
		public @Nullable Object convert(@Nullable Object source, TypeDescriptor from, TypeDescriptor to) {
			return (source instanceof Number number)
					? this.types.of(to.getType()).create(NumberUtils.convertNumberToTargetClass(number, Long.class))
					: null;
		}

	}

}
