package dev.firn.id;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;

import dev.firn.id.internal.text.InvalidSettingException;
import dev.firn.id.internal.text.Setting;
import org.jspecify.annotations.Nullable;

import static dev.firn.id.internal.text.InvalidSettingException.requireWithin;

/**
 * How an id's bits are split, from the top: milliseconds since the epoch, node number,
 * counter. The sign bit is always zero. A layout cannot change once its ids are stored.
 */
public final class IdLayout {

	/**
	 * 41/10/12 from 2025: 1,024 nodes, 4,096 ids per millisecond each, for 69.7 years.
	 */
	public static final IdLayout DEFAULT = of(Instant.parse("2025-01-01T00:00:00Z"), 41, 10, 12);

	/** Twitter's epoch, with 41/10/12. */
	public static final IdLayout TWITTER = of(Instant.ofEpochMilli(1288834974657L), 41, 10, 12);

	/**
	 * Discord's epoch, with 41/10/12. Its worker and process numbers together are the
	 * node number.
	 */
	public static final IdLayout DISCORD = of(Instant.ofEpochMilli(1420070400000L), 41, 10, 12);

	/** Instagram's epoch, with 40/13/10. Its shard is the node number. */
	public static final IdLayout INSTAGRAM = of(Instant.ofEpochMilli(1314220021721L), 40, 13, 10);

	/**
	 * The epoch of hypersistence's TSID, 2020-01-01, with 41/10/12. Its 22 random bits
	 * are read as node number and counter.
	 */
	public static final IdLayout TSID = of(Instant.parse("2020-01-01T00:00:00Z"), 41, 10, 12);

	/** 41/5/7 on the default epoch: 53 bits, which a JavaScript number holds exactly. */
	public static final IdLayout JAVASCRIPT = of(DEFAULT.epoch(), 41, 5, 7);

	private final long epochMillis;

	private final int timeBits;

	private final int nodeBits;

	private final int counterBits;

	private IdLayout(long epochMillis, int timeBits, int nodeBits, int counterBits) {
		this.epochMillis = epochMillis;
		this.timeBits = timeBits;
		this.nodeBits = nodeBits;
		this.counterBits = counterBits;
	}

	/**
	 * Returns the layout with this epoch and split.
	 * @param epoch a whole millisecond in the years 1 to 9999
	 * @param timeBits 1 to 62
	 * @param nodeBits 0 to 30
	 * @param counterBits 0 to 30
	 * @throws IllegalArgumentException if a value is out of range, or the bits add up to
	 * more than 63
	 */
	public static IdLayout of(Instant epoch, int timeBits, int nodeBits, int counterBits) {
		requireWithin(Setting.TIME_BITS, timeBits, 1, 62);
		requireWithin(Setting.NODE_BITS, nodeBits, 0, 30);
		requireWithin(Setting.COUNTER_BITS, counterBits, 0, 30);
		int bits = timeBits + nodeBits + counterBits;
		if (bits > 63) {
			throw new InvalidSettingException(
					Setting.LAYOUT, timeBits + " time + " + nodeBits + " node + " + counterBits + " counter bits make "
							+ bits + ", and an id has 63.",
					"Remove " + (bits - 63) + ((bits == 64) ? " bit." : " bits."));
		}
		if (!epoch.truncatedTo(ChronoUnit.MILLIS).equals(epoch) || epoch.isBefore(Instant.parse("0001-01-01T00:00:00Z"))
				|| epoch.isAfter(Instant.parse("9999-12-31T23:59:59.999Z"))) {
			throw new InvalidSettingException(Setting.EPOCH, epoch + " cannot be an epoch.",
					"Use a whole millisecond in the years 1 to 9999.");
		}
		return new IdLayout(epoch.toEpochMilli(), timeBits, nodeBits, counterBits);
	}

	/**
	 * Puts an id together. Only a {@link SnowflakeGenerator} makes unique ones.
	 * @param time milliseconds since the epoch
	 * @throws IllegalArgumentException if a part does not fit its bits
	 */
	public long compose(long time, int node, int counter) {
		requireWithin("time", time, 0, maxTime());
		requireWithin("node", node, 0, nodes() - 1);
		requireWithin("counter", counter, 0, idsPerMillisecond() - 1);
		return (time << timeShift()) | ((long) node << this.counterBits) | counter;
	}

	/**
	 * Takes an id apart.
	 * @throws IllegalArgumentException if the id is negative or wider than this layout
	 */
	public DecodedId decode(long id) {
		requireWithin("id", id, 0, maxId());
		return new DecodedId(Instant.ofEpochMilli(this.epochMillis + (id >>> timeShift())),
				(int) ((id >>> this.counterBits) & (nodes() - 1)), (int) (id & (idsPerMillisecond() - 1)));
	}

	/**
	 * Returns the smallest id of the instant's millisecond, so that a time range is a key
	 * range. For an instant before the epoch that is 0, the lowest id.
	 * @throws IllegalArgumentException if the instant is after {@link #lastsUntil()}
	 */
	public long minIdAt(Instant instant) {
		if (isOver(instant)) {
			throw new IllegalArgumentException(
					"No id has the time " + instant + " or a later one. Use an instant up to " + lastsUntil() + ".");
		}
		return instant.isBefore(epoch()) ? 0 : compose(instant.toEpochMilli() - this.epochMillis, 0, 0);
	}

	/**
	 * Returns the largest id of the instant's millisecond. For an instant before the
	 * epoch that is -1, which is below every id, and after {@link #lastsUntil()} it is
	 * {@link #maxId()}.
	 */
	public long maxIdAt(Instant instant) {
		if (instant.isBefore(epoch())) {
			return -1;
		}
		return isOver(instant) ? maxId() : minIdAt(instant) | ((1L << timeShift()) - 1);
	}

	boolean isOver(Instant instant) {
		return !instant.isBefore(Instant.ofEpochMilli(lastMillis() + 1));
	}

	public Instant epoch() {
		return Instant.ofEpochMilli(this.epochMillis);
	}

	public int timeBits() {
		return this.timeBits;
	}

	public int nodeBits() {
		return this.nodeBits;
	}

	public int counterBits() {
		return this.counterBits;
	}

	/** Returns the split as time/node/counter, such as {@code 41/10/12}. */
	public String bits() {
		return this.timeBits + "/" + this.nodeBits + "/" + this.counterBits;
	}

	/** Returns how many node numbers there are. */
	public int nodes() {
		return 1 << this.nodeBits;
	}

	/** Returns how many ids one node can make in a millisecond. */
	public int idsPerMillisecond() {
		return 1 << this.counterBits;
	}

	/** Returns how long the time bits last, from the epoch. */
	public Duration lifetime() {
		return Duration.ofMillis(1L << this.timeBits);
	}

	/** Returns the last millisecond that an id can carry. */
	public Instant lastsUntil() {
		return Instant.ofEpochMilli(lastMillis());
	}

	/** Returns the largest id that fits this layout. */
	public long maxId() {
		return -1L >>> (64 - this.timeBits - timeShift());
	}

	/**
	 * Tells whether another generator is known to have made ids in this layout. Anyone
	 * may choose a New Year's Day as the epoch, so for two of them only the preset itself
	 * counts.
	 */
	@SuppressWarnings("ReferenceEquality")
	boolean isAnotherSystems() {
		return equals(TWITTER) || equals(INSTAGRAM) || this == DISCORD || this == TSID;
	}

	long epochMillis() {
		return this.epochMillis;
	}

	long lastMillis() {
		return this.epochMillis + maxTime();
	}

	long maxTime() {
		return (1L << this.timeBits) - 1;
	}

	int timeShift() {
		return this.nodeBits + this.counterBits;
	}

	@Override
	public boolean equals(@Nullable Object other) {
		return other instanceof IdLayout that && this.epochMillis == that.epochMillis && this.timeBits == that.timeBits
				&& this.nodeBits == that.nodeBits && this.counterBits == that.counterBits;
	}

	@Override
	public int hashCode() {
		return Objects.hash(this.epochMillis, this.timeBits, this.nodeBits, this.counterBits);
	}

	@Override
	public String toString() {
		return bits() + " from " + epoch();
	}

}
