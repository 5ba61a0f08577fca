package dev.firn.id.autoconfigure.typed;

import java.util.stream.LongStream;
import java.util.stream.Stream;

import dev.firn.id.StartRefusedException;
import dev.firn.id.TypedId;

/** Finds out what a type's {@code toString()} shows, by calling it. */
public final class ToStringCheck {

	private ToStringCheck() {
	}

	/**
	 * Refuses a type that prints anything which depends on its number, but for its text.
	 */
	static void requireNoNumber(IdType<?> type) {
		if (samples(type).map(ToStringCheck::besideItsText).distinct().count() > 1) {
			throw new StartRefusedException("The public id " + type.type().getName()
					+ " is hidden, but its toString() shows its number, which would then reach links, pages and messages.",
					remedy());
		}
	}

	/**
	 * Refuses a type that prints anything but its text.
	 * @param reason a sentence that says what would go wrong
	 */
	public static void requireText(IdType<?> type, String reason) {
		if (!samples(type).map(ToStringCheck::besideItsText).allMatch("*"::equals)) {
			throw new StartRefusedException(
					"The toString() of " + type.type().getName() + " does not return the id's text. " + reason,
					remedy());
		}
	}

	/** Numbers of every size, since a constructor may allow only some. */
	private static Stream<TypedId> samples(IdType<?> type) {
		return LongStream.iterate(1, (number) -> number > 0, (number) -> number * 2 + 1)
			.flatMap((number) -> LongStream.of(number, number - 1))
			.boxed()
			.flatMap((number) -> {
				try {
					return Stream.<TypedId>of(type.create(number));
				}
				catch (RuntimeException notAllowed) {
					return Stream.empty();
				}
			});
	}

	private static String besideItsText(TypedId id) {
		// Before and after, since a context that starts meanwhile may change the key.
		String before = IdText.orPlaceholder(id);
		try {
			return String.valueOf(id.toString()).replace(before, "*").replace(IdText.orPlaceholder(id), "*");
		}
		catch (RuntimeException ex) {
			throw new StartRefusedException("The toString() of " + id.getClass().getName()
					+ " cannot be checked at start-up, since it throws " + ex + ".", remedy());
		}
	}

	private static String remedy() {
		return """
				Import dev.firn.id.entity.Ids, and add this line to the type.

				    Java:    @Override public String toString() { return Ids.text(this); }
				    Kotlin:  override fun toString() = Ids.text(this)""";
	}

}
