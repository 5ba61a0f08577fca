package dev.firn.id.autoconfigure.json.jackson3;

import java.util.HashMap;
import java.util.Map;

import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.typed.IdForms;
import dev.firn.id.autoconfigure.typed.InvalidIdException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.ContextualKeyDeserializer;
import tools.jackson.databind.deser.std.StdScalarDeserializer;
import tools.jackson.databind.jsontype.TypeDeserializer;

/** Reads a typed id from its outside form. */
public final class TypedIdReader extends StdScalarDeserializer<Object> {

	final IdForms forms;

	/** For a mapper without Firn's module, which names the type later. */
	public TypedIdReader() {
		this(TypedId.class, IdForms.detached());
	}

	TypedIdReader(Class<?> type, IdForms forms) {
		super(type);
		this.forms = forms;
	}

	@Override
	public ValueDeserializer<?> createContextual(DeserializationContext context, @Nullable BeanProperty property) {
		return (handledType() == TypedId.class)
				? new TypedIdReader(context.getContextualType().getRawClass(), this.forms) : this;
	}

	@Override
	public Object deserialize(JsonParser in, DeserializationContext context) {
		try {
			return switch (in.currentToken()) {
				case VALUE_STRING -> this.forms.parse(handledType(), in.getString());
				case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> this.forms.parseNumber(handledType(), in.getString());
				case START_OBJECT, PROPERTY_NAME -> this.forms.parseObject(handledType(), fields(in));
				default -> throw this.forms.notText(handledType());
			};
		}
		catch (InvalidIdException ex) {
			throw DatabindException.from(context, ex.getMessage(), ex);
		}
	}

	/** Stored JSON may have the class's name beside a text, or inside an object. */
	@Override
	public Object deserializeWithType(JsonParser in, DeserializationContext context, TypeDeserializer types) {
		return types.deserializeTypedFromAny(in, context);
	}

	private static Map<String, String> fields(JsonParser in) {
		Map<String, String> fields = new HashMap<>();
		String name = in.hasToken(JsonToken.START_OBJECT) ? in.nextName() : in.currentName();
		for (; name != null; name = in.nextName()) {
			in.nextToken();
			fields.put(name, in.getString());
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
		public Object deserializeKey(String key, DeserializationContext context) {
			try {
				return this.forms.parse(this.type, key);
			}
			catch (InvalidIdException ex) {
				throw DatabindException.from(context, ex.getMessage(), ex);
			}
		}

	}

}
