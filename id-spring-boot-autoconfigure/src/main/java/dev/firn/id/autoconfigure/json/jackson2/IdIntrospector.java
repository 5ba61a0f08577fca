package dev.firn.id.autoconfigure.json.jackson2;

import java.lang.annotation.Annotation;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.AnnotationIntrospector;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotationIntrospectorPair;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import dev.firn.id.autoconfigure.json.IdAnnotations;
import dev.firn.id.autoconfigure.json.LongTypes;
import dev.firn.id.entity.PublicId;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.annotation.Value;

/** Decides which annotations mark an id, and how far their format reaches. */
final class IdIntrospector extends AnnotationIntrospectorPair {

	private static final long serialVersionUID = 1L;

	/** Takes precedence over the mapper's own introspector. */
	IdIntrospector(AnnotationIntrospector mappers) {
		super(mappers, NopAnnotationIntrospector.instance);
	}

	/**
	 * The annotations inside {@code @PublicId} are for mappers without the module. Here
	 * they would displace it, and the application's own serializers.
	 */
	@Override
	public boolean isAnnotationBundle(Annotation annotation) {
		return !(annotation instanceof PublicId)
				&& (IdAnnotations.isMark(annotation) || super.isAnnotationBundle(annotation));
	}

	/** In a map from id to quantity the ids are the keys, which are strings anyway. */
	@Override
	public JsonFormat.@Nullable Value findFormat(Annotated annotated) {
		JsonFormat.Value format = super.findFormat(annotated);
		if (!(annotated instanceof AnnotatedMember member) || !IdAnnotations.isId(member::getAnnotation)) {
			return format;
		}
		JavaType type = member.getType();
		return (type != null && type.isMapLikeType()
				&& LongTypes.isOtherScalar(SerializerChoice.innermost(type).getRawClass()))
						? JsonFormat.Value.merge(format, JsonFormat.Value.forShape(JsonFormat.Shape.NATURAL)) : format;
	}

}
