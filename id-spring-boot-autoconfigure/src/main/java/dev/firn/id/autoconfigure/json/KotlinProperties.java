package dev.firn.id.autoconfigure.json;

import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.util.Objects;

import kotlin.jvm.JvmClassMappingKt;
import kotlin.reflect.KClass;
import kotlin.reflect.KFunction;
import kotlin.reflect.KProperty;
import kotlin.reflect.KType;
import kotlin.reflect.full.KCallables;
import kotlin.reflect.jvm.ReflectJvmMapping;

import org.springframework.core.MethodParameter;

/** What Java's reflection does not show of a Kotlin class. */
final class KotlinProperties {

	private KotlinProperties() {
	}

	/**
	 * Kotlin puts the annotation of a constructor's {@code val} on the parameter, and
	 * compiles a value class to the long inside it.
	 */
	static IdAnnotations markingOf(Field field) {
		IdAnnotations parameter = JvmClassMappingKt.getKotlinClass(field.getDeclaringClass())
			.getConstructors()
			.stream()
			.flatMap((constructor) -> constructor.getParameters().stream())
			.filter((candidate) -> field.getName().equals(candidate.getName()))
			.map((match) -> IdAnnotations.of(match.getAnnotations().toArray(Annotation[]::new)))
			.reduce(IdAnnotations.NONE, IdAnnotations::or);
		KProperty<?> property = ReflectJvmMapping.getKotlinProperty(field);
		return (property != null) ? parameter.or(inside(property.getReturnType())) : parameter;
	}

	/** Reads the value class that a function returns or takes. */
	static IdAnnotations markingOf(MethodParameter place) {
		KFunction<?> function = ReflectJvmMapping.getKotlinFunction(Objects.requireNonNull(place.getMethod()));
		if (function == null) {
			return IdAnnotations.NONE;
		}
		if (place.getParameterIndex() < 0) {
			return inside(function.getReturnType());
		}
		return KCallables.getValueParameters(function)
			.stream()
			.skip(place.getParameterIndex())
			.findFirst()
			.map((parameter) -> inside(parameter.getType()))
			.orElse(IdAnnotations.NONE);
	}

	private static IdAnnotations inside(KType declared) {
		Class<?> type = (declared.getClassifier() instanceof KClass<?> known) ? JvmClassMappingKt.getJavaClass(known)
				: Object.class;
		return LongTypes.isValueClass(type) ? IdAnnotations.ofValueClass(type) : IdAnnotations.NONE;
	}

}
