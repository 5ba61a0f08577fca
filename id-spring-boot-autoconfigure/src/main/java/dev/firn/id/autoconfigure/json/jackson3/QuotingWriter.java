package dev.firn.id.autoconfigure.json.jackson3;

import dev.firn.id.autoconfigure.json.IdAnnotations;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.jsonFormatVisitors.JsonFormatVisitorWrapper;
import tools.jackson.databind.jsontype.TypeSerializer;

/**
 * Has another serializer write its longs as strings. It takes itself out of the way where
 * the property is no id.
 */
final class QuotingWriter extends ValueSerializer<Object> {

	private final ValueSerializer<Object> writer;

	private final IdAnnotations inside;

	/** Takes what the class that is written says about its own value. */
	@SuppressWarnings("unchecked")
	QuotingWriter(ValueSerializer<?> writer, IdAnnotations inside) {
		this.writer = (ValueSerializer<Object>) writer;
		this.inside = inside;
	}

	@Override
	public ValueSerializer<?> createContextual(SerializationContext context, @Nullable BeanProperty property) {
		ValueSerializer<?> plain = context.handleSecondaryContextualization(this.writer, property);
		IdAnnotations marking = ((property != null) ? IdAnnotations.ofMerged(property::getAnnotation)
				: IdAnnotations.NONE)
			.or(this.inside);
		return (marking == IdAnnotations.STRING) ? new QuotingWriter(plain, this.inside) : plain;
	}

	@Override
	public void serialize(Object value, JsonGenerator out, SerializationContext context) {
		this.writer.serialize(value, new QuotingGenerator(out, Void.class), context);
	}

	@Override
	public void serializeWithType(Object value, JsonGenerator out, SerializationContext context, TypeSerializer types) {
		this.writer.serializeWithType(value, new QuotingGenerator(out, Void.class), context, types);
	}

	@Override
	public boolean isEmpty(SerializationContext context, Object value) {
		return this.writer.isEmpty(context, value);
	}

	@Override
	public Class<?> handledType() {
		return this.writer.handledType();
	}

	@Override
	public void acceptJsonFormatVisitor(JsonFormatVisitorWrapper visitor, JavaType type) {
		this.writer.acceptJsonFormatVisitor(visitor, type);
	}

}
