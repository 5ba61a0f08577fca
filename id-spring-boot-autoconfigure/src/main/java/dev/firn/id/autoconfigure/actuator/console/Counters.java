package dev.firn.id.autoconfigure.actuator.console;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

import dev.firn.id.block.CounterStatus;
import dev.firn.id.internal.text.Warnings;
import dev.firn.id.internal.text.Warnings.Topic;
import dev.firn.id.internal.text.Warnings.Warning;

/**
 * The counters under diagnosis.
 *
 * @param all those in use
 * @param warnings what is known of their store
 * @param besideLedger whether that store is also the ledger's
 */
record Counters(List<CounterStatus> all, List<String> warnings, boolean besideLedger) {

	static final Counters NONE = new Counters(List.of(), List.of(), false);

	private static final int NAMED_AT_MOST = 5;

	/** Returns the error of the store's heartbeat or of a fetch, if calls fail. */
	Optional<String> failure() {
		// The heartbeat's comes first: a fetch that timed out can only guess at why.
		return Stream
			.concat(Warnings.in(this.warnings).stream().filter((it) -> it.topic() != Topic.OTHER).map(Warning::text),
					this.all.stream().filter(Counters::isCutOff).map(CounterStatus::trouble))
			.findFirst();
	}

	/** Returns the warnings about how the store is set up. */
	Stream<String> standingWarnings() {
		return Warnings.in(this.warnings).stream().filter((it) -> it.topic() == Topic.OTHER).map(Warning::text);
	}

	static boolean isCutOff(CounterStatus counter) {
		return counter.trouble() != null && !counter.halted();
	}

	/** Returns "Counter a has" or "Counters a, b have", if the test holds for any. */
	Optional<String> that(Predicate<CounterStatus> test) {
		List<String> names = this.all.stream().filter(test).map(CounterStatus::name).toList();
		if (names.size() < 2) {
			return names.stream().findFirst().map((name) -> "Counter " + name + " has");
		}
		int more = names.size() - NAMED_AT_MOST;
		return Optional.of("Counters " + String.join(", ", names.stream().limit(NAMED_AT_MOST).toList())
				+ ((more > 0) ? " and " + more + " more" : "") + " have");
	}

}
