package dev.firn.id.autoconfigure.console;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

import dev.firn.id.GeneratorStatus;
import dev.firn.id.GeneratorStatus.NodeState;
import dev.firn.id.block.CounterStatus;
import dev.firn.id.internal.text.Text;
import dev.firn.id.internal.text.Warnings;
import dev.firn.id.internal.text.Warnings.Warning;

/** Turns states and warnings into findings, each with what to do about it. */
final class Diagnosis {

	private final List<Finding> findings = new ArrayList<>();

	private Diagnosis() {
	}

	/**
	 * Returns a finding for each state that is amiss, and for each warning.
	 * @param generators the unnamed one first
	 * @param warnings the rest of health's, which may repeat those of the counters
	 */
	static List<Finding> of(List<Subject> generators, List<CounterStatus> counters, List<String> warnings) {
		Diagnosis diagnosis = new Diagnosis();
		generators.forEach(diagnosis::generator);
		counters.forEach(diagnosis::counter);
		warnings.stream().map(Diagnosis::other).forEach(diagnosis::add);
		return List.copyOf(diagnosis.findings);
	}

	private void generator(Subject subject) {
		GeneratorStatus status = subject.status();
		if (status.node() != NodeState.GRANTED) {
			add(grant(subject));
		}
		Warnings.in(status.warnings()).forEach((warning) -> add(explain(subject, warning)));
	}

	private static Finding explain(Subject subject, Warning warning) {
		GeneratorStatus status = subject.status();
		String text = warning.text();
		return switch (warning.topic()) {
			case CLOCK -> clock(subject, text);
			case RENEWAL -> subject.finding("renewal", false, "The grant cannot be renewed", text,
					"Bring the ledger back"
							+ (status.canIssue()
									? " within " + Text.span(status.runwayLeft().toMillis()) + ", or ids stop" : "")
							+ ". Do not restart nodes meanwhile: they cannot start without it.");
			case HEARTBEAT -> subject.finding("heartbeat", false, "A heartbeat is overdue", text,
					"Look for a full heap, long pauses or a stuck firn- thread. It mends itself when they end.");
			case SKEW -> new Finding("skew", false, "The clock differs from the ledger's", text,
					"Correct the one that is wrong. The next start would be refused.");
			case MEMORY -> new Finding("memory", false, "Grants do not outlive this process", text,
					"Set firn.node.directory to a directory that survives a restart, or use a shared ledger.");
			case LAYOUT -> subject.finding("layout", false, "The layout ends within a year", text,
					"Plan the change of layout now: it needs all nodes stopped.");
			case OTHER -> other(text);
		};
	}

	private static Finding clock(Subject subject, String detail) {
		return switch (subject.status().clock()) {
			case BEHIND -> new Finding("behind", true, "The clock is behind", detail,
					"Correct the clock, or wait that long. No restart is needed.");
			case CONTRADICTED -> new Finding("ahead", true, "The clock is ahead of the ledger's", detail,
					"Correct the clock that is wrong, or bring the ledger back.");
			case EXHAUSTED -> subject.finding("clock", true, "The layout has run out", detail,
					"Check the date. If it is right, start with a new namespace and layout.");
			case JUMPED, OK ->
				new Finding("jumped", false, "The clock has jumped", detail, "Nothing, unless it happens again.");
		};
	}

	private static Finding grant(Subject subject) {
		GeneratorStatus status = subject.status();
		return switch (status.node()) {
			case EXPIRED -> subject.finding("grant", true, "The runway has ended",
					"The grant of number " + status.number() + " ended at " + status.grantedUntil() + ".",
					"Bring the ledger back. The node renews by itself.");
			case LOST -> subject.finding("grant", true, "The node number is lost",
					"Number " + status.number() + " is no longer this node's.",
					"An assigned number is replaced by itself. For a fixed one, stop the other holder.");
			case CLOSED, GRANTED -> subject.finding("grant", true, "The generator is closed",
					"It was stopped, and holds no number.", "Start the application context again.");
		};
	}

	private void counter(CounterStatus counter) {
		if (counter.trouble() != null) {
			this.findings.add(new Finding("counter " + counter.name(), counter.isExhausted(),
					"Counter " + counter.name() + (counter.isExhausted() ? " has run out" : " cannot fetch numbers"),
					counter.trouble(), "Remove that cause, and the counter goes on by itself."
							+ (counter.isExhausted() ? "" : " It has " + counter.remaining() + " numbers left.")));
		}
	}

	private static Finding other(String warning) {
		return new Finding(warning, false, "A setting or a store needs attention", warning,
				"Correct the setting or mend the store that this names. Ids are issued meanwhile.");
	}

	/** What is wrong with the ledger or the clock is wrong for all, and is said once. */
	private void add(Finding finding) {
		if (this.findings.stream()
			.noneMatch((said) -> said.key().equals(finding.key()) || said.detail().equals(finding.detail()))) {
			this.findings.add(finding);
		}
	}

	/**
	 * One generator.
	 *
	 * @param name empty for the unnamed one
	 * @param status its state
	 * @param reword makes a warning name this generator's properties
	 */
	record Subject(String name, GeneratorStatus status, UnaryOperator<String> reword) {

		Finding finding(String key, boolean stopsIds, String title, String detail, String remedy) {
			return new Finding(this.name + ":" + key, stopsIds,
					this.name.isEmpty() ? title : "Generator " + this.name + ": " + title, this.reword.apply(detail),
					remedy);
		}

	}

}
