package dev.firn.id.entity.internal;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

import dev.firn.id.StartRefusedException;
import dev.firn.id.TypedId;
import dev.firn.id.entity.PublicId;
import dev.firn.id.form.Base32;
import dev.firn.id.form.PublicIds;
import dev.firn.id.internal.text.Crockford;
import dev.firn.id.internal.text.Prefix;
import dev.firn.id.internal.text.Text;
import org.jspecify.annotations.Nullable;

import org.springframework.core.KotlinDetector;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * One class of typed ids, whose shape has been checked.
 *
 * @param <T> the class
 */
public final class IdType<T extends TypedId> {

	private final Class<T> type;

	private final Constructor<T> constructor;

	private final @Nullable PublicId form;

	private IdType(Class<T> type) {
		this.type = type;
		this.form = type.getAnnotation(PublicId.class);
		checkShape();
		try {
			this.constructor = ReflectionUtils.accessibleConstructor(type, long.class);
			if (this.form != null) {
				Prefix.check(this.form.value());
			}
		}
		catch (NoSuchMethodException ex) {
			throw refusal("has no constructor that takes one long.");
		}
		catch (IllegalArgumentException ex) {
			throw new StartRefusedException("@PublicId on " + type.getName() + " is not valid.", Text.causeOf(ex));
		}
	}

	/**
	 * Describes a class that implements {@link TypedId}.
	 * @throws StartRefusedException if it cannot work
	 */
	public static IdType<?> of(Class<?> type) {
		if (!TypedId.class.isAssignableFrom(type)) {
			throw new StartRefusedException(type.getName() + " is used as a typed or public id, but is no TypedId.",
					remedy(type));
		}
		return new IdType<>(type.asSubclass(TypedId.class));
	}

	private void checkShape() {
		if (Modifier.isAbstract(this.type.getModifiers())) {
			throw refusal("is abstract, so a number cannot be turned into one.");
		}
		List<Field> fields = new ArrayList<>();
		ReflectionUtils.doWithFields(this.type, fields::add, (field) -> !Modifier.isStatic(field.getModifiers()));
		if (fields.size() != 1) {
			throw refusal("has " + fields.size() + " fields, and only one number is stored.");
		}
		if (ClassUtils.getMethod(this.type, "equals", Object.class).getDeclaringClass() == Object.class) {
			throw refusal("has no equals method, so two of the same number would differ.");
		}
	}

	private StartRefusedException refusal(String problem) {
		return new StartRefusedException("The typed id " + this.type.getName() + " " + problem, remedy(this.type));
	}

	private static String remedy(Class<?> type) {
		return "Declare it as: " + (KotlinDetector.isKotlinType(type)
				? "data class " + type.getSimpleName() + "(val value: Long) : TypedId { override fun value() = value }"
				: "record " + type.getSimpleName() + "(long value) implements TypedId {}");
	}

	public Class<T> type() {
		return this.type;
	}

	/** Returns null unless this is a public id. */
	public @Nullable String prefix() {
		return (this.form != null) ? this.form.value() : null;
	}

	public boolean hidden() {
		return this.form != null && this.form.hidden();
	}

	/** Wraps a number. What the constructor throws is passed on. */
	public T create(long value) {
		try {
			return this.constructor.newInstance(value);
		}
		catch (ReflectiveOperationException ex) {
			ReflectionUtils.handleReflectionException(ex);
			throw new IllegalStateException(ex);
		}
	}

	/**
	 * Returns the form for JSON and URLs.
	 * @param codec asked only if the type is hidden
	 */
	public String format(long value, Supplier<PublicIds> codec) {
		if (this.form == null) {
			return Long.toString(value);
		}
		return this.form.hidden() ? codec.get().encode(this.form.value(), value)
				: this.form.value() + "_" + Base32.encode(value).toLowerCase(Locale.ROOT);
	}

	/**
	 * Reads the form for JSON and URLs.
	 * @throws IllegalArgumentException naming the cause
	 */
	public T parse(String text, Supplier<PublicIds> codec) {
		if (this.form == null) {
			return create(decimal(text));
		}
		String prefix = this.form.value();
		return create(this.form.hidden() ? codec.get().decode(prefix, text) : Crockford.read(Prefix.strip(prefix, text),
				13, (cause) -> Prefix.refusal(prefix, "13 symbols must follow the prefix, but " + cause))[1]);
	}

	private static long decimal(String text) {
		try {
			return Long.parseLong(text);
		}
		catch (NumberFormatException ex) {
			throw new IllegalArgumentException(
					"'" + Text.brief(text) + "' is not an id: it must be a whole number of at most 63 bits.");
		}
	}

}
