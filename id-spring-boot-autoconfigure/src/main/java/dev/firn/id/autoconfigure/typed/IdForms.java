package dev.firn.id.autoconfigure.typed;

import java.lang.reflect.AccessibleObject;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.firn.id.TypedId;
import dev.firn.id.form.PublicIds;
import dev.firn.id.internal.text.Prefix;
import dev.firn.id.internal.text.Text;

/** Turns typed ids into their outside form and back, for every integration. */
public final class IdForms {

	private final IdTypes types;

	private final Supplier<? extends KeySource> keys;

	private final Use use;

	/**
	 * The keys are asked for late, since the application's own codec may need a mapper.
	 */
	public IdForms(IdTypes types, Supplier<? extends KeySource> keys) {
		this(types, keys, Use.APPLICATION);
	}

	private IdForms(IdTypes types, Supplier<? extends KeySource> keys, Use use) {
		this.types = types;
		this.keys = keys;
		this.use = use;
	}

	/** Returns the forms for a mapper that Firn did not configure. */
	public static IdForms detached() {
		return new IdForms(new IdTypes(), () -> OpenKeys.ALL, Use.UNKNOWN);
	}

	/** The same for a mapper that is looking for modules, as Hibernate's does. */
	public static IdForms discovered() {
		return MapperCaller.isHibernate() ? new IdForms(new IdTypes(), () -> OpenKeys.ALL, Use.COLUMN) : detached();
	}

	public boolean isDetached() {
		return this.use != Use.APPLICATION;
	}

	public static boolean isTyped(Class<?> type) {
		return TypedId.class.isAssignableFrom(type);
	}

	/**
	 * Whether an id is written as a JSON number.
	 * @param asked whether a {@code @JsonFormat} asks for that
	 */
	public boolean isNumber(TypedId id, boolean asked) {
		IdType<?> type = this.types.of(id.getClass());
		return type.hidden() ? this.use == Use.COLUMN : asked && type.prefix() == null;
	}

	public String print(TypedId id) {
		IdType<?> type = this.types.of(id.getClass());
		if (type.hidden() && this.use == Use.COLUMN) {
			return Long.toString(id.value());
		}
		String text = IdText.of(id, this::codecsFor);
		if (text == null) {
			throw type.noKey();
		}
		return text;
	}

	public TypedId parse(Class<?> target, String text) {
		IdType<?> type = this.types.of(target);
		boolean storedNumber = type.hidden() && !text.contains("_") && isColumn();
		return storedNumber ? type.create(digits(text)) : type.parse(text, this::codecsFor);
	}

	/**
	 * Reads the text of a JSON number. From outside, only a type with no prefix takes
	 * one.
	 */
	public TypedId parseNumber(Class<?> target, String number) {
		IdType<?> type = this.types.of(target);
		String prefix = type.prefix();
		if (prefix == null) {
			return parse(target, number.matches("-?\\d+") ? number : Long.toString(Fractions.id(number)));
		}
		if (isColumn() || (hasJsonValue(target) && mayBeStored())) {
			return type.create(digits(number));
		}
		throw new InvalidIdException(Prefix.refusal(prefix, "it is a bare number, with no prefix").getMessage());
	}

	/**
	 * Reads <code>{"value":7}</code>, which a mapper without Firn's module may have
	 * stored.
	 * @param fields the object's fields, with the text of their values
	 */
	public TypedId parseObject(Class<?> target, Map<String, String> fields) {
		IdType<?> type = this.types.of(target);
		String number = fields.getOrDefault(type.field(), fields.get("value"));
		if (number == null || !mayBeStored()) {
			throw notText(target);
		}
		return type.create(digits(number));
	}

	/** Returns the failure for a value that is neither a string nor a number. */
	public InvalidIdException notText(Class<?> type) {
		String prefix = this.types.of(type).prefix();
		return new InvalidIdException("This is not an id: it must be a string"
				+ ((prefix != null) ? " of the form " + prefix + "_..." : " of digits."));
	}

	/** Reads an id that has no type. */
	public static long digits(String text) {
		try {
			return Long.parseLong(text);
		}
		catch (NumberFormatException ex) {
			throw new InvalidIdException("'" + Text.brief(text) + "' is not an id. Send its digits only.");
		}
	}

	private List<PublicIds> codecsFor(Class<?> type, String prefix) {
		return this.keys.get().codecsFor(type, prefix);
	}

	/**
	 * Also looks at the caller: the application may give Hibernate a mapper of its own,
	 * and a column must still hold numbers.
	 */
	private boolean isColumn() {
		return this.use == Use.COLUMN || MapperCaller.isHibernate();
	}

	private boolean mayBeStored() {
		return isColumn() || (this.use == Use.UNKNOWN && !MapperCaller.readsHttpBody());
	}

	/** A mapper without Firn's module stored such a type as a bare number. */
	private static boolean hasJsonValue(Class<?> type) {
		return Stream
			.<AccessibleObject>concat(Stream.of(type.getDeclaredFields()), Stream.of(type.getDeclaredMethods()))
			.anyMatch((member) -> member.isAnnotationPresent(JsonValue.class));
	}

	private enum Use {

		/** The application's own mappers and converters, which read requests. */
		APPLICATION,

		/**
		 * Hibernate's mapper. What is stored needs no key, so a hidden id is its number.
		 */
		COLUMN,

		/** Any other mapper. It writes texts, and may meet what it stored before. */
		UNKNOWN

	}

}
