package dev.firn.id.autoconfigure.internal.jackson2;

import java.lang.annotation.Annotation;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import dev.firn.id.autoconfigure.internal.form.Longs;
import dev.firn.id.autoconfigure.internal.form.Marking;
import org.jspecify.annotations.Nullable;

/** Decides which annotations mark an id, and how far their format reaches. */
final class MarkIntrospector extends NopAnnotationIntrospector {

	private static final long serialVersionUID = 1L;

	@Override
	public boolean isAnnotationBundle(Annotation annotation) {
		return Marking.isMark(annotation);
	}

	/** In a map from id to quantity the ids are the keys, which are strings anyway. */
	@Override
	public JsonFormat.@Nullable Value findFormat(Annotated annotated) {
		if (!(annotated instanceof AnnotatedMember member) || !Marking.isId(member::getAnnotation)) {
			return null;
		}
		JavaType type = member.getType();
		return (type != null && type.isMapLikeType() && Longs.isOtherScalar(Writing.innermost(type).getRawClass()))
				? JsonFormat.Value.forShape(JsonFormat.Shape.NATURAL) : null;
	}

}
