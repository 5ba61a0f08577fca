package dev.firn.id.autoconfigure.internal.jackson3;

import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.ObjectIdGenerators;
import dev.firn.id.autoconfigure.internal.form.Marking;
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

	private final Marking inside;

	private final boolean lone;

	/**
	 * @param inside what the class that is written says about its own value
	 * @param lone whether that class is a long itself
	 */
	@SuppressWarnings("unchecked")
	QuotingWriter(ValueSerializer<?> writer, Marking inside, boolean lone) {
		this.writer = (ValueSerializer<Object>) writer;
		this.inside = inside;
		this.lone = lone;
	}

	@Override
	public ValueSerializer<?> createContextual(SerializationContext context, @Nullable BeanProperty property) {
		ValueSerializer<?> plain = context.handleSecondaryContextualization(this.writer, property);
		Marking marking = ((property != null) ? markingOf(property, context) : Marking.NONE).or(this.inside);
		return (marking == Marking.STRING) ? new QuotingWriter(plain, this.inside, this.lone) : plain;
	}

	private Marking markingOf(BeanProperty property, SerializationContext context) {
		JsonIdentityInfo identity = property.getAnnotation(JsonIdentityInfo.class);
		if (identity != null && identity.generator() == ObjectIdGenerators.PropertyGenerator.class) {
			JavaType referred = Writing.innermost(property.getType());
			return Writing.isStringId(context.introspectBeanDescription(referred), identity.property()) ? Marking.STRING
					: Marking.NONE;
		}
		// A lone long follows the annotation's format without help.
		return this.lone ? Marking.NONE : Marking.ofMerged(property::getAnnotation);
	}

	@Override
	public void serialize(Object value, JsonGenerator out, SerializationContext context) {
		this.writer.serialize(value, new QuotingGenerator(out), context);
	}

	@Override
	public void serializeWithType(Object value, JsonGenerator out, SerializationContext context, TypeSerializer types) {
		this.writer.serializeWithType(value, new QuotingGenerator(out), context, types);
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
