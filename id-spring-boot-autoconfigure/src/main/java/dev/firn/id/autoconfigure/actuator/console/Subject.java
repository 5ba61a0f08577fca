package dev.firn.id.autoconfigure.actuator.console;

import java.util.Optional;

import dev.firn.id.GeneratorStatus;
import dev.firn.id.internal.text.Warnings;
import dev.firn.id.internal.text.Warnings.Topic;

/**
 * One generator under diagnosis.
 *
 * @param name empty for the unnamed one
 * @param status its state
 */
record Subject(String name, GeneratorStatus status) {

	Optional<String> warning(Topic topic) {
		return Warnings.in(this.status.warnings())
			.stream()
			.filter((warning) -> warning.topic() == topic)
			.map((warning) -> warning.text())
			.findFirst();
	}

	/** Returns "the grant of generator web" for "the grant", if this one has a name. */
	String its(String noun) {
		return this.name.isEmpty() ? noun : noun + " of generator " + this.name;
	}

}
