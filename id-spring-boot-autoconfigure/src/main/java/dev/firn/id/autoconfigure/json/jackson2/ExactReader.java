package dev.firn.id.autoconfigure.json.jackson2;

import java.io.IOException;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.jsontype.TypeDeserializer;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import dev.firn.id.autoconfigure.json.IdAnnotations;
import dev.firn.id.autoconfigure.typed.Fractions;
import dev.firn.id.autoconfigure.typed.IdForms;
import dev.firn.id.autoconfigure.typed.InvalidIdException;
import org.jspecify.annotations.Nullable;

/**
 * Hands another deserializer whole numbers only, so that it has nothing to round. It
 * takes itself out of the way where the property is no id.
 */
final class ExactReader extends DelegatingDeserializer {

	private static final long serialVersionUID = 1L;

	private final boolean id;

	private final boolean unquote;

	/**
	 * @param id whether the value is known to be an id
	 * @param unquote whether the other deserializer cannot read a string
	 */
	ExactReader(JsonDeserializer<?> reader, boolean id, boolean unquote) {
		super(reader);
		this.id = id;
		this.unquote = unquote;
	}

	@Override
	protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> reader) {
		return new ExactReader(reader, this.id, this.unquote);
	}

	@Override
	public JsonDeserializer<?> createContextual(DeserializationContext context, @Nullable BeanProperty property)
			throws JsonMappingException {
		JsonDeserializer<?> plain = context.handleSecondaryContextualization(this._delegatee, property,
				context.getContextualType());
		if (this.id || (property != null && isId(property))) {
			return new ExactReader(plain, true, this.unquote);
		}
		// A body of bare numbers has no property, and may be an annotated parameter's.
		return (property == null && !this.unquote) ? newDelegatingInstance(plain) : plain;
	}

	private static boolean isId(BeanProperty property) {
		return IdAnnotations.isId(property::getAnnotation) || (property.getMember() != null && IdAnnotations
			.inKotlin(property.getMember().getDeclaringClass(), property.getName()) != IdAnnotations.NONE);
	}

	@Override
	public Object deserialize(JsonParser in, DeserializationContext context) throws IOException {
		return super.deserialize(exact(in, context), context);
	}

	@Override
	public Object deserialize(JsonParser in, DeserializationContext context, Object into) throws IOException {
		return super.deserialize(exact(in, context), context, into);
	}

	@Override
	public Object deserializeWithType(JsonParser in, DeserializationContext context, TypeDeserializer types)
			throws IOException {
		return super.deserializeWithType(exact(in, context), context, types);
	}

	private JsonParser exact(JsonParser in, DeserializationContext context) throws IOException {
		if (!in.hasToken(JsonToken.VALUE_NUMBER_FLOAT) && !in.hasToken(JsonToken.START_ARRAY) && !isQuoted(in)) {
			return in;
		}
		TokenBuffer copy = context.bufferForInputBuffering(in);
		int depth = 0;
		try {
			do {
				copyToken(in, copy);
				depth += in.currentToken().isStructStart() ? 1 : in.currentToken().isStructEnd() ? -1 : 0;
			}
			while (depth > 0 && in.nextToken() != null);
		}
		catch (InvalidIdException ex) {
			throw JsonMappingException.from(context, ex.getMessage(), ex);
		}
		return copy.asParserOnFirstToken();
	}

	private void copyToken(JsonParser in, TokenBuffer copy) throws IOException {
		boolean fraction = in.hasToken(JsonToken.VALUE_NUMBER_FLOAT);
		if (fraction && (this.id || isObjectId(in))) {
			copy.writeNumber(Fractions.id(in.getText()));
		}
		else if (fraction && Fractions.isLarge(in.getText())) {
			copy.writeNumber(Fractions.whole(in.getText()));
		}
		else if (isQuoted(in)) {
			copy.writeNumber(IdForms.digits(in.getText()));
		}
		else {
			copy.copyCurrentEvent(in);
		}
	}

	/** Jackson hides the id's property when the referrer has the JsonIdentityInfo. */
	private static boolean isObjectId(JsonParser in) throws IOException {
		return in.currentValue() != null && in.currentName() != null
				&& IdAnnotations.of(in.currentValue().getClass(), in.currentName()) != IdAnnotations.NONE;
	}

	private boolean isQuoted(JsonParser in) {
		return this.unquote && in.hasToken(JsonToken.VALUE_STRING);
	}

}
