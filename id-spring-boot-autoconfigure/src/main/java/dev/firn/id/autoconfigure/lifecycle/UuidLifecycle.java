package dev.firn.id.autoconfigure.lifecycle;

import java.time.Instant;
import java.time.InstantSource;

import dev.firn.id.uuid.UuidV7Generator;

/**
 * Owns Firn's UUID generator, and makes it draw new random bits after a stop. It draws
 * only when the millisecond rises, so copies that are restored under a clock that is
 * behind would all count on from the same bits.
 */
public final class UuidLifecycle extends GrantLifecycle {

	private final UuidV7Generator generator;

	private volatile long earliest = Long.MIN_VALUE;

	public UuidLifecycle(InstantSource clock) {
		super(false);
		this.generator = new UuidV7Generator(new InstantSource() {
			@Override
			public long millis() {
				return Math.max(clock.millis(), UuidLifecycle.this.earliest);
			}

			@Override
			public Instant instant() {
				return Instant.ofEpochMilli(millis());
			}
		});
	}

	public UuidV7Generator generator() {
		return this.generator;
	}

	@Override
	void giveUp() {
		this.earliest = UuidV7Generator.timeOf(this.generator.next()).toEpochMilli() + 1;
	}

	/**
	 * UUIDs are not refused during a stop, so a checkpoint may hold bits that were drawn
	 * after it.
	 */
	@Override
	void takeAnew() {
		giveUp();
	}

}
