package dev.firn.id.autoconfigure.typed;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

import dev.firn.id.StartRefusedException;
import dev.firn.id.TypedId;
import dev.firn.id.entity.PublicId;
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

	/** The checks are made once, and the result goes when its class does. */
	private static final ClassValue<IdType<?>> CHECKED = new ClassValue<>() {
		@Override
		protected IdType<?> computeValue(Class<?> type) {
			IdType<?> described = new IdType<>(type.asSubclass(TypedId.class));
			if (described.hidden()) {
				ToStringCheck.requireNoNumber(described);
			}
			return described;
		}
	};

	private final Class<T> type;

	private final String field;

	private final Constructor<T> constructor;

	private final @Nullable PublicId form;

	private IdType(Class<T> type) {
		this.type = type;
		this.form = type.getAnnotation(PublicId.class);
		this.field = checkShape().getName();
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
		return CHECKED.get(type);
	}

	/** Returns the one field. */
	private Field checkShape() {
		if (Modifier.isAbstract(this.type.getModifiers())) {
			throw refusal("is abstract, so a number cannot be turned into one.");
		}
		if (KotlinDetector.isInlineClass(this.type)) {
			throw refusal("is a value class. Kotlin compiles most uses of one to a plain long, "
					+ "so Spring and Hibernate would not see the type.");
		}
		List<Field> fields = new ArrayList<>();
		ReflectionUtils.doWithFields(this.type, fields::add, (field) -> !Modifier.isStatic(field.getModifiers()));
		if (fields.size() != 1) {
			throw refusal("has " + fields.size() + " fields, and only one number is stored.");
		}
		if (ClassUtils.getMethod(this.type, "equals", Object.class).getDeclaringClass() == Object.class) {
			throw refusal("has no equals method, so two of the same number would differ.");
		}
		if (hidden() && !Modifier.isFinal(fields.get(0).getModifiers())) {
			throw refusal("is hidden, but its field is not final, so a request could bind a number to it.");
		}
		return fields.get(0);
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

	/** Returns the name of the field that holds the number. */
	public String field() {
		return this.field;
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
	 * Reads the type's text.
	 * @throws InvalidIdException naming the cause
	 */
	public T parse(String text, KeySource keys) {
		try {
			if (this.form == null) {
				return create(decimal(text));
			}
			String prefix = this.form.value();
			return this.form.hidden() ? createHidden(prefix, decode(prefix, text, keys))
					: create(visible(prefix, text));
		}
		catch (IllegalArgumentException ex) {
			throw new InvalidIdException(ex.getMessage());
		}
	}

	/** Returns the failure of a hidden type that has no key. */
	public StartRefusedException noKey() {
		return new StartRefusedException(
				"The public id " + this.type.getName() + " is hidden, and there is no key to hide it with.",
				IdKeys.REMEDY + " Or show the id with @PublicId(hidden = false).");
	}

	private long decode(String prefix, String text, KeySource keys) {
		IllegalArgumentException refusal = null;
		for (PublicIds codec : keys.codecsFor(this.type, prefix)) {
			try {
				return codec.decode(prefix, text);
			}
			catch (IllegalArgumentException ex) {
				refusal = ex;
			}
		}
		throw (refusal != null) ? refusal : noKey();
	}

	private T createHidden(String prefix, long number) {
		try {
			return create(number);
		}
		catch (IllegalArgumentException ex) {
			// The constructor's own words may quote the number.
			throw Prefix.refusal(prefix, "its type does not allow its value");
		}
	}

	/** Reads a public id that is not hidden. */
	public static long visible(String prefix, String text) {
		return Crockford.read(Prefix.strip(prefix, text), 13,
				(cause) -> Prefix.refusal(prefix, "13 symbols must follow the prefix, but " + cause))[1];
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
