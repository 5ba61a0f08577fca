package dev.firn.id.autoconfigure.internal.node;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.internal.binding.GeneratorKeys;

/** A running generator of {@code firn.generators}. */
public record NamedGenerator(GeneratorKeys keys, String namespace, String source, SnowflakeGenerator generator) {

	public String name() {
		return this.keys.name();
	}

}
