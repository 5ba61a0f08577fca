package dev.firn.id.autoconfigure.json.jackson2;

import java.io.IOException;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsonFormatVisitors.JsonFormatVisitorWrapper;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import dev.firn.id.autoconfigure.json.IdAnnotations;
import org.jspecify.annotations.Nullable;

/**
 * Has another serializer write its longs as strings. It takes itself out of the way where
 * the property is no id.
 */
final class QuotingWriter extends JsonSerializer<Object> implements ContextualSerializer {

	private final JsonSerializer<Object> writer;

	private final IdAnnotations inside;

	/** Takes what the class that is written says about its own value. */
	@SuppressWarnings("unchecked")
	QuotingWriter(JsonSerializer<?> writer, IdAnnotations inside) {
		this.writer = (JsonSerializer<Object>) writer;
		this.inside = inside;
	}

	@Override
	public JsonSerializer<?> createContextual(SerializerProvider context, @Nullable BeanProperty property)
			throws JsonMappingException {
		JsonSerializer<?> plain = context.handleSecondaryContextualization(this.writer, property);
		IdAnnotations marking = ((property != null) ? IdAnnotations.ofMerged(property::getAnnotation)
				: IdAnnotations.NONE)
			.or(this.inside);
		return (marking == IdAnnotations.STRING) ? new QuotingWriter(plain, this.inside) : plain;
	}

	@Override
	public void serialize(Object value, JsonGenerator out, SerializerProvider context) throws IOException {
		this.writer.serialize(value, new QuotingGenerator(out, Void.class), context);
	}

	@Override
	public void serializeWithType(Object value, JsonGenerator out, SerializerProvider context, TypeSerializer types)
			throws IOException {
		this.writer.serializeWithType(value, new QuotingGenerator(out, Void.class), context, types);
	}

	@Override
	public boolean isEmpty(SerializerProvider context, Object value) {
		return this.writer.isEmpty(context, value);
	}

	@Override
	public Class<Object> handledType() {
		return this.writer.handledType();
	}

	@Override
	public void acceptJsonFormatVisitor(JsonFormatVisitorWrapper visitor, JavaType type) throws JsonMappingException {
		this.writer.acceptJsonFormatVisitor(visitor, type);
	}

}
