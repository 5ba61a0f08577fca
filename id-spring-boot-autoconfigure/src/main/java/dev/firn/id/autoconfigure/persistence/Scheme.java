package dev.firn.id.autoconfigure.persistence;

import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.TypedId;
import dev.firn.id.block.BlockCounter;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.entity.BlockId;
import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.entity.UuidV7Id;
import dev.firn.id.form.BitReversal;
import dev.firn.id.uuid.UuidV7Generator;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.BeanFactory;

/**
 * What one of the generating annotations asks for.
 *
 * @param <B> the type of the bean
 * @param annotation the annotation itself
 * @param keepPreset whether a value that is already set is kept
 * @param nonKey whether the attribute is meant not to be the key
 * @param types the attribute types that can hold an id
 * @param bean the type of the bean that makes the ids
 * @param qualifier picks one of several such beans, unless it is empty
 * @param ids draws ids from that bean
 * @param preparation what that bean should do before the first transaction
 */
public record Scheme<B>(Annotation annotation, boolean keepPreset, boolean nonKey, List<Class<?>> types, Class<B> bean,
		String qualifier, Function<B, IdSource> ids, Consumer<B> preparation) {

	static final List<Class<? extends Annotation>> ANNOTATIONS = List.of(SnowflakeId.class, BlockId.class,
			UuidV7Id.class);

	private static final List<Class<?>> NUMERIC = List.of(Long.class, long.class, String.class, TypedId.class);

	public static Scheme<?> of(Annotation annotation) {
		if (annotation instanceof SnowflakeId id) {
			return new Scheme<>(id, id.keepPreset(), id.nonKey(), NUMERIC, SnowflakeGenerator.class, id.generator(),
					(ids) -> snowflakes(ids, id.bitReversed()), Scheme::isReady);
		}
		if (annotation instanceof BlockId id) {
			return new Scheme<>(id, id.keepPreset(), id.nonKey(), NUMERIC, BlockCounters.class, "",
					(counters) -> numbers(counters.counter(id.value())),
					(counters) -> counters.counter(id.value()).prepare());
		}
		UuidV7Id id = (UuidV7Id) annotation;
		return new Scheme<>(id, id.keepPreset(), id.nonKey(), List.of(UUID.class, String.class), UuidV7Generator.class,
				"", (uuids) -> new IdSource(uuids::next, uuids::tryNext), Scheme::isReady);
	}

	private static IdSource snowflakes(SnowflakeGenerator generator, boolean bitReversed) {
		IdSource ids = new IdSource(generator::nextId, () -> boxed(generator.tryNextId()));
		return bitReversed ? ids.map((id) -> BitReversal.reverse((Long) id)) : ids;
	}

	private static IdSource numbers(BlockCounter counter) {
		return new IdSource(counter::next, () -> boxed(counter.tryNext()));
	}

	private static Optional<Long> boxed(OptionalLong id) {
		return id.isPresent() ? Optional.of(id.getAsLong()) : Optional.empty();
	}

	private static void isReady(Object generator) {
	}

	/** Returns the annotation as users write it. */
	String label() {
		return "@" + this.annotation.annotationType().getSimpleName();
	}

	/** Returns null if there is no bean. */
	@Nullable IdSource idsFrom(BeanFactory beans) {
		B source = source(beans);
		return (source != null) ? this.ids.apply(source) : null;
	}

	void prepare(BeanFactory beans) {
		B source = source(beans);
		if (source != null) {
			this.preparation.accept(source);
		}
	}

	private @Nullable B source(BeanFactory beans) {
		return this.qualifier.isEmpty() ? beans.getBeanProvider(this.bean).getIfAvailable()
				: GeneratorLookup.find(beans, this.bean, this.qualifier);
	}

	/**
	 * The two ways to draw an id from one bean.
	 *
	 * @param next may wait, and throws if there is no id to be had
	 * @param tryNext never waits: it gives nothing unless it is sure that it need not
	 */
	record IdSource(Supplier<Object> next, Supplier<Optional<?>> tryNext) {

		IdSource map(UnaryOperator<Object> form) {
			return new IdSource(() -> form.apply(this.next.get()), () -> this.tryNext.get().map(form));
		}

	}

}
