package dev.firn.id.autoconfigure.actuator.console;

import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import dev.firn.id.GeneratorStatus;
import dev.firn.id.GeneratorStatus.ClockState;
import dev.firn.id.GeneratorStatus.NodeState;
import dev.firn.id.block.CounterStatus;
import dev.firn.id.internal.text.Warnings;
import dev.firn.id.internal.text.Warnings.Topic;
import dev.firn.id.internal.text.Warnings.Warning;
import org.jspecify.annotations.Nullable;

/**
 * Traces states and warnings to their causes. Symptoms with the same key are merged into
 * one finding, which keeps the wording of the first, so the most telling are added first.
 */
final class Diagnosis {

	private static final String LEDGER = "ledger";

	private static final String NO_RESTARTS = ". Do not restart nodes meanwhile: they cannot start without it.";

	/** Only an unlimited runway is longer than this. */
	private static final Duration UNLIMITED = Duration.ofDays(365_000);

	private final Map<String, Card> findings = new LinkedHashMap<>();

	private Diagnosis() {
	}

	/**
	 * Returns a finding for each cause.
	 * @param generators the unnamed one first
	 * @param unreadable why the fleet could not be read just now, if it could not
	 * @param warnings the rest of health's
	 */
	static List<Card> of(List<Subject> generators, Counters counters, @Nullable String unreadable,
			List<String> warnings) {
		Diagnosis diagnosis = new Diagnosis();
		generators.forEach(diagnosis::clock);
		generators.forEach(diagnosis::number);
		diagnosis.ledger(generators, unreadable);
		generators.forEach(diagnosis::heartbeat);
		diagnosis.counterStore(counters);
		diagnosis.halts(counters);
		generators.forEach(diagnosis::setUp);
		Stream.concat(counters.standingWarnings(), warnings.stream()).forEach(diagnosis::other);
		return List.copyOf(diagnosis.findings.values());
	}

	private void clock(Subject subject) {
		String error = subject.warning(Topic.CLOCK).orElse("");
		switch (subject.status().clock()) {
			case BEHIND -> add(new Card("behind", true, "The clock is behind", "", error,
					"Correct the clock, or wait that long. No restart is needed."));
			case CONTRADICTED -> add(new Card("ahead", true, "The clock is ahead of the ledger's", "", error,
					"Correct the clock that is wrong, or bring the ledger back."));
			case JUMPED ->
				add(new Card("ahead", false, "The clock has jumped", "", error, "Nothing, unless it happens again."));
			case EXHAUSTED ->
				add(new Card("exhausted " + subject.name(), true, subject.its("The layout") + " has run out", "", error,
						"Check the date. If it is right, start with a new namespace and layout."));
			case OK -> {
			}
		}
	}

	private void number(Subject subject) {
		GeneratorStatus status = subject.status();
		if (status.node() == NodeState.LOST) {
			add(new Card("lost", true, "The node number is lost",
					subject.its("Number " + status.number()) + " is no longer this node's.",
					subject.warning(Topic.RENEWAL).orElse(""),
					"An assigned number is replaced by itself. For a fixed one, stop the other holder."));
		}
		if (status.node() == NodeState.CLOSED) {
			add(new Card("closed", true, "A generator is closed", subject.its("The number") + " was given up.", "",
					"Start the application context again."));
		}
	}

	private void ledger(List<Subject> generators, @Nullable String unreadable) {
		// A node with no number fails to renew for that reason, whatever the ledger does.
		List<Subject> failing = generators.stream()
			.filter((it) -> it.status().node() == NodeState.GRANTED || it.status().node() == NodeState.EXPIRED)
			.filter((it) -> it.warning(Topic.RENEWAL).isPresent())
			.toList();
		failing.stream()
			.flatMap((subject) -> subject.warning(Topic.RENEWAL).stream())
			.findFirst()
			.or(() -> Optional.ofNullable(unreadable))
			.ifPresent((error) -> add(new Card(LEDGER, false, "Calls to the ledger fail", "", error,
					"Bring the ledger back" + deadline(failing) + NO_RESTARTS)));
	}

	private static String deadline(List<Subject> failing) {
		return failing.stream()
			.filter((it) -> it.status().canIssue() && it.status().runwayLeft().compareTo(UNLIMITED) < 0)
			.min(Comparator.comparing((it) -> it.status().runwayLeft()))
			.map((first) -> " within " + roundedDown(first.status().runwayLeft()) + ", or "
					+ (first.name().isEmpty() ? "ids stop" : "ids stop, first those of generator " + first.name()))
			.orElse("");
	}

	private static String roundedDown(Duration left) {
		if (left.toHours() > 0) {
			return left.toHours() + " h " + left.toMinutesPart() + " min";
		}
		return ((left.toMinutes() > 0) ? left.toMinutes() + " min " : "") + left.toSecondsPart() + " s";
	}

	/** A late heartbeat and an ended runway are the ledger's doing, if that fails. */
	private void heartbeat(Subject subject) {
		boolean expired = subject.status().node() == NodeState.EXPIRED;
		Optional<String> overdue = subject.warning(Topic.HEARTBEAT);
		if (expired || overdue.isPresent()) {
			add(new Card(this.findings.containsKey(LEDGER) ? LEDGER : "heartbeat", expired, "A heartbeat is overdue",
					expired ? subject.its("The runway") + " has ended." : "", overdue.orElse(""),
					"Look for a full heap, long pauses or a stuck firn- thread. It mends itself when they end."));
		}
	}

	private void counterStore(Counters counters) {
		counters.failure().ifPresent((error) -> {
			Optional<String> dry = counters.that((it) -> it.isExhausted() && !it.halted());
			Optional<String> draining = counters.that((it) -> it.remaining() > 0 && !it.halted());
			String effects = dry.map((some) -> some + " run out. ").orElse("")
					+ draining.map((some) -> some + " only the numbers in memory.").orElse("");
			add(new Card(counters.besideLedger() ? LEDGER : "counters", dry.isPresent(),
					"Calls to the counters' database fail", effects.strip(), error,
					"Remove that cause, and the counters go on by themselves."));
		});
	}

	/** Each error is shown, since each names its own counter's setting. */
	private void halts(Counters counters) {
		List<CounterStatus> halted = counters.all().stream().filter(CounterStatus::halted).toList();
		counters.that(CounterStatus::halted)
			.ifPresent((some) -> add(new Card("halted", halted.stream().anyMatch(CounterStatus::isExhausted),
					some + " halted", "", halted.stream().map(CounterStatus::trouble).collect(Collectors.joining("\n")),
					"Follow the error. This does not end by itself.")));
	}

	private void setUp(Subject subject) {
		for (Warning warning : Warnings.in(subject.status().warnings())) {
			String text = warning.text();
			switch (warning.topic()) {
				case SKEW -> skew(text);
				case MEMORY -> add(new Card("memory", false, "Grants do not outlive this process", "", text,
						"Set firn.node.directory to a directory that survives a restart, or use a shared ledger."));
				case LAYOUT -> layout(subject, text);
				case OTHER -> other(text);
				case CLOCK, RENEWAL, HEARTBEAT -> {
				}
			}
		}
	}

	/** A clock that has stepped differs from the ledger's for that reason. */
	private void skew(String text) {
		if (!this.findings.containsKey("behind") && !this.findings.containsKey("ahead")) {
			add(new Card("skew", false, "The clock differs from the ledger's", "", text,
					"Correct the one that is wrong. The next start would be refused."));
		}
	}

	private void layout(Subject subject, String text) {
		if (subject.status().clock() != ClockState.EXHAUSTED) {
			add(new Card("layout " + subject.name(), false, subject.its("The layout") + " ends within a year", "", text,
					"Plan the change of layout now: it needs all nodes stopped."));
		}
	}

	/**
	 * The text serves as the key: it names a setting, and does not change while the cause
	 * lasts.
	 */
	private void other(String warning) {
		add(new Card(warning, false, "A setting or a store needs attention", "", warning,
				"Correct the setting or mend the store that this names."));
	}

	private void add(Card finding) {
		this.findings.merge(finding.key(), finding, Card::and);
	}

}
