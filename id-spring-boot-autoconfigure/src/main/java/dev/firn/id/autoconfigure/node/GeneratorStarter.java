package dev.firn.id.autoconfigure.node;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.properties.FirnProperties;
import dev.firn.id.autoconfigure.properties.GeneratorKeys;

/** Starts a named generator: on the node source, or in a test slice in memory. */
@FunctionalInterface
public interface GeneratorStarter {

	Started start(GeneratorKeys keys, FirnProperties properties, IdLayout layout);

	/** A running generator, and the name of its number's source. */
	record Started(SnowflakeGenerator generator, String source) {
	}

}
