package dev.firn.id.autoconfigure.json.jackson2;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.ObjectIdGenerators;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerBuilder;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.impl.ObjectIdWriter;
import com.fasterxml.jackson.databind.ser.std.JsonValueSerializer;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.databind.type.ArrayType;
import dev.firn.id.autoconfigure.json.IdAnnotations;
import dev.firn.id.autoconfigure.json.LongTypes;
import dev.firn.id.autoconfigure.json.Projections;
import dev.firn.id.autoconfigure.typed.IdForms;

/** Chooses the serializers that Firn replaces or wraps. */
final class SerializerChoice extends BeanSerializerModifier {

	private static final long serialVersionUID = 1L;

	private final transient IdForms forms;

	private final transient Projections projections;

	SerializerChoice(IdForms forms, Projections projections) {
		this.forms = forms;
		this.projections = projections;
	}

	@Override
	public JsonSerializer<?> modifySerializer(SerializationConfig config, BeanDescription bean,
			JsonSerializer<?> found) {
		Class<?> type = bean.getBeanClass();
		if (IdForms.isTyped(type)) {
			return yields(found) ? new TypedIdWriter(this.forms, false) : found;
		}
		if (type == ObjectId.class) {
			return ToStringSerializer.instance;
		}
		AnnotatedMember value = (found instanceof JsonValueSerializer) ? bean.findJsonValueAccessor() : null;
		if (value != null && LongTypes.isReadDirectly(innermost(value.getType()).getRawClass())) {
			return new QuotingWriter(found, LongTypes.markingInside(type, value.getMember()));
		}
		return LongTypes.ignoresFormat(type) ? new QuotingWriter(found, LongTypes.markingInside(type, null)) : found;
	}

	@Override
	public JsonSerializer<?> modifyArraySerializer(SerializationConfig config, ArrayType type, BeanDescription bean,
			JsonSerializer<?> found) {
		return type.hasRawClass(long[].class) ? new QuotingWriter(found, IdAnnotations.NONE) : found;
	}

	@Override
	public JsonSerializer<?> modifyKeySerializer(SerializationConfig config, JavaType type, BeanDescription bean,
			JsonSerializer<?> found) {
		return (IdForms.isTyped(type.getRawClass()) && yields(found)) ? new TypedIdWriter.Keys(this.forms) : found;
	}

	@Override
	public List<BeanPropertyWriter> changeProperties(SerializationConfig config, BeanDescription bean,
			List<BeanPropertyWriter> properties) {
		return new ArrayList<>(
				properties.stream().map((property) -> quotedIfId(property, bean.getBeanClass())).toList());
	}

	private BeanPropertyWriter quotedIfId(BeanPropertyWriter property, Class<?> owner) {
		if (property.getClass() != BeanPropertyWriter.class) {
			return property;
		}
		Class<?> held = innermost(property.getType()).getRawClass();
		JsonIdentityInfo identity = property.getAnnotation(JsonIdentityInfo.class);
		if (identity != null && identity.generator() == ObjectIdGenerators.PropertyGenerator.class
				&& IdAnnotations.of(held, identity.property()) == IdAnnotations.STRING) {
			return new QuotedProperty(property, property.getFullName(), (bean) -> true, held);
		}
		IdAnnotations own = IdAnnotations.ofMerged(property::getAnnotation);
		boolean missed = LongTypes.isValueClass(held) || (own == IdAnnotations.NONE && LongTypes.isReadDirectly(held))
				|| isUnboxed(property);
		if (missed && own.or(IdAnnotations.inKotlin(owner, property.getName())) == IdAnnotations.STRING) {
			return new QuotedProperty(property, property.getFullName(), (bean) -> true, Void.class);
		}
		if (this.projections.mayBeOne(owner) && LongTypes.isReadDirectly(held) && own == IdAnnotations.NONE
				&& property.getMember().getMember() instanceof Method getter) {
			return new QuotedProperty(property, property.getFullName(),
					(bean) -> this.projections.isStringId(bean, getter), Void.class);
		}
		return property;
	}

	/** Kotlin adds a suffix to the name of a getter that returns a value class. */
	private static boolean isUnboxed(BeanPropertyWriter property) {
		return LongTypes.isLong(property.getMember().getRawType()) && property.getMember().getName().contains("-");
	}

	/** A reference under {@code @JsonIdentityInfo} is written by the id's type alone. */
	@Override
	public BeanSerializerBuilder updateBuilder(SerializationConfig config, BeanDescription bean,
			BeanSerializerBuilder builder) {
		ObjectIdWriter writer = builder.getObjectIdWriter();
		if (writer != null && writer.propertyName == null && LongTypes.isLong(writer.idType.getRawClass())
				&& isStringId(bean, bean.getObjectIdInfo().getPropertyName().getSimpleName())) {
			builder.setObjectIdWriter(ObjectIdWriter.construct(config.constructType(ObjectId.class), null,
					writer.generator, writer.alwaysAsId));
		}
		return builder;
	}

	private static boolean isStringId(BeanDescription bean, String name) {
		return bean.findProperties()
			.stream()
			.anyMatch((property) -> property.getName().equals(name) && property.getAccessor() != null
					&& IdAnnotations.ofMerged(property.getAccessor()::getAnnotation) == IdAnnotations.STRING);
	}

	static JavaType innermost(JavaType type) {
		JavaType content = type.getContentType();
		return (content != null && !content.equals(type)) ? innermost(content) : type;
	}

	/** The application's own serializer is left in place. */
	private static boolean yields(JsonSerializer<?> found) {
		if (found instanceof TypedIdWriter.Keys ours) {
			return ours.forms.isDetached();
		}
		return (found instanceof TypedIdWriter ours) ? ours.forms.isDetached() : isJacksons(found);
	}

	static boolean isJacksons(Object handler) {
		return handler.getClass().getName().startsWith("com.fasterxml.jackson.");
	}

	/** Stands for the type of an object id that is a string. */
	interface ObjectId {

	}

}
