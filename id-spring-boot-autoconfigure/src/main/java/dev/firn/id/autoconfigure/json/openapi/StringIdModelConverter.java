package dev.firn.id.autoconfigure.json.openapi;

import java.beans.PropertyDescriptor;
import java.lang.annotation.Annotation;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.firn.id.autoconfigure.json.IdAnnotations;
import dev.firn.id.autoconfigure.json.LongTypes;
import dev.firn.id.autoconfigure.json.Projections;
import dev.firn.id.autoconfigure.properties.PropertyText;
import dev.firn.id.autoconfigure.typed.IdForms;
import dev.firn.id.entity.PublicId;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.oas.models.media.Schema;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.BeanUtils;
import org.springframework.util.StringUtils;

/** Describes annotated and typed ids as the strings that Jackson writes. */
final class StringIdModelConverter implements ModelConverter {

	private final Projections projections;

	StringIdModelConverter(Projections projections) {
		this.projections = projections;
	}

	@Override
	public @Nullable Schema<?> resolve(AnnotatedType type, ModelConverterContext context,
			Iterator<ModelConverter> chain) {
		if (!chain.hasNext() || type.getType() == null) {
			return chain.hasNext() ? chain.next().resolve(type, context, chain) : null;
		}
		Type original = type.getType();
		JavaType declared = TypeFactory.defaultInstance().constructType(original);
		IdAnnotations marking = (type.getCtxAnnotations() != null) ? markingOf(type.getCtxAnnotations())
				: IdAnnotations.NONE;
		JavaType written = written(declared, marking);
		if (!written.equals(declared)) {
			type.setType(written.isContainerType() ? written : written.getRawClass());
		}
		Schema<?> schema = chain.next().resolve(type, context, chain);
		// The caller files the result under this type.
		type.setType(original);
		if (schema == null) {
			return null;
		}
		mendProperties(declared.getRawClass(), (schema.get$ref() != null)
				? context.getDefinedModels().get(StringUtils.getFilename(schema.get$ref())) : schema);
		return withPattern(schema, declared);
	}

	/** Swagger passes annotations in no order, so a format that keeps numbers wins. */
	private static IdAnnotations markingOf(Annotation[] annotations) {
		List<IdAnnotations> markings = Stream.of(annotations).map(IdAnnotations::of).toList();
		return markings.contains(IdAnnotations.NUMBER) ? IdAnnotations.NUMBER
				: markings.stream().reduce(IdAnnotations.NONE, IdAnnotations::or);
	}

	private static JavaType written(JavaType type, IdAnnotations marking) {
		TypeFactory types = TypeFactory.defaultInstance();
		JavaType content = type.getContentType();
		if (content != null && !content.equals(type)) {
			JavaType inner = written(content, marking);
			return inner.equals(content) ? type : type.withContentType(inner);
		}
		Class<?> raw = type.getRawClass();
		if (IdForms.isTyped(raw)) {
			boolean number = marking == IdAnnotations.NUMBER && !raw.isAnnotationPresent(PublicId.class);
			return types.constructType(number ? Long.class : String.class);
		}
		if (LongTypes.isReadDirectly(raw)) {
			return (marking == IdAnnotations.STRING) ? types.constructType(String.class) : type;
		}
		Member value = jsonValueOf(raw);
		boolean wrapper = value != null || LongTypes.isValueClass(raw);
		return (wrapper && marking.or(LongTypes.markingInside(raw, value)) == IdAnnotations.STRING)
				? types.constructType(String.class) : type;
	}

	private static @Nullable Member jsonValueOf(Class<?> type) {
		return Stream
			.<AccessibleObject>concat(Stream.of(type.getDeclaredFields()), Stream.of(type.getDeclaredMethods()))
			.filter((member) -> member.isAnnotationPresent(JsonValue.class))
			.map(Member.class::cast)
			.filter((member) -> LongTypes
				.isLong((member instanceof Method getter) ? getter.getReturnType() : ((Field) member).getType()))
			.findFirst()
			.orElse(null);
	}

	private static Schema<?> withPattern(Schema<?> schema, JavaType type) {
		JavaType content = type.getContentType();
		if (content != null && !content.equals(type)) {
			return withPattern(schema, content);
		}
		PublicId form = type.getRawClass().getAnnotation(PublicId.class);
		return (form == null) ? schema : Schemas.withLeaf(schema, (leaf) -> leaf
			.setPattern("^" + form.value() + "_[0-7][0-9a-hjkmnp-tv-z]{" + (form.hidden() ? 25 : 12) + "}$"));
	}

	/** For the ids whose annotation is not on the member that Swagger looks at. */
	private void mendProperties(Class<?> owner, @Nullable Schema<?> model) {
		if (model == null || model.getProperties() == null) {
			return;
		}
		model.getProperties()
			.replaceAll((name, schema) -> (IdAnnotations.inKotlin(owner, name) == IdAnnotations.STRING)
					? Schemas.quoted(schema) : schema);
		if (owner.isInterface()) {
			for (Method getter : owner.getMethods()) {
				PropertyDescriptor property = BeanUtils.findPropertyForMethod(getter);
				if (property != null && this.projections.isDeclaredStringId(owner, getter)) {
					quote(model, property.getName());
				}
			}
		}
	}

	private static void quote(Schema<?> model, String property) {
		model.getProperties()
			.replaceAll((name, schema) -> PropertyText.uniform(name).equals(PropertyText.uniform(property))
					? Schemas.quoted(schema) : schema);
	}

}
