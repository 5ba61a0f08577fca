package dev.firn.id.uuid;

import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

import dev.firn.id.IdUnavailableException;
import dev.firn.id.IdUnavailableException.Reason;

/**
 * Makes version 7 UUIDs (RFC 9562) that strictly increase, even when the clock steps
 * back. Each millisecond starts at 73 bits from {@link SecureRandom} and counts up from
 * there, so a UUID gives away its neighbours in that millisecond: it is a key, not a
 * secret. Thread-safe; share one instance.
 */
public final class UuidV7Generator {

	private static final long MAX_MILLIS = (1L << 48) - 1;

	private static final long VERSION = 0x7000;

	private static final long VARIANT = 1L << 63;

	private final SecureRandom random = new SecureRandom();

	private final AtomicReference<Tick> tick = new AtomicReference<>(new Tick(Long.MIN_VALUE, 0, new AtomicLong()));

	private final InstantSource clock;

	public UuidV7Generator() {
		this(InstantSource.system());
	}

	/** Uses another clock, for tests. */
	public UuidV7Generator(InstantSource clock) {
		this.clock = clock;
	}

	/**
	 * Returns a UUID above every one that this generator has returned. While the clock is
	 * behind, it carries the last millisecond used.
	 * @throws IdUnavailableException if the clock is outside the years 1970 to 10889
	 */
	public UUID next() {
		long now = this.clock.millis();
		Tick current = Objects.requireNonNull(this.tick.get());
		if (now > current.millis()) {
			current = advanceTo(now);
		}
		return current.next();
	}

	/**
	 * Returns the next UUID if it can be had with no wait, so an event loop may call it.
	 * @return empty for the first of a millisecond, as {@link SecureRandom} takes a lock
	 * and may read a device
	 */
	public Optional<UUID> tryNext() {
		long now = this.clock.millis();
		Tick current = Objects.requireNonNull(this.tick.get());
		return (now > current.millis()) ? Optional.empty() : Optional.of(current.next());
	}

	private Tick advanceTo(long millis) {
		if (millis < 0 || millis > MAX_MILLIS) {
			throw new IdUnavailableException((millis < 0) ? Reason.CLOCK_BEHIND : Reason.TIME_EXHAUSTED,
					Duration.ofSeconds(1), "The clock reads " + Instant.ofEpochMilli(millis)
							+ ", which a version 7 UUID cannot carry. Set the clock.");
		}
		// One draw serves the whole millisecond. Drawing further ahead would hand
		// the same bits to every process restored from one snapshot.
		ByteBuffer bits = ByteBuffer.allocate(10);
		this.random.nextBytes(bits.array());
		long high = (millis << 16) | VERSION | (bits.getShort() & 0xFFF);
		// The top counter bit starts clear, so counting never reaches the variant.
		Tick fresh = new Tick(millis, high, new AtomicLong(VARIANT | (bits.getLong() >>> 3)));
		return this.tick.updateAndGet((other) -> (other.millis() < millis) ? fresh : other);
	}

	/**
	 * Returns the millisecond that a version 7 UUID carries, whoever made it.
	 * @throws IllegalArgumentException if the UUID is of another version
	 */
	public static Instant timeOf(UUID uuid) {
		if (uuid.variant() != 2 || uuid.version() != 7) {
			throw new IllegalArgumentException(
					uuid + " is not a version 7 UUID. Use one of the form xxxxxxxx-xxxx-7xxx-[89ab]xxx-xxxxxxxxxxxx.");
		}
		return Instant.ofEpochMilli(uuid.getMostSignificantBits() >>> 16);
	}

	/** A millisecond in use, with the two halves of its next UUID. */
	private record Tick(long millis, long high, AtomicLong low) {

		UUID next() {
			return new UUID(this.high, this.low.getAndIncrement());
		}

	}

}
