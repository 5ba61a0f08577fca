package dev.firn.id.autoconfigure.internal.jackson2;

import java.io.IOException;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.deser.std.StdScalarDeserializer;
import dev.firn.id.autoconfigure.internal.form.IdForms;
import dev.firn.id.autoconfigure.internal.form.InvalidIdException;

/** Reads a typed id from its outside form. */
final class TypedIdReader extends StdScalarDeserializer<Object> {

	private static final long serialVersionUID = 1L;

	private final transient IdForms forms;

	TypedIdReader(Class<?> type, IdForms forms) {
		super(type);
		this.forms = forms;
	}

	boolean isDetached() {
		return this.forms.isDetached();
	}

	@Override
	public Object deserialize(JsonParser in, DeserializationContext context) throws IOException {
		try {
			if (in.hasToken(JsonToken.VALUE_STRING)) {
				return this.forms.parse(handledType(), in.getText());
			}
			if (in.currentToken().isNumeric()) {
				return this.forms.parseNumber(handledType(), in.getText());
			}
			throw this.forms.notText(handledType());
		}
		catch (InvalidIdException ex) {
			throw JsonMappingException.from(context, ex.getMessage(), ex);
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
		public Object deserializeKey(String key, DeserializationContext context) throws IOException {
			try {
				return TypedIdReader.this.forms.parse(handledType(), key);
			}
			catch (InvalidIdException ex) {
				throw JsonMappingException.from(context, ex.getMessage(), ex);
			}
		}

	}

}
