package dev.firn.id;

import java.time.Instant;

import dev.firn.id.LossWatch.Past;
import dev.firn.id.internal.text.Setting;
import dev.firn.id.internal.text.Text;

import static dev.firn.id.internal.text.InvalidSettingException.requireWithin;

/** What a backfill refuses, and the words for it. */
record BackfillChecks(Settings settings, LossWatch watch) {

	private static final String NAME_ONE = "name a node number that nothing has used for those times, with "
			+ "backfill(number).";

	void canBegin() {
		if (this.settings.ledger().isLocal()) {
			throw new StartRefusedException(
					"A backfill needs a ledger that all nodes share, and this one is local to a machine or a process, "
							+ "so it cannot tell which numbers were used in the past.",
					"Choose a database, Redis or ZooKeeper with " + Setting.LEDGER + ".");
		}
		Integer number = this.settings.number();
		if (number != null) {
			requireWithin("number", number, this.settings.firstNumber(), this.settings.lastNumber());
		}
		if (number == null && this.watch.knowsOfALoss()) {
			throw afterALoss();
		}
		if (number == null && this.settings.zone() == null && this.settings.layout().isAnotherSystems()) {
			throw new StartRefusedException(
					"The layout " + this.settings.layout()
							+ " is another system's, and the ledger does not know which numbers that system used.",
					"Leave its numbers out with " + Setting.ZONES + ", or " + NAME_ONE);
		}
	}

	/**
	 * Asks whether the records that were just read can be trusted. A caller who names the
	 * number vouches for it in the ledger's place.
	 * @return false if that is not decided yet
	 */
	boolean ledgerKnowsThePast() {
		Past past = (this.settings.number() != null) ? Past.WHOLE : this.watch.askAboutThePast();
		if (past == Past.LOST) {
			throw afterALoss();
		}
		return past == Past.WHOLE;
	}

	private static StartRefusedException afterALoss() {
		return new StartRefusedException(
				"The ledger has had an incident, so it may have forgotten numbers that were used.",
				"To backfill, " + NAME_ONE);
	}

	void canFollow(Instant previous, Instant instant) {
		IdLayout layout = this.settings.layout();
		if (instant.isBefore(layout.epoch())) {
			throw new IllegalArgumentException(instant + " is before the epoch, " + layout.epoch()
					+ ", so no id can carry it. Give such rows the epoch as their time, which keeps their order; or, if "
					+ "no id is stored yet, choose an earlier " + Setting.EPOCH + ".");
		}
		if (instant.isBefore(previous)) {
			throw new IllegalArgumentException(instant + " is earlier than the instant before it, " + previous
					+ ". Sort the rows by time, oldest first, or open another backfill for the earlier ones.");
		}
		long minimum = this.settings.minimumId();
		if (minimum > 0 && !layout.isOver(instant) && layout.minIdAt(instant) <= minimum) {
			throw new IllegalArgumentException("The ids of " + instant + " start at " + layout.minIdAt(instant)
					+ ", which is not above " + Setting.MINIMUM_ID + ", " + minimum
					+ ", so the old system may have made them. Leave such rows their old ids, or give them "
					+ Text.time(layout.epochMillis() + (minimum >>> layout.timeShift()) + 1) + " as their time.");
		}
	}

	IllegalArgumentException inTheFuture(Instant instant, long present) {
		return new IllegalArgumentException(instant + " is in the future; the clock reads " + Text.time(present)
				+ ". Check the row's time and its time zone, or give the row an id from nextId().");
	}

}
