package dev.firn.id;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

import dev.firn.id.internal.text.Setting;
import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.NodeRecord;
import org.jspecify.annotations.Nullable;

/**
 * What must hold before a node writes anything to the ledger. Each check throws
 * {@link StartRefusedException}.
 */
final class StartChecks {

	private final Settings settings;

	private final IdLayout layout;

	StartChecks(Settings settings) {
		this.settings = settings;
		this.layout = settings.layout();
	}

	void clockFitsLayout(long now) {
		if (now < this.layout.epochMillis()) {
			throw new StartRefusedException(name(Setting.EPOCH) + ": " + this.layout.epoch()
					+ " is in the future; the clock reads " + Text.time(now) + ".",
					"Correct the clock, or choose an epoch in the past.")
				.about(name(Setting.EPOCH));
		}
		if (now > this.layout.lastMillis()) {
			throw new StartRefusedException(
					name(Setting.LAYOUT) + ": " + this.layout + " ran out of time bits at " + this.layout.lastsUntil()
							+ "; the clock reads " + Text.time(now) + ".",
					"Correct the clock, or choose a later " + name(Setting.EPOCH) + " or more "
							+ name(Setting.TIME_BITS) + ".");
		}
	}

	void idsExceedMinimum(long now) {
		long minimum = this.settings.minimumId();
		long needed = (minimum >>> this.layout.timeShift()) + 1;
		if (minimum == 0 || now - this.layout.epochMillis() >= needed) {
			return;
		}
		String remedy = "No epoch clears it with " + this.layout.bits() + " bits: choose a wider layout.";
		if (needed < this.layout.maxTime()) {
			Instant epoch = Instant.ofEpochMilli(now - needed).truncatedTo(ChronoUnit.DAYS);
			remedy = "Set " + name(Setting.EPOCH) + " to " + epoch + " or earlier; ids then last until "
					+ epoch.plusMillis(this.layout.maxTime()) + ".";
		}
		throw new StartRefusedException(name(Setting.MINIMUM_ID) + ": " + minimum + " is not below the ids that "
				+ this.layout + " makes now, which start at " + this.layout.minIdAt(Instant.ofEpochMilli(now)) + ".",
				remedy)
			.about(name(Setting.MINIMUM_ID));
	}

	void clocksAgree(long excessSkew) {
		if (excessSkew != 0) {
			throw new StartRefusedException(Text.skew(excessSkew), "Correct the clock that is wrong, or raise "
					+ Setting.MAX_SKEW + " from " + Text.span(this.settings.maxSkew()) + ".");
		}
	}

	/**
	 * To expect version 0 is to expect no record, so such a write would never succeed.
	 */
	void canBeReplaced(@Nullable NodeRecord record) {
		if (record != null && record.version() == NodeRecord.ABSENT) {
			throw new StartRefusedException(
					"The record of node number " + record.number() + " in namespace '" + this.settings.namespace()
							+ "' has version 0, which no write can replace.",
					"Give it any other version, and keep its ceiling.");
		}
	}

	/**
	 * The layout as ledgers store it. This is a stored format: compared as text, and
	 * never to be reworded.
	 */
	String layoutRecord() {
		return "v1 bits=" + this.layout.bits() + " epoch=" + this.layout.epoch();
	}

	void layoutMatches(String recorded) {
		if (!recorded.equals(layoutRecord())) {
			throw new StartRefusedException("""
					%s differs from the layout recorded for namespace '%s', and two layouts can make the same id.
					    recorded:   %s
					    configured: %s""".formatted(name(Setting.LAYOUT), this.settings.namespace(),
					Text.printable(recorded), layoutRecord()),
					"""
							Configure the recorded layout: services whose ids must never be equal need one namespace, and so one layout.
							If this service has made ids with its own, also set %s to the largest of them.
							Or, to change the layout for every node, stop them all and take one of two ways:
							  - If no id made so far is worth keeping, reset the namespace:
							    %s
							  - Otherwise set %s to a new name, and %s to the largest id made so far.
							A new namespace for this service alone ends the guarantee: ids of two namespaces can be equal."""
						.formatted(name(Setting.MINIMUM_ID),
								this.settings.ledger().resetStatement(this.settings.namespace()),
								name(Setting.NAMESPACE), name(Setting.MINIMUM_ID)));
		}
	}

	private String name(Setting setting) {
		return this.settings.names().of(setting);
	}

}
