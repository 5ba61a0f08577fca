package dev.firn.id.autoconfigure.counter;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import dev.firn.id.IdLayout;
import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.persistence.column.CounterColumn;
import dev.firn.id.autoconfigure.persistence.column.MappedColumns;
import dev.firn.id.autoconfigure.persistence.column.StoredColumn;
import dev.firn.id.internal.receipts.Witness;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.util.ClassUtils;

/**
 * Tells a counter that is new, or whose store is a copy, how far its columns have come,
 * so that it never starts behind its own table.
 *
 * @param configured whether {@code firn.block.*} applies, so that a start can be asked
 * for
 */
record RowWitness(ConfigurableListableBeanFactory beans, boolean configured) implements Witness {

	private static final Log logger = LogFactory.getLog(RowWitness.class);

	@Override
	public long highest(String counter, Occasion occasion) {
		Map<Boolean, List<CounterColumn>> byOwnership = mapped().stream()
			.collect(Collectors.partitioningBy((mapped) -> counter.equals(mapped.attribute().counter())));
		List<CounterColumn> own = byOwnership.getOrDefault(true, List.of());
		Question question = new Question(counter, occasion,
				this.configured ? this.beans.getBean(BlockProperties.class).startOf(counter) : null);
		own.stream()
			.filter((mapped) -> mapped.column() == null && question.start() == null)
			.map((mapped) -> mapped.attribute().toString())
			.distinct()
			.forEach((attribute) -> logger
				.warn("Firn cannot tell which column holds " + attribute + ", so counter " + counter
						+ " may start behind its rows. If there are any, set " + question.key() + " above them."));
		return own.stream()
			.flatMap((mapped) -> Stream.ofNullable(mapped.column()))
			.distinct()
			.mapToLong((column) -> highestIn(column, byOwnership.getOrDefault(false, List.of()), question))
			.max()
			.orElse(0);
	}

	/**
	 * Beans that are made here must see the application's classes, and not only Firn's.
	 */
	private List<CounterColumn> mapped() {
		ClassLoader before = ClassUtils.overrideThreadContextClassLoader(this.beans.getBeanClassLoader());
		try {
			return this.beans.getBeanProvider(MappedColumns.class)
				.stream()
				.flatMap((store) -> store.find().stream())
				.toList();
		}
		finally {
			if (before != null) {
				Thread.currentThread().setContextClassLoader(before);
			}
		}
	}

	private long highestIn(StoredColumn column, List<CounterColumn> ofOtherCounters, Question question) {
		try {
			long highest = column.highest(Long.MAX_VALUE);
			Optional<CounterColumn> sharer = ofOtherCounters.stream()
				.filter((other) -> column.equals(other.column()))
				.findAny();
			if (highest > 0 && sharer.isPresent()) {
				leaveToStart(
						question, column + " holds numbers up to " + highest
								+ ", some of which may be those of counter " + sharer.get().attribute().counter() + ".",
						null);
				return 0;
			}
			long lowestSnowflake = lowestSnowflake();
			if (highest >= lowestSnowflake && Objects.requireNonNullElse(question.start(), 1L) < lowestSnowflake) {
				leaveToStart(question, column + " holds " + highest + ", which looks like a Snowflake id.", null);
				return column.highest(lowestSnowflake - 1);
			}
			return highest;
		}
		catch (StoredColumn.Unreadable ex) {
			leaveToStart(question, column + " cannot be read. " + ex.getMessage(), ex);
			return 0;
		}
	}

	/**
	 * Values above this are taken for Snowflake ids. The ids of the epoch's first day are
	 * small enough to be a counter's.
	 */
	private long lowestSnowflake() {
		IdLayout layout = this.beans.getBeanProvider(IdLayout.class).getIfUnique(() -> IdLayout.DEFAULT);
		return layout.maxIdAt(layout.epoch().plus(Duration.ofDays(1)));
	}

	/**
	 * Acts when the columns do not tell how far the counter has come. A new counter needs
	 * a configured start. After a restore there is only a warning, so that recovery is
	 * not held up.
	 */
	private void leaveToStart(Question question, String doubt, @Nullable Throwable cause) {
		if (this.configured && question.occasion() == Occasion.NEW && question.start() == null) {
			throw new StartRefusedException(
					"Counter " + question.counter() + " is new, and Firn cannot tell where it should start: " + doubt,
					"Set " + question.key()
							+ " above every number that this counter has to avoid, or to 1 if there is none.",
					cause)
				.about(question.key());
		}
		logger.warn("Counter " + question.counter() + " goes by its "
				+ ((question.occasion() == Occasion.NEW) ? "start" : "leap") + ", which must clear its rows: " + doubt);
	}

	/**
	 * @param start null unless one is set
	 */
	private record Question(String counter, Occasion occasion, @Nullable Long start) {

		String key() {
			return BlockProperties.startKey(this.counter);
		}

	}

}
