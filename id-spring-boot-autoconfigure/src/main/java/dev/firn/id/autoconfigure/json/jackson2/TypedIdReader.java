package dev.firn.id.autoconfigure.json.jackson2;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.deser.ContextualDeserializer;
import com.fasterxml.jackson.databind.deser.ContextualKeyDeserializer;
import com.fasterxml.jackson.databind.deser.std.StdScalarDeserializer;
import com.fasterxml.jackson.databind.jsontype.TypeDeserializer;
import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.typed.IdForms;
import dev.firn.id.autoconfigure.typed.InvalidIdException;
import org.jspecify.annotations.Nullable;

/** Reads a typed id from its outside form. */
public final class TypedIdReader extends StdScalarDeserializer<Object> implements ContextualDeserializer {

	private static final long serialVersionUID = 1L;

	final transient IdForms forms;

	/** For a mapper without Firn's module, which names the type later. */
	public TypedIdReader() {
		this(TypedId.class, IdForms.detached());
	}

	TypedIdReader(Class<?> type, IdForms forms) {
		super(type);
		this.forms = forms;
	}

	@Override
	public JsonDeserializer<?> createContextual(DeserializationContext context, @Nullable BeanProperty property) {
		return (handledType() == TypedId.class)
				? new TypedIdReader(context.getContextualType().getRawClass(), this.forms) : this;
	}

	@Override
	public Object deserialize(JsonParser in, DeserializationContext context) throws IOException {
		try {
			return switch (in.currentToken()) {
				case VALUE_STRING -> this.forms.parse(handledType(), in.getText());
				case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> this.forms.parseNumber(handledType(), in.getText());
				case START_OBJECT, FIELD_NAME -> this.forms.parseObject(handledType(), fields(in));
				default -> throw this.forms.notText(handledType());
			};
		}
		catch (InvalidIdException ex) {
			throw JsonMappingException.from(context, ex.getMessage(), ex);
		}
	}

	/** Stored JSON may have the class's name beside a text, or inside an object. */
	@Override
	public Object deserializeWithType(JsonParser in, DeserializationContext context, TypeDeserializer types)
			throws IOException {
		return types.deserializeTypedFromAny(in, context);
	}

	private static Map<String, String> fields(JsonParser in) throws IOException {
		Map<String, String> fields = new HashMap<>();
		String name = in.hasToken(JsonToken.START_OBJECT) ? in.nextFieldName() : in.currentName();
		for (; name != null; name = in.nextFieldName()) {
			in.nextToken();
			fields.put(name, in.getText());
			in.skipChildren();
		}
		return fields;
	}

	/** Reads the key of a map. */
	public static final class Keys extends KeyDeserializer implements ContextualKeyDeserializer {

		final IdForms forms;

		private final Class<?> type;

		public Keys() {
			this(TypedId.class, IdForms.detached());
		}

		Keys(Class<?> type, IdForms forms) {
			this.type = type;
			this.forms = forms;
		}

		@Override
		public KeyDeserializer createContextual(DeserializationContext context, @Nullable BeanProperty property) {
			if (this.type != TypedId.class) {
				return this;
			}
			JavaType mapOrEntry = context.getContextualType();
			JavaType key = mapOrEntry.isMapLikeType() ? mapOrEntry.getKeyType() : mapOrEntry.containedType(0);
			return new Keys(key.getRawClass(), this.forms);
		}

		@Override
		public Object deserializeKey(String key, DeserializationContext context) throws IOException {
			try {
				return this.forms.parse(this.type, key);
			}
			catch (InvalidIdException ex) {
				throw JsonMappingException.from(context, ex.getMessage(), ex);
			}
		}

	}

}
