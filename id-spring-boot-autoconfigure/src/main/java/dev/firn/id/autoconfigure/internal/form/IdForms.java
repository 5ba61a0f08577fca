package dev.firn.id.autoconfigure.internal.form;

import java.util.Objects;
import java.util.function.Supplier;

import dev.firn.id.StartRefusedException;
import dev.firn.id.TypedId;
import dev.firn.id.entity.internal.IdType;
import dev.firn.id.entity.internal.IdTypes;
import dev.firn.id.form.PublicIds;
import dev.firn.id.internal.text.Prefix;
import dev.firn.id.internal.text.Text;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.util.function.SingletonSupplier;

/** Turns typed ids into their outside form and back, for every integration. */
public final class IdForms implements SmartInitializingSingleton {

	private final IdTypes types;

	private final SingletonSupplier<PublicIds> codec;

	private final boolean detached;

	/** The codec is asked for late, since the application's own may need a mapper. */
	public IdForms(IdTypes types, Supplier<@Nullable PublicIds> codec) {
		this(types, codec, false);
	}

	private IdForms(IdTypes types, Supplier<@Nullable PublicIds> codec, boolean detached) {
		this.types = types;
		this.codec = new SingletonSupplier<>((PublicIds) null, codec);
		this.detached = detached;
	}

	/** Returns forms that belong to no application, and so have no key. */
	public static IdForms detached() {
		return new IdForms(new IdTypes(), () -> null, true);
	}

	/** Refuses an application whose types could not be written or read. */
	@Override
	public void afterSingletonsInstantiated() {
		this.types.all().stream().filter(IdType::hidden).forEach(this::codecFor);
	}

	public boolean isDetached() {
		return this.detached;
	}

	public static boolean isTyped(Class<?> type) {
		return TypedId.class.isAssignableFrom(type);
	}

	public boolean isPublic(Class<?> type) {
		return this.types.of(type).prefix() != null;
	}

	public String print(TypedId id) {
		IdType<?> type = this.types.of(id.getClass());
		return type.format(id.value(), () -> codecFor(type));
	}

	public TypedId parse(Class<?> target, String text) {
		IdType<?> type = this.types.of(target);
		if (!type.hidden()) {
			return refusing(() -> type.parse(text, () -> codecFor(type)));
		}
		String prefix = Objects.requireNonNull(type.prefix());
		long number = refusing(() -> codecFor(type).decode(prefix, text));
		try {
			return type.create(number);
		}
		catch (IllegalArgumentException ex) {
			// The constructor's own words may quote the number.
			throw new InvalidIdException(Prefix.refusal(prefix, "its type does not allow its value").getMessage());
		}
	}

	private static <T> T refusing(Supplier<T> reading) {
		try {
			return reading.get();
		}
		catch (IllegalArgumentException ex) {
			throw new InvalidIdException(ex.getMessage());
		}
	}

	/** Reads the text of a JSON number, which only a type with no prefix accepts. */
	public TypedId parseNumber(Class<?> type, String number) {
		String prefix = this.types.of(type).prefix();
		if (prefix != null) {
			throw new InvalidIdException(Prefix.refusal(prefix, "it is a bare number, with no prefix").getMessage());
		}
		return parse(type, number.matches("-?\\d+") ? number : Long.toString(Fractions.id(number)));
	}

	/** Returns the failure for a JSON value that is neither a string nor a number. */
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

	private PublicIds codecFor(IdType<?> type) {
		PublicIds known = this.codec.get();
		if (known != null) {
			return known;
		}
		String problem = "The public id " + type.type().getName() + " is hidden, and ";
		if (this.detached) {
			throw new IllegalStateException(problem + "this mapper has no key."
					+ " Use the application's mapper, or give this one Firn's module bean.");
		}
		throw new StartRefusedException(problem + "there is no key to hide it with.",
				Keys.REMEDY + " Or show the id with @PublicId(hidden = false).");
	}

}
