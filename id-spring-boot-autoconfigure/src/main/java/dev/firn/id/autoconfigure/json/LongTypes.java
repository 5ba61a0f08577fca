package dev.firn.id.autoconfigure.json;

import java.beans.PropertyDescriptor;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.BaseStream;

import org.jspecify.annotations.Nullable;

import org.springframework.beans.BeanUtils;
import org.springframework.core.KotlinDetector;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** The types in which an annotated id can stand. */
public final class LongTypes {

	private LongTypes() {
	}

	public static boolean isLong(Class<?> type) {
		return type == long.class || type == Long.class;
	}

	/** Whether a mapper reads this type's longs itself, not as {@code Long} elements. */
	public static boolean isReadDirectly(Class<?> type) {
		return isLong(type) || type == long[].class || type == OptionalLong.class || type == AtomicLong.class;
	}

	/** Whether Jackson may write this type's longs with no look at their format. */
	public static boolean ignoresFormat(Class<?> type) {
		return (isReadDirectly(type) && !isLong(type)) || BaseStream.class.isAssignableFrom(type) || isValueClass(type);
	}

	/** Whether this is a quantity or a flag, which Jackson would quote beside ids. */
	public static boolean isOtherScalar(Class<?> type) {
		Class<?> boxed = ClassUtils.resolvePrimitiveIfNecessary(type);
		return boxed == Boolean.class || boxed == BigDecimal.class || (ClassUtils.isPrimitiveWrapper(boxed)
				&& Number.class.isAssignableFrom(boxed) && boxed != Long.class);
	}

	/** Whether this is a Kotlin value class around a long. */
	public static boolean isValueClass(Class<?> type) {
		return KotlinDetector.isInlineClass(type) && ReflectionUtils.findMethod(type, "box-impl", long.class) != null;
	}

	/** Returns what a class that is written as its one value says about that value. */
	public static IdAnnotations markingInside(Class<?> wrapper, @Nullable Member jsonValue) {
		if (isValueClass(wrapper)) {
			return IdAnnotations.ofValueClass(wrapper);
		}
		if (jsonValue == null) {
			return IdAnnotations.NONE;
		}
		PropertyDescriptor property = (jsonValue instanceof Method getter) ? BeanUtils.findPropertyForMethod(getter)
				: null;
		return IdAnnotations.of(wrapper, jsonValue.getName())
			.or((property != null) ? IdAnnotations.of(wrapper, property.getName()) : IdAnnotations.NONE);
	}

	/** Whether this is a long, or holds only longs, at whatever depth. */
	public static boolean fill(ResolvableType type) {
		return isReadDirectly(innermost(type));
	}

	/** Returns the type of the values in arrays, collections, maps and optionals. */
	public static Class<?> innermost(ResolvableType type) {
		ResolvableType inner = type;
		// The bound ends the descent into a type that holds itself.
		for (int depth = 0; depth < 8 && !content(inner).equals(ResolvableType.NONE); depth++) {
			inner = content(inner);
		}
		return inner.toClass();
	}

	private static ResolvableType content(ResolvableType type) {
		if (type.isArray()) {
			return type.getComponentType();
		}
		if (Map.class.isAssignableFrom(type.toClass())) {
			return type.asMap().getGeneric(1);
		}
		return type.as((type.toClass() == Optional.class) ? Optional.class : Iterable.class).getGeneric(0);
	}

}
