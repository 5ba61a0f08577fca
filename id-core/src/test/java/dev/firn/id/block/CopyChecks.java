package dev.firn.id.block;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

import dev.firn.id.Count;
import dev.firn.id.internal.receipts.Lifts.Lift;
import dev.firn.id.internal.receipts.Visit.Entry;
import dev.firn.id.internal.seal.Seal;
import dev.firn.id.internal.seal.SealKeeper;

import static dev.firn.id.block.CounterChecks.require;

/**
 * Judges what needs no survivor: how far each loss is covered by the server's signs and
 * the application's rows, and whether a promotion was judged rightly.
 */
final class CopyChecks {

	private final CounterSimulation world;

	private final long leap;

	private final List<Loss> losses = new ArrayList<>();

	private final List<Promotion> promotions = new ArrayList<>();

	CopyChecks(CounterSimulation world, long leap) {
		this.world = world;
		this.leap = leap;
	}

	/** A loss that leaves no sign, such as a copy of the files. */
	Loss wentBack(SimulatedDatabase database) {
		// The other servers' values can no longer be read as they were.
		this.losses.forEach((earlier) -> earlier.onOtherServers = 0);
		Loss loss = new Loss(database, this.world.checks.now(), database.known(), database.row());
		this.losses.add(loss);
		return loss;
	}

	/** A restored dump, or a promotion of a server that lags. */
	void copied(SimulatedDatabase database, boolean promotion) {
		Loss loss = wentBack(database);
		loss.shows = database.readSeal().seal() != null;
		loss.promotedTo = promotion ? database.primary : 0;
		loss.inRows = this.world.highestInRows();
		loss.onOtherServers = this.world.databases.stream().mapToLong(SimulatedDatabase::row).max().orElseThrow();
	}

	/** Firn's tables are gone with every node, and the application's rows remain. */
	void dropped(SimulatedDatabase database) {
		Loss loss = wentBack(database);
		loss.isDrop = true;
		loss.inRows = this.world.highestInRows();
	}

	void promoted(SimulatedDatabase database) {
		this.promotions.add(new Promotion(database, database.primary, this.world.millis()));
	}

	/**
	 * @param ranBefore whether the writer had a beat confirmed under the old seal
	 * @param survived whether it has found its last beat on the new primary
	 */
	void resealed(SimulatedDatabase database, Seal before, Seal after, boolean ranBefore, boolean survived) {
		if (before.signs().table() != after.signs().table()) {
			return;
		}
		if (before.copiedAt() == after.copiedAt()) {
			require(survived, "a promotion was passed as whole with no surviving heartbeat");
			this.losses.stream()
				.filter((loss) -> loss.database == database && loss.promotedTo != 0)
				.filter((loss) -> loss.promotedTo <= after.signs().primary())
				.forEach((loss) -> loss.shows = false);
		}
		else if (this.losses.isEmpty()) {
			long since = this.promotions.stream()
				.filter((it) -> it.database() == database && it.primary() > before.signs().primary())
				.mapToLong(Promotion::millis)
				.min()
				.orElseThrow();
			boolean heard = database.lastHeard() >= this.world.millis() - SealKeeper.RECENTLY;
			require(!ranBefore, "a running node took a switchover for a copy");
			require(!heard || this.world.millis() - since >= SealKeeper.WAIT,
					"a newcomer did not leave a switchover to the running nodes");
			this.world.checks.mayRaiseAnAlarm();
		}
	}

	/** The first visit to a copy lifts it, and puts its range on record. */
	void committed(SimulatedDatabase database, Entry entry) {
		for (int i = this.losses.size() - 1; i >= 0; i--) {
			Loss loss = this.losses.get(i);
			if (loss.database == database) {
				Lift lift = entry.lifts().afterCopy();
				require(entry.lastTaken() >= loss.safeUpTo() && (entry.count() == 0 || entry.first() > loss.safeUpTo()),
						"a counter went on below what its copy or its rows called for");
				require(!loss.shows || loss.visited || (lift.from() <= loss.row + 1 && lift.to() >= loss.safeUpTo()),
						"a copy is not on record with its range");
				loss.visited = true;
				return;
			}
		}
	}

	/** Returns the case of the manual that lets a number be taken at these two times. */
	Count caseOf(long number, long firstTaken, long takenAgain) {
		return this.losses.stream()
			.filter((loss) -> number % loss.database.residue.step() == loss.database.residue.offset())
			.filter((loss) -> firstTaken < loss.time && loss.time < takenAgain && number > loss.safeUpTo())
			.map((loss) -> loss.shows ? Count.DUPLICATE_NUMBERS_BEYOND_THE_LEAP : Count.DUPLICATE_NUMBERS_UNWITNESSED)
			.min(Comparator.naturalOrder())
			.orElseThrow(() -> new AssertionError("a number was repeated though its store or its rows could tell"));
	}

	final class Loss {

		final SimulatedDatabase database;

		final long time;

		final long left;

		final long row;

		/** Whether the server's signs tell of it. */
		boolean shows;

		boolean isDrop;

		boolean visited;

		long promotedTo;

		long inRows;

		long onOtherServers;

		Loss(SimulatedDatabase database, long time, long left, long row) {
			this.database = database;
			this.time = time;
			this.left = left;
			this.row = row;
		}

		long safeUpTo() {
			if (this.shows) {
				return Math.max(this.left, Math.max(this.inRows, this.onOtherServers)) + CopyChecks.this.leap;
			}
			return this.isDrop ? this.inRows : this.left;
		}

	}

	private record Promotion(SimulatedDatabase database, long primary, long millis) {
	}

}
