package dev.firn.id.entity;

import java.lang.annotation.Annotation;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.TypedId;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.form.BitReversal;
import dev.firn.id.uuid.UuidV7Generator;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.BeanFactory;

/**
 * What one of the generating annotations asks for.
 *
 * @param <B> the type of the bean
 * @param label the annotation as users write it
 * @param keepPreset whether a value that is already set is kept
 * @param nonKey whether the attribute is meant not to be the key
 * @param types the attribute types that can hold an id
 * @param bean the type of the bean that makes the ids
 * @param ids draws ids from that bean
 * @param preparation what that bean should do before the first transaction
 */
record Scheme<B>(String label, boolean keepPreset, boolean nonKey, List<Class<?>> types, Class<B> bean,
		Function<B, Supplier<Object>> ids, Consumer<B> preparation) {

	private static final List<Class<?>> NUMERIC = List.of(Long.class, long.class, String.class, TypedId.class);

	Scheme(String label, boolean keepPreset, boolean nonKey, List<Class<?>> types, Class<B> bean,
			Function<B, Supplier<Object>> ids) {
		this(label, keepPreset, nonKey, types, bean, ids, (ready) -> {
		});
	}

	/** Returns null for an annotation that is not one of ours. */
	static @Nullable Scheme<?> of(Annotation annotation) {
		if (annotation instanceof SnowflakeId id) {
			return new Scheme<>("@SnowflakeId", id.keepPreset(), id.nonKey(), NUMERIC, SnowflakeGenerator.class,
					(ids) -> id.bitReversed() ? () -> BitReversal.reverse(ids.nextId()) : ids::nextId);
		}
		if (annotation instanceof BlockId id) {
			return new Scheme<>("@BlockId", id.keepPreset(), id.nonKey(), NUMERIC, BlockCounters.class,
					(counters) -> counters.counter(id.value())::next,
					(counters) -> counters.counter(id.value()).prepare());
		}
		if (annotation instanceof UuidV7Id id) {
			return new Scheme<>("@UuidV7Id", id.keepPreset(), id.nonKey(), List.of(UUID.class, String.class),
					UuidV7Generator.class, (uuids) -> uuids::next);
		}
		return null;
	}

	/** Returns null if there is no bean. */
	@Nullable Supplier<Object> idsFrom(BeanFactory beans) {
		B source = beans.getBeanProvider(this.bean).getIfAvailable();
		return (source != null) ? this.ids.apply(source) : null;
	}

	void prepare(BeanFactory beans) {
		beans.getBeanProvider(this.bean).ifAvailable(this.preparation);
	}

}
