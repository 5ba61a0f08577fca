package dev.firn.id.autoconfigure.json.jackson2;

import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBase;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBuilder;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.impl.ObjectIdReader;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.type.ArrayType;
import com.fasterxml.jackson.databind.type.ReferenceType;
import dev.firn.id.autoconfigure.json.IdAnnotations;
import dev.firn.id.autoconfigure.json.LongTypes;
import dev.firn.id.autoconfigure.typed.IdForms;

/** Chooses the deserializers that Firn replaces or wraps. */
final class DeserializerChoice extends BeanDeserializerModifier {

	private static final long serialVersionUID = 1L;

	private final transient IdForms forms;

	DeserializerChoice(IdForms forms) {
		this.forms = forms;
	}

	@Override
	public JsonDeserializer<?> modifyDeserializer(DeserializationConfig config, BeanDescription bean,
			JsonDeserializer<?> found) {
		Class<?> type = bean.getBeanClass();
		if (IdForms.isTyped(type) && !bean.getType().isAbstract()) {
			boolean yields = (found instanceof TypedIdReader ours) ? ours.forms.isDetached()
					: SerializerChoice.isJacksons(found);
			return yields ? new TypedIdReader(type, this.forms) : found;
		}
		if (!SerializerChoice.isJacksons(found)) {
			return found;
		}
		if (LongTypes.isReadDirectly(type)) {
			return new ExactReader(found, false, false);
		}
		if (LongTypes.isValueClass(type)) {
			return new ExactReader(found, LongTypes.markingInside(type, null) != IdAnnotations.NONE, true);
		}
		AnnotatedMember value = takesOnlyLongs(found) ? bean.findJsonValueAccessor() : null;
		return (value != null)
				? new ExactReader(found, LongTypes.markingInside(type, value.getMember()) != IdAnnotations.NONE, true)
				: found;
	}

	private static boolean takesOnlyLongs(JsonDeserializer<?> found) {
		return found instanceof BeanDeserializerBase bean && bean.getValueInstantiator().canCreateFromLong()
				&& !bean.getValueInstantiator().canCreateFromString();
	}

	@Override
	public JsonDeserializer<?> modifyArrayDeserializer(DeserializationConfig config, ArrayType type,
			BeanDescription bean, JsonDeserializer<?> found) {
		return (type.hasRawClass(long[].class) && SerializerChoice.isJacksons(found))
				? new ExactReader(found, false, false) : found;
	}

	@Override
	public JsonDeserializer<?> modifyReferenceDeserializer(DeserializationConfig config, ReferenceType type,
			BeanDescription bean, JsonDeserializer<?> found) {
		return modifyDeserializer(config, bean, found);
	}

	@Override
	public KeyDeserializer modifyKeyDeserializer(DeserializationConfig config, JavaType type, KeyDeserializer found) {
		boolean yields = (found instanceof TypedIdReader.Keys ours) ? ours.forms.isDetached()
				: SerializerChoice.isJacksons(found);
		return (yields && IdForms.isTyped(type.getRawClass())) ? new TypedIdReader.Keys(type.getRawClass(), this.forms)
				: found;
	}

	/** Under {@code @JsonIdentityInfo} an id is read by its type alone. */
	@Override
	public BeanDeserializerBuilder updateBuilder(DeserializationConfig config, BeanDescription bean,
			BeanDeserializerBuilder builder) {
		ObjectIdReader ids = builder.getObjectIdReader();
		if (ids != null && ids.idProperty != null && LongTypes.isLong(ids.getIdType().getRawClass())
				&& IdAnnotations.isId(ids.idProperty::getAnnotation)) {
			builder.setObjectIdReader(ObjectIdReader.construct(ids.getIdType(), ids.propertyName, ids.generator,
					new ExactReader(ids.getDeserializer(), true, false), ids.idProperty, ids.resolver));
		}
		return builder;
	}

}
