package dev.firn.id.autoconfigure.console;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

import dev.firn.id.GeneratorStatus;
import dev.firn.id.GeneratorStatus.ClockState;
import dev.firn.id.GeneratorStatus.NodeState;
import dev.firn.id.block.CounterStatus;
import dev.firn.id.internal.text.Text;

/** Turns states and warnings into findings, each with what to do about it. */
final class Diagnosis {

	private final List<Finding> findings = new ArrayList<>();

	private Diagnosis() {
	}

	/**
	 * Returns a finding for each state that is amiss, and for each warning.
	 * @param generators the unnamed one first
	 * @param warnings all that health has, which include those of the other two
	 */
	static List<Finding> of(List<Subject> generators, List<CounterStatus> counters, List<String> warnings) {
		Diagnosis diagnosis = new Diagnosis();
		generators.forEach(diagnosis::generator);
		counters.forEach(diagnosis::counter);
		warnings.forEach(diagnosis::other);
		return List.copyOf(diagnosis.findings);
	}

	private void generator(Subject subject) {
		GeneratorStatus status = subject.status();
		if (status.clock() != ClockState.OK) {
			add(clock(subject));
		}
		if (status.node() != NodeState.GRANTED) {
			add(grant(subject));
		}
		warning(subject, "renewal", "The grant cannot be renewed", "The grant cannot be renewed",
				"Bring the ledger back" + (status.canIssue()
						? " within " + Text.span(status.runwayLeft().toMillis()) + ", or ids stop" : "")
						+ ". Do not restart nodes meanwhile: they cannot start without it.");
		warning(subject, "heartbeat", "The heartbeat is overdue", "A heartbeat is overdue",
				"Look for a full heap, long pauses or a stuck firn- thread. It mends itself when they end.");
		warning(subject, "skew", "This node's clock is", "The clock differs from the ledger's",
				"Correct the one that is wrong. The next start would be refused.");
		warning(subject, "memory", "Grants are kept in memory", "Grants do not outlive this process",
				"Set firn.node.directory to a directory that survives a restart, or use a shared ledger.");
		warning(subject, "layout", "The layout's time bits run out", "The layout ends within a year",
				"Plan the change of layout now: it needs all nodes stopped.");
	}

	private static Finding clock(Subject subject) {
		ClockState state = subject.status().clock();
		// A clock that is not trusted is always the first warning.
		String detail = subject.status().warnings().get(0);
		return switch (state) {
			case BEHIND -> subject.finding("clock", true, "The clock is behind", detail,
					"Correct the clock, or wait that long. No restart is needed.");
			case CONTRADICTED -> subject.finding("clock", true, "The clock is ahead of the ledger's", detail,
					"Correct the clock that is wrong, or bring the ledger back.");
			case EXHAUSTED -> subject.finding("clock", true, "The layout has run out", detail,
					"Check the date. If it is right, start with a new namespace and layout.");
			case JUMPED, OK ->
				subject.finding("clock", false, "The clock has jumped", detail, "Nothing, unless it happens again.");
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

	private void warning(Subject subject, String key, String start, String title, String remedy) {
		subject.status()
			.warnings()
			.stream()
			.filter((warning) -> warning.startsWith(start))
			.forEach((warning) -> add(subject.finding(key, false, title, warning, remedy)));
	}

	private void counter(CounterStatus counter) {
		if (counter.trouble() != null) {
			this.findings.add(new Finding("counter " + counter.name(), counter.isExhausted(),
					"Counter " + counter.name() + (counter.isExhausted() ? " has run out" : " cannot fetch numbers"),
					counter.trouble(), "Remove that cause, and the counter goes on by itself."
							+ (counter.isExhausted() ? "" : " It has " + counter.remaining() + " numbers left.")));
		}
	}

	private void other(String warning) {
		add(new Finding(withoutSpans(warning), false, "A setting or a store needs attention", warning,
				"Correct the setting or mend the store that this names. Ids are issued meanwhile."));
	}

	/** What is wrong with the ledger or the clock is wrong for all, and is said once. */
	private void add(Finding finding) {
		if (this.findings.stream().noneMatch((said) -> isSame(said.detail(), finding.detail()))) {
			this.findings.add(finding);
		}
	}

	/** Health puts a generator's name in front, and read its clock a moment apart. */
	private static boolean isSame(String detail, String warning) {
		return withoutSpans(warning).contains(withoutSpans(detail));
	}

	private static String withoutSpans(String warning) {
		return warning.replaceAll("\\d+ (ms|s|min|h|days)\\b", "");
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
