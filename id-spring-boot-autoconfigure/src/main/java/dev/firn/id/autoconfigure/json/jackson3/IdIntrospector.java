package dev.firn.id.autoconfigure.json.jackson3;

import java.lang.annotation.Annotation;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.firn.id.autoconfigure.json.IdAnnotations;
import dev.firn.id.autoconfigure.json.LongTypes;
import dev.firn.id.entity.PublicId;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.AnnotationIntrospector;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.AnnotationIntrospectorPair;
import tools.jackson.databind.introspect.NopAnnotationIntrospector;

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
	public JsonFormat.@Nullable Value findFormat(MapperConfig<?> config, Annotated annotated) {
		JsonFormat.Value format = super.findFormat(config, annotated);
		if (!(annotated instanceof AnnotatedMember member) || !IdAnnotations.isId(member::getAnnotation)) {
			return format;
		}
		JavaType type = member.getType();
		return (type != null && type.isMapLikeType()
				&& LongTypes.isOtherScalar(SerializerChoice.innermost(type).getRawClass()))
						? JsonFormat.Value.merge(format, JsonFormat.Value.forShape(JsonFormat.Shape.NATURAL)) : format;
	}

}
