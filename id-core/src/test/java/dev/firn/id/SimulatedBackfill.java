package dev.firn.id;

import java.time.Instant;
import java.util.Objects;

import dev.firn.id.SimulationChecks.Life;
import dev.firn.id.internal.IncidentLog;

import static dev.firn.id.SimulationChecks.require;

/**
 * A real backfill, on rows whose times are those most likely to repeat an id: times that
 * others have stamped, the edges of grants, and the present.
 */
final class SimulatedBackfill {

	final IncidentLog incidents = new IncidentLog(SnowflakeGenerator.class);

	private final Simulation world;

	private final Life life;

	private final Backfill backfill;

	private long instant;

	private long lastStamped;

	SimulatedBackfill(Simulation world, Life life, Settings settings) {
		this.world = world;
		this.life = life;
		Integer number = (world.backfillsMayNameANumber() && world.oneIn(4))
				? Integer.valueOf(world.random.nextInt(world.layout.nodes())) : null;
		this.backfill = new Backfill(settings, new ClockGuard(settings, new GeneratorTotals()), this.incidents,
				new LossWatch(settings, this.incidents, () -> null), number);
		this.lastStamped = world.layout.epochMillis();
		this.instant = world.oneIn(3) ? this.lastStamped : world.trueMillis() - world.random.nextInt(2_000);
	}

	/** Gives some rows their ids, and returns false if no number was left for one. */
	boolean issue(long clock) {
		try {
			for (int rows = 1 + this.world.random.nextInt(8); rows > 0; rows--) {
				idAt(Math.max(this.instant, nextTime(clock)));
			}
			return true;
		}
		catch (IdUnavailableException | StartRefusedException ex) {
			this.world.checks.count(Count.REFUSALS);
			return ex instanceof IdUnavailableException;
		}
	}

	private long nextTime(long clock) {
		return switch (this.world.random.nextInt(24)) {
			case 0 -> clock + this.world.random.nextInt(-2, 3);
			case 1, 2 -> Math.min(clock, this.world.ledger.someCeiling().orElse(0) + this.world.random.nextInt(-1, 2));
			case 3, 4, 5, 6, 7 -> Objects.requireNonNullElse(this.world.checks.times.higher(this.instant), 0L);
			case 8, 9 -> this.instant + 1;
			default -> this.instant;
		};
	}

	private void idAt(long time) {
		long before = this.instant;
		this.instant = time;
		long id;
		try {
			id = this.backfill.idAt(Instant.ofEpochMilli(time));
		}
		catch (IllegalArgumentException ex) {
			require(ex.getMessage().contains("is in the future"), "a row was refused: " + ex.getMessage());
			this.instant = before;
			return;
		}
		this.world.checks.issued(this.life, this.life.largestId, new long[] { id });
		long stamped = this.world.layout.decode(id).time().toEpochMilli();
		require(stamped >= time && stamped <= Math.max(time, this.lastStamped + 1),
				"a backfilled id does not carry its row's time");
		if (stamped > time) {
			this.world.checks.count(Count.SPILLS);
		}
		this.lastStamped = stamped;
	}

	void close() {
		this.backfill.close();
	}

}
