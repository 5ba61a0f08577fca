package dev.firn.id.autoconfigure.json.gson;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

import com.google.gson.Gson;
import com.google.gson.JsonSyntaxException;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.typed.IdForms;
import dev.firn.id.autoconfigure.typed.InvalidIdException;
import org.jspecify.annotations.Nullable;

import org.springframework.core.ResolvableType;

/** Typed ids in Gson, as values and as the keys of a map. */
public final class GsonTypedIds implements TypeAdapterFactory {

	private final IdForms forms;

	public GsonTypedIds(IdForms forms) {
		this.forms = forms;
	}

	@Override
	@SuppressWarnings("unchecked")
	public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
		if (IdForms.isTyped(type.getRawType())) {
			return (TypeAdapter<T>) new Value(type.getRawType()).nullSafe();
		}
		if (!Map.class.isAssignableFrom(type.getRawType())) {
			return null;
		}
		Class<?> key = ResolvableType.forType(type.getType()).asMap().getGeneric(0).toClass();
		return (key == Object.class || IdForms.isTyped(key))
				? new Keyed<>(gson.getDelegateAdapter(this, type), gson.getAdapter(new TypeToken<>() {
				})) : null;
	}

	private final class Value extends TypeAdapter<TypedId> {

		private final Class<?> type;

		Value(Class<?> type) {
			this.type = type;
		}

		@Override
		public void write(JsonWriter out, TypedId id) throws IOException {
			out.value(GsonTypedIds.this.forms.print(id));
		}

		@Override
		public TypedId read(JsonReader in) throws IOException {
			IdForms forms = GsonTypedIds.this.forms;
			try {
				return switch (in.peek()) {
					case STRING -> forms.parse(this.type, in.nextString());
					case NUMBER -> forms.parseNumber(this.type, in.nextString());
					default -> throw forms.notText(this.type);
				};
			}
			catch (InvalidIdException ex) {
				throw new JsonSyntaxException(ex.getMessage(), ex);
			}
		}

	}

	/** Gson writes a key with {@code toString}, which only a hidden id must define. */
	private final class Keyed<T> extends TypeAdapter<T> {

		private final TypeAdapter<T> declared;

		private final TypeAdapter<Map<String, Object>> byText;

		Keyed(TypeAdapter<T> declared, TypeAdapter<Map<String, Object>> byText) {
			this.declared = declared;
			this.byText = byText;
		}

		@Override
		public void write(JsonWriter out, @Nullable T value) throws IOException {
			if (!(value instanceof Map<?, ?> map) || map.keySet().stream().noneMatch(TypedId.class::isInstance)) {
				this.declared.write(out, value);
				return;
			}
			Map<String, Object> copy = new LinkedHashMap<>();
			map.forEach((key, entry) -> copy
				.put((key instanceof TypedId id) ? GsonTypedIds.this.forms.print(id) : String.valueOf(key), entry));
			this.byText.write(out, copy);
		}

		@Override
		public T read(JsonReader in) throws IOException {
			return this.declared.read(in);
		}

	}

}
