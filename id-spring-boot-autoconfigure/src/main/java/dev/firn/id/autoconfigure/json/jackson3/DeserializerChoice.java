package dev.firn.id.autoconfigure.json.jackson3;

import java.util.OptionalLong;

import dev.firn.id.autoconfigure.json.IdAnnotations;
import dev.firn.id.autoconfigure.json.LongTypes;
import dev.firn.id.autoconfigure.typed.IdForms;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.BeanDeserializerBuilder;
import tools.jackson.databind.deser.Deserializers;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.bean.BeanDeserializerBase;
import tools.jackson.databind.deser.impl.ObjectIdReader;
import tools.jackson.databind.ext.jdk8.OptionalLongDeserializer;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.jsontype.TypeDeserializer;
import tools.jackson.databind.type.ArrayType;
import tools.jackson.databind.type.ReferenceType;

/** Chooses the deserializers that Firn replaces or wraps. */
final class DeserializerChoice extends ValueDeserializerModifier {

	private static final long serialVersionUID = 1L;

	private final transient IdForms forms;

	DeserializerChoice(IdForms forms) {
		this.forms = forms;
	}

	@Override
	public ValueDeserializer<?> modifyDeserializer(DeserializationConfig config, BeanDescription.Supplier bean,
			ValueDeserializer<?> found) {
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
		AnnotatedMember value = takesOnlyLongs(found) ? bean.get().findJsonValueAccessor() : null;
		return (value != null)
				? new ExactReader(found, LongTypes.markingInside(type, value.getMember()) != IdAnnotations.NONE, true)
				: found;
	}

	private static boolean takesOnlyLongs(ValueDeserializer<?> found) {
		return found instanceof BeanDeserializerBase bean && bean.getValueInstantiator().canCreateFromLong()
				&& !bean.getValueInstantiator().canCreateFromString();
	}

	@Override
	public ValueDeserializer<?> modifyArrayDeserializer(DeserializationConfig config, ArrayType type,
			BeanDescription.Supplier bean, ValueDeserializer<?> found) {
		return (type.hasRawClass(long[].class) && SerializerChoice.isJacksons(found))
				? new ExactReader(found, false, false) : found;
	}

	@Override
	public ValueDeserializer<?> modifyReferenceDeserializer(DeserializationConfig config, ReferenceType type,
			BeanDescription.Supplier bean, ValueDeserializer<?> found) {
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
	public BeanDeserializerBuilder updateBuilder(DeserializationConfig config, BeanDescription.Supplier bean,
			BeanDeserializerBuilder builder) {
		ObjectIdReader ids = builder.getObjectIdReader();
		if (ids != null && ids.idProperty != null && LongTypes.isLong(ids.getIdType().getRawClass())
				&& IdAnnotations.isId(ids.idProperty::getAnnotation)) {
			builder.setObjectIdReader(ObjectIdReader.construct(ids.getIdType(), ids.propertyName, ids.generator,
					new ExactReader(ids.getDeserializer(), true, false), ids.idProperty, ids.resolver));
		}
		return builder;
	}

	/** Jackson 3 does not pass its own deserializer for this type through a modifier. */
	static final class OptionalLongs implements Deserializers {

		@Override
		public @Nullable ValueDeserializer<?> findReferenceDeserializer(ReferenceType type,
				DeserializationConfig config, BeanDescription.Supplier bean, TypeDeserializer types,
				ValueDeserializer<?> content) {
			return type.hasRawClass(OptionalLong.class) ? new OptionalLongDeserializer() : null;
		}

		@Override
		public boolean hasDeserializerFor(DeserializationConfig config, Class<?> type) {
			return type == OptionalLong.class;
		}

	}

}
