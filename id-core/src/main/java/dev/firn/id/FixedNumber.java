package dev.firn.id;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;

import dev.firn.id.internal.text.Setting;
import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.NodeRecord;

/**
 * Waits for the one configured number, and watches its record meanwhile for signs of a
 * live holder.
 */
final class FixedNumber implements NumberSource {

	private static final Logger logger = System.getLogger(SnowflakeGenerator.class.getName());

	private static final long POLL = 250;

	private static final long GRACE = 60_000;

	private final Settings settings;

	private final int number;

	private boolean waitedBlind;

	private long watchedVersion = NodeRecord.ABSENT;

	private long watchedSince;

	FixedNumber(Settings settings, int number) {
		this.settings = settings;
		this.number = number;
	}

	@Override
	public Choice choose(List<NodeRecord> records, BothClocks now) {
		NodeRecord record = records.stream().filter((it) -> it.number() == this.number).findAny().orElse(null);
		if (record == null) {
			return chooseUnrecorded();
		}
		boolean changed = record.version() != this.watchedVersion;
		boolean firstLook = this.watchedVersion == NodeRecord.ABSENT;
		if (changed) {
			this.watchedVersion = record.version();
			this.watchedSince = this.settings.host().monotonicMillis();
		}
		if (changed && !firstLook && !record.released()) {
			throw new StartRefusedException("Node number " + this.number + " is held by " + now.holderOf(record) + ".",
					"Give each process its own " + Setting.NUMBER + ", or leave that out and let a shared ledger "
							+ "assign one.");
		}
		long wait = remainingWait(record, now);
		if (wait <= 0) {
			this.watchedVersion = NodeRecord.ABSENT;
			return Choice.takeOver(record);
		}
		if (firstLook && wait > POLL) {
			logger.log(Level.INFO, () -> "Waiting " + Text.span(wait) + " for the last grant of node number "
					+ this.number + " to end; it was held by " + now.holderOf(record));
		}
		boolean callersCanWait = wait < this.settings.maxStep() + SnowflakeGenerator.WAIT_MARGIN;
		return callersCanWait ? Choice.waitFor(Math.min(wait, POLL)) : Choice.waitBehind(record, POLL);
	}

	/**
	 * A local ledger may have been wiped with its container, so the wait covers at least
	 * a small step back.
	 */
	private Choice chooseUnrecorded() {
		this.watchedVersion = NodeRecord.ABSENT;
		if (!this.waitedBlind && this.settings.ledger().isLocal() && this.settings.startupWait() > 0) {
			this.waitedBlind = true;
			return Choice.waitFor(this.settings.startupWait());
		}
		return Choice.unused(this.number);
	}

	private long remainingWait(NodeRecord record, BothClocks now) {
		Runway runway = this.settings.runway();
		long patience = (runway.isUnlimited() ? 0 : runway.max()) + GRACE;
		long watched = this.settings.host().monotonicMillis() - this.watchedSince;
		if (record.ceiling() >= now.node() && (record.ceiling() > now.node() + patience || watched > patience + POLL)) {
			throw new StartRefusedException(
					"Node number " + this.number + " is granted until " + Text.time(record.ceiling()) + " to "
							+ now.holderOf(record) + ", and this node's clock reads " + Text.time(now.node())
							+ ": too long to wait.",
					"If this clock is wrong, correct it. Otherwise start again after that time, set another "
							+ Setting.NUMBER + ", or free this one if its holder is dead.");
		}
		// A holder whose clock is slower than ours has a ceiling that looks passed, so it
		// must also have fallen silent.
		long silence = Math.max(now.silenceOf(record), watched);
		long untilSilent = record.released() ? 0 : runway.silence() - silence;
		return Math.max(record.ceiling() + 1 - now.node(), untilSilent);
	}

}
