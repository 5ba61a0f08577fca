package dev.firn.id.autoconfigure.internal.node;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.internal.binding.FirnProperties;
import dev.firn.id.autoconfigure.internal.binding.GeneratorKeys;

/** Starts a named generator: on the node source, or in a test slice in memory. */
@FunctionalInterface
public interface GeneratorStarter {

	Started start(GeneratorKeys keys, FirnProperties properties, IdLayout layout);

	/** A running generator, and the name of its number's source. */
	record Started(SnowflakeGenerator generator, String source) {
	}

}
