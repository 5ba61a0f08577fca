package dev.firn.id.autoconfigure.internal.jackson3;

import dev.firn.id.autoconfigure.internal.form.IdForms;
import dev.firn.id.autoconfigure.internal.form.InvalidIdException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.deser.std.StdScalarDeserializer;

/** Reads a typed id from its outside form. */
final class TypedIdReader extends StdScalarDeserializer<Object> {

	private final IdForms forms;

	TypedIdReader(Class<?> type, IdForms forms) {
		super(type);
		this.forms = forms;
	}

	boolean isDetached() {
		return this.forms.isDetached();
	}

	@Override
	public Object deserialize(JsonParser in, DeserializationContext context) {
		try {
			if (in.hasToken(JsonToken.VALUE_STRING)) {
				return this.forms.parse(handledType(), in.getString());
			}
			if (in.currentToken().isNumeric()) {
				return this.forms.parseNumber(handledType(), in.getString());
			}
			throw this.forms.notText(handledType());
		}
		catch (InvalidIdException ex) {
			throw DatabindException.from(context, ex.getMessage(), ex);
		}
	}

	KeyDeserializer forKeys() {
		return new Keys();
	}

	final class Keys extends KeyDeserializer {

		boolean isDetached() {
			return TypedIdReader.this.isDetached();
		}

		@Override
		public Object deserializeKey(String key, DeserializationContext context) {
			try {
				return TypedIdReader.this.forms.parse(handledType(), key);
			}
			catch (InvalidIdException ex) {
				throw DatabindException.from(context, ex.getMessage(), ex);
			}
		}

	}

}
