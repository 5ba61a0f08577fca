package dev.firn.id.autoconfigure.node;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.properties.GeneratorKeys;

/** A running generator of {@code firn.generators}. */
public record NamedGenerator(GeneratorKeys keys, String namespace, String source, SnowflakeGenerator generator) {

	public String name() {
		return this.keys.name();
	}

}
