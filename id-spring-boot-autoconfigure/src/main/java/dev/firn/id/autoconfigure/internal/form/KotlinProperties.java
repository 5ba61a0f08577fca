package dev.firn.id.autoconfigure.internal.form;

import java.lang.annotation.Annotation;
import java.lang.reflect.Field;

import kotlin.jvm.JvmClassMappingKt;
import kotlin.reflect.KClass;
import kotlin.reflect.KProperty;
import kotlin.reflect.jvm.ReflectJvmMapping;

/** What Java's reflection does not show of a Kotlin property. */
final class KotlinProperties {

	private KotlinProperties() {
	}

	/**
	 * Kotlin puts the annotation of a constructor's {@code val} on the parameter, and
	 * compiles a value class to the long inside it.
	 */
	static Marking markingOf(Field field) {
		Marking parameter = JvmClassMappingKt.getKotlinClass(field.getDeclaringClass())
			.getConstructors()
			.stream()
			.flatMap((constructor) -> constructor.getParameters().stream())
			.filter((candidate) -> field.getName().equals(candidate.getName()))
			.map((match) -> Marking.of(match.getAnnotations().toArray(Annotation[]::new)))
			.reduce(Marking.NONE, Marking::or);
		KProperty<?> property = (field.getType() == long.class) ? ReflectJvmMapping.getKotlinProperty(field) : null;
		if (property == null || !(property.getReturnType().getClassifier() instanceof KClass<?> declared)) {
			return parameter;
		}
		Class<?> type = JvmClassMappingKt.getJavaClass(declared);
		return parameter.or(IdForms.isTyped(type) ? Marking.STRING : Longs.markingInside(type, null));
	}

}
