package dev.firn.id;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

import dev.firn.id.ClockGuard.Reading;
import dev.firn.id.GeneratorStatus.ClockState;
import dev.firn.id.GeneratorStatus.NodeState;
import dev.firn.id.IdUnavailableException.Reason;
import dev.firn.id.internal.text.Setting;
import dev.firn.id.internal.text.Text;
import dev.firn.id.internal.text.Warnings;
import dev.firn.id.internal.text.Warnings.Topic;
import dev.firn.id.internal.text.Warnings.Warning;
import dev.firn.id.ledger.MemoryLedger;

/**
 * Puts a generator's state into words, as a status or as a refusal. Never calls the
 * ledger.
 */
record StatusBuilder(Settings settings, ClockGuard guard, GeneratorTotals totals, Keeper keeper, Grant grant) {

	private static final long YEAR = Duration.ofDays(365).toMillis();

	GeneratorStatus status() {
		Reading reading = this.guard.observe();
		NodeState node = nodeState(reading);
		long left = (node == NodeState.GRANTED) ? Math.max(this.grant.ceiling() - reading.trusted(), 0) : 0;
		return new GeneratorStatus(reading.state(), reading.behind(), reading.ahead(), node, this.grant.number(),
				this.settings.holder(), Instant.ofEpochMilli(this.grant.ceiling()), Duration.ofMillis(left),
				this.keeper.freeNumbers(), warnings(reading), this.totals.snapshot(this.grant));
	}

	private NodeState nodeState(Reading reading) {
		if (this.keeper.isClosed()) {
			return NodeState.CLOSED;
		}
		if (this.grant.hasEnded()) {
			return NodeState.LOST;
		}
		boolean expired = reading.trusted() > this.grant.ceiling() && reading.state() != ClockState.EXHAUSTED;
		return expired ? NodeState.EXPIRED : NodeState.GRANTED;
	}

	private Warnings warnings(Reading reading) {
		List<Warning> warnings = new ArrayList<>();
		if (reading.state() != ClockState.OK) {
			warnings.add(new Warning(Topic.CLOCK, reading.describe()));
		}
		long silence = this.keeper.overdueSilence();
		if (this.keeper.trouble() != null) {
			warnings.add(new Warning(Topic.RENEWAL, "The grant cannot be renewed." + cause()));
		}
		else if (silence > 0) {
			warnings.add(new Warning(Topic.HEARTBEAT,
					"The heartbeat is overdue: the grant was last renewed " + Text.span(silence) + " ago."));
		}
		long skew = this.guard.excessSkew();
		if (skew != 0) {
			warnings.add(new Warning(Topic.SKEW, Text.skew(skew)));
		}
		if (this.settings.layout().lastMillis() - reading.trusted() <= YEAR) {
			warnings.add(new Warning(Topic.LAYOUT,
					"The layout's time bits run out at " + this.settings.layout().lastsUntil()
							+ ". Move to a new namespace with a wider layout and "
							+ this.settings.names().of(Setting.MINIMUM_ID) + " before then."));
		}
		Topic topic = (this.settings.ledger() instanceof MemoryLedger) ? Topic.MEMORY : Topic.OTHER;
		this.settings.ledger().warnings().forEach((text) -> warnings.add(new Warning(topic, text)));
		return new Warnings(warnings);
	}

	/**
	 * Explains why the reading {@code now}, taken when {@code latest} was the highest
	 * trusted one, gave no id.
	 */
	IdUnavailableException refusal(Reason reason, ClockState clock, long latest, long now) {
		this.totals.refusals.incrementAndGet();
		String message = switch (reason) {
			case CLOCK_BEHIND, CLOCK_AHEAD, TIME_EXHAUSTED ->
				new Reading(clock, latest, latest - now, now - latest).describe();
			case COUNTER_FULL -> "Each millisecond's " + this.settings.layout().idsPerMillisecond()
					+ " ids were taken for as long as a caller may wait. Check that the clock runs, or add nodes.";
			case GRANT_EXPIRED -> "The grant of node number " + this.grant.number() + " ended at "
					+ Text.time(this.grant.ceiling()) + " and has not been renewed." + cause();
			case NO_NUMBER -> "This node holds no node number at present." + cause();
			case CLOSED -> "The generator is closed.";
		};
		Duration retryAfter = Duration.ofMillis((reason == Reason.CLOCK_BEHIND) ? latest - now : 1_000);
		return new IdUnavailableException(reason, retryAfter, message);
	}

	private String cause() {
		String trouble = this.keeper.trouble();
		return (trouble != null) ? " " + trouble : "";
	}

}
