package dev.firn.id.autoconfigure.json;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.firn.id.autoconfigure.properties.PropertyText;
import dev.firn.id.entity.BlockId;
import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.entity.SnowflakeRef;
import org.jspecify.annotations.Nullable;

import org.springframework.core.KotlinDetector;
import org.springframework.core.MethodParameter;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

/** What the annotations on a property say about it. */
public enum IdAnnotations {

	/** Nothing. */
	NONE,

	/** It is an id, or holds ids, to be written as strings. */
	STRING,

	/** A {@code @JsonFormat} keeps its numbers. */
	NUMBER;

	private static final List<Class<? extends Annotation>> MARKS = List.of(SnowflakeRef.class, SnowflakeId.class,
			BlockId.class);

	/** Returns the other marking where this one says nothing. */
	public IdAnnotations or(IdAnnotations other) {
		return (this != NONE) ? this : other;
	}

	/** Whether this is one of Firn's annotations for a number, or composed from one. */
	public static boolean isMark(Annotation annotation) {
		MergedAnnotations merged = MergedAnnotations.from(annotation);
		return MARKS.stream().anyMatch(merged::isPresent);
	}

	/** Whether annotations that Jackson has merged make an id, in whatever format. */
	public static boolean isId(Function<Class<? extends Annotation>, @Nullable Annotation> merged) {
		return MARKS.stream().anyMatch((mark) -> merged.apply(mark) != null);
	}

	/** Reads annotations that Jackson has merged. */
	public static IdAnnotations ofMerged(Function<Class<? extends Annotation>, @Nullable Annotation> merged) {
		if (merged.apply(JsonFormat.class) instanceof JsonFormat format && format.shape().isNumeric()) {
			return NUMBER;
		}
		return isId(merged) ? STRING : NONE;
	}

	/** Reads annotations as declared. The last one counts, as it does for Jackson. */
	public static IdAnnotations of(Annotation... annotations) {
		IdAnnotations marking = NONE;
		for (Annotation annotation : annotations) {
			JsonFormat format = AnnotationUtils.getAnnotation(annotation, JsonFormat.class);
			if (format != null && format.shape().isNumeric()) {
				marking = NUMBER;
			}
			else if (isMark(annotation)) {
				marking = STRING;
			}
		}
		return marking;
	}

	/** Reads a property's getter, field and constructor parameter, in that order. */
	public static IdAnnotations of(Class<?> owner, String property) {
		Field field = ReflectionUtils.findField(owner, property);
		IdAnnotations marking = first(
				Stream.of(ReflectionUtils.findMethod(owner, "get" + StringUtils.capitalize(property)),
						ReflectionUtils.findMethod(owner, property), field));
		return (marking == NONE && field != null && !Modifier.isStatic(field.getModifiers()) && hasKotlin(field))
				? KotlinProperties.markingOf(field) : marking;
	}

	/**
	 * Reads a Kotlin class's property by its name in JSON. Jackson and Swagger miss what
	 * is on a constructor that takes a value class.
	 */
	public static IdAnnotations inKotlin(Class<?> owner, String name) {
		return Stream.of(KotlinDetector.isKotlinType(owner) ? owner.getDeclaredFields() : new Field[0])
			.filter((field) -> PropertyText.uniform(field.getName()).equals(PropertyText.uniform(name)))
			.map((field) -> of(owner, field.getName()))
			.reduce(NONE, IdAnnotations::or);
	}

	/** Reads a controller method's parameter, or what it returns. */
	public static IdAnnotations of(MethodParameter place) {
		// The second look finds an annotation on the method of an interface.
		IdAnnotations marking = (place.getParameterIndex() >= 0) ? of(place.getParameterAnnotations())
				: of(place.getMethodAnnotations()).or(place.hasMethodAnnotation(SnowflakeRef.class) ? STRING : NONE);
		// Kotlin adds a suffix to the name of a function that has a value class.
		Method method = place.getMethod();
		return (marking == NONE && method != null && method.getName().contains("-") && hasKotlin(method))
				? KotlinProperties.markingOf(place) : marking;
	}

	private static boolean hasKotlin(Member member) {
		return KotlinDetector.isKotlinReflectPresent() && KotlinDetector.isKotlinType(member.getDeclaringClass());
	}

	/** Reads the one property of a Kotlin value class. */
	static IdAnnotations ofValueClass(Class<?> type) {
		Method constructor = ReflectionUtils.findMethod(type, "constructor-impl", long.class);
		IdAnnotations marking = (constructor != null) ? of(constructor.getParameterAnnotations()[0]) : NONE;
		return first(Stream.concat(Stream.of(type.getDeclaredMethods()), Stream.of(type.getDeclaredFields())))
			.or(marking);
	}

	private static IdAnnotations first(Stream<? extends @Nullable AnnotatedElement> places) {
		return places.filter(Objects::nonNull)
			.map((place) -> of(place.getAnnotations()))
			.reduce(NONE, IdAnnotations::or);
	}

}
