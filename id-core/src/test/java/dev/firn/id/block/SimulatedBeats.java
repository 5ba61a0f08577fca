package dev.firn.id.block;

import dev.firn.id.internal.receipts.Beat;
import dev.firn.id.internal.receipts.BeatStore;
import dev.firn.id.internal.seal.Seal;
import dev.firn.id.internal.seal.SealReading;
import dev.firn.id.internal.seal.SealStore;

/** One start's way to the heartbeats and the seal of one database. */
final class SimulatedBeats implements BeatStore, SealStore {

	private final SimulatedCounterNode node;

	private final SimulatedDatabase database;

	private final CounterSimulation world;

	private long confirmed;

	/** The primary when the first beat was confirmed. */
	private long beatingSince = Long.MAX_VALUE;

	/** The latest primary that was seen to have the last confirmed beat. */
	private long survivedOn;

	SimulatedBeats(SimulatedCounterNode node, SimulatedDatabase database, CounterSimulation world) {
		this.node = node;
		this.database = database;
		this.world = world;
	}

	@Override
	public Beat.Survey beat(Beat beat) {
		Beat.Survey survey = this.node.call(this.database, () -> this.database.beat(beat));
		if (survey.seal().isSettled()) {
			this.confirmed = beat.serial();
			this.beatingSince = Math.min(this.beatingSince, this.database.primary);
		}
		return survey;
	}

	@Override
	public long lastBeat(long name) {
		long needed = this.confirmed;
		return this.node.call(this.database, () -> {
			long stored = this.database.lastBeat(name);
			if (needed > 0 && stored >= needed) {
				this.survivedOn = this.database.primary;
			}
			return stored;
		});
	}

	@Override
	public SealStore seal() {
		return this;
	}

	@Override
	public SealReading readSeal() {
		return this.node.call(this.database, this.database::readSeal);
	}

	@Override
	public void replaceSeal(Seal expected, Seal next) {
		this.node.call(this.database, () -> {
			if (this.database.replaceSeal(expected, next) && expected != null) {
				this.world.verdict.run(() -> this.world.copies.resealed(this.database, expected, next,
						this.beatingSince <= expected.signs().primary(), this.survivedOn >= next.signs().primary()));
			}
			return true;
		});
	}

	@Override
	public long lastHeard() {
		return this.node.call(this.database, this.database::lastHeard);
	}

}
