package dev.firn.id.autoconfigure.internal.jackson2;

import java.io.IOException;

import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.ObjectIdGenerators;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsonFormatVisitors.JsonFormatVisitorWrapper;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import dev.firn.id.autoconfigure.internal.form.Marking;
import org.jspecify.annotations.Nullable;

/**
 * Has another serializer write its longs as strings. It takes itself out of the way where
 * the property is no id.
 */
final class QuotingWriter extends JsonSerializer<Object> implements ContextualSerializer {

	private final JsonSerializer<Object> writer;

	private final Marking inside;

	private final boolean lone;

	/**
	 * @param inside what the class that is written says about its own value
	 * @param lone whether that class is a long itself
	 */
	@SuppressWarnings("unchecked")
	QuotingWriter(JsonSerializer<?> writer, Marking inside, boolean lone) {
		this.writer = (JsonSerializer<Object>) writer;
		this.inside = inside;
		this.lone = lone;
	}

	@Override
	public JsonSerializer<?> createContextual(SerializerProvider context, @Nullable BeanProperty property)
			throws JsonMappingException {
		JsonSerializer<?> plain = context.handleSecondaryContextualization(this.writer, property);
		Marking marking = ((property != null) ? markingOf(property, context) : Marking.NONE).or(this.inside);
		return (marking == Marking.STRING) ? new QuotingWriter(plain, this.inside, this.lone) : plain;
	}

	private Marking markingOf(BeanProperty property, SerializerProvider context) {
		JsonIdentityInfo identity = property.getAnnotation(JsonIdentityInfo.class);
		if (identity != null && identity.generator() == ObjectIdGenerators.PropertyGenerator.class) {
			JavaType referred = Writing.innermost(property.getType());
			return Writing.isStringId(context.getConfig().introspect(referred), identity.property()) ? Marking.STRING
					: Marking.NONE;
		}
		// A lone long follows the annotation's format without help.
		return this.lone ? Marking.NONE : Marking.ofMerged(property::getAnnotation);
	}

	@Override
	public void serialize(Object value, JsonGenerator out, SerializerProvider context) throws IOException {
		this.writer.serialize(value, new QuotingGenerator(out), context);
	}

	@Override
	public void serializeWithType(Object value, JsonGenerator out, SerializerProvider context, TypeSerializer types)
			throws IOException {
		this.writer.serializeWithType(value, new QuotingGenerator(out), context, types);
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
