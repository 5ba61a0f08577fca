package dev.firn.id.autoconfigure.node;

import java.util.Objects;

import dev.firn.id.CounterStart;
import dev.firn.id.autoconfigure.properties.FirnProperties;
import dev.firn.id.autoconfigure.properties.GeneratorKeys;
import dev.firn.id.autoconfigure.properties.LayoutProperties;
import dev.firn.id.autoconfigure.properties.Spelling;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.handler.IgnoreTopLevelConverterNotFoundBindHandler;

/**
 * The settings of one named generator.
 *
 * @param namespace Name of the set of nodes that never share an id of this generator. By
 * default, the generator's name.
 * @param layout Epoch and bit split. What is not set comes from firn.layout.
 * @param counterStart Where the counter starts in a quiet millisecond. By default, as
 * firn.counter-start.
 * @param minimumId Largest id of a system that this generator replaces.
 */
record GeneratorProperties(String namespace, LayoutProperties layout, @Nullable CounterStart counterStart,
		@Nullable Long minimumId) {

	private static final LayoutProperties NO_LAYOUT = new LayoutProperties(null, null, null, null, null);

	static GeneratorProperties bind(GeneratorKeys keys, Binder binder) {
		// The inner handler lets an empty heading pass.
		BindHandler spelling = new Spelling(new IgnoreTopLevelConverterNotFoundBindHandler());
		String prefix = keys.prefix();
		return new GeneratorProperties(
				binder.bind(prefix + ".namespace", Bindable.of(String.class), spelling).orElse(keys.name()),
				binder.bind(prefix + ".layout", Bindable.of(LayoutProperties.class), spelling).orElse(NO_LAYOUT),
				binder.bind(prefix + ".counter-start", Bindable.of(CounterStart.class), spelling).orElse(null),
				binder.bind(prefix + ".minimum-id", Bindable.of(Long.class), spelling).orElse(null));
	}

	/** Returns the application's settings with these in their place. */
	FirnProperties over(FirnProperties shared) {
		return new FirnProperties(shared.enabled(), this.namespace,
				Objects.requireNonNullElse(this.counterStart, shared.counterStart()), this.minimumId, shared.clock(),
				shared.health());
	}

}
