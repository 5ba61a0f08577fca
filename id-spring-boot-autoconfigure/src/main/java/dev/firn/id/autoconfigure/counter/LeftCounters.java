package dev.firn.id.autoconfigure.counter;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

import javax.sql.DataSource;

import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.database.KnownDatabase;
import dev.firn.id.autoconfigure.database.OtherStores;
import dev.firn.id.block.CounterSettings;
import dev.firn.id.internal.receipts.Witness;
import dev.firn.id.internal.text.Text;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/**
 * Refuses a counter that has counted further in another of the application's databases
 * than it has in its store, as it has when Firn was pointed elsewhere. The old nodes may
 * still be counting, so only a person can say where to go on.
 * <p>
 * The databases that Firn would choose are read at each start. The others may be another
 * service's, and are read only for a counter that is new here.
 */
final class LeftCounters implements Witness {

	private static final Log logger = LogFactory.getLog(LeftCounters.class);

	/**
	 * Added to the start that a refusal suggests, since nodes may still count in the old
	 * database.
	 */
	private static final long ROOM = 10_000_000;

	private final BlockProperties properties;

	private final OtherStores stores;

	private final String table;

	private final List<DataSource> store;

	private final List<KnownDatabase> others;

	private final LastNumbers atStart;

	/**
	 * @param store the database of the counters, or the ticket servers
	 */
	LeftCounters(BlockProperties properties, OtherStores stores, String tablePrefix, List<DataSource> store,
			List<KnownDatabase> all) {
		this.properties = properties;
		this.stores = stores;
		this.table = tablePrefix + "block";
		this.store = store;
		this.others = all.stream().filter((other) -> !store.contains(other.dataSource())).toList();
		this.atStart = read(this.others.stream().filter(KnownDatabase::isUsual).toList());
	}

	/** Does no I/O, and comes before the first fetch, which would hide the difference. */
	CounterSettings settingsOf(String counter) {
		CounterSettings settings = this.properties.settingsOf(counter);
		requireNotBehind(counter, this.atStart);
		this.atStart.elsewhere().forEach((database, counts) -> {
			long left = counts.getOrDefault(counter, 0L);
			if (left > 0 && left < settings.start() && left != this.atStart.here(counter)) {
				logger.warn("Counter " + counter + " has moved, and still has a row in " + database
						+ ". Once no node counts there, run this on it, or a node that returns there can repeat numbers: "
						+ "DELETE FROM " + this.table + " WHERE counter_name = '" + counter + "';");
			}
		});
		return settings;
	}

	@Override
	public long highest(String counter, Occasion occasion) {
		if (occasion == Occasion.NEW) {
			requireNotBehind(counter, read(this.others));
		}
		return 0;
	}

	private void requireNotBehind(String counter, LastNumbers counts) {
		long start = this.properties.settingsOf(counter).start();
		counts.elsewhere().forEach((database, there) -> {
			long left = there.getOrDefault(counter, 0L);
			if (left >= start && left > counts.here(counter)) {
				String key = BlockProperties.startKey(counter);
				throw new StartRefusedException(
						"Counter " + counter + " has counted to " + left + " in " + database
								+ ", which Firn no longer uses for it. It would now go on from "
								+ Math.max(start, counts.here(counter) + 1) + ", and repeat numbers.",
						"If every node that counts there has stopped, set " + key + " to " + (left + 1)
								+ ". If some still run, leave room for all that they will take, as with "
								+ (left + 1 + ROOM) + ". Or go back to that database.")
					.about(key);
			}
		});
	}

	/**
	 * Reads the store last. Another DataSource may lead to the same database or a
	 * replica, and must not seem to be ahead of it.
	 */
	private LastNumbers read(List<KnownDatabase> databases) {
		Map<KnownDatabase, Map<String, Long>> elsewhere = this.stores.ask(databases,
				(database) -> countsIn(database.dataSource()));
		Map<String, Long> here = new HashMap<>();
		if (!elsewhere.values().stream().allMatch(Map::isEmpty)) {
			for (DataSource server : this.store) {
				try {
					countsIn(server).forEach((counter, count) -> here.merge(counter, count, Math::max));
				}
				catch (RuntimeException ex) {
					logger.warn(
							"Could not compare the counters with those that were left elsewhere. " + Text.causeOf(ex));
				}
			}
		}
		return new LastNumbers(elsewhere, here);
	}

	private Map<String, Long> countsIn(DataSource dataSource) {
		return KnownDatabase
			.select(dataSource, "counter_name, last_taken", this.table, "",
					(row) -> Map.entry(row.getString(1), row.getLong(2)))
			.stream()
			.collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Math::max));
	}

	/** How far each counter has counted, by name. */
	private record LastNumbers(Map<KnownDatabase, Map<String, Long>> elsewhere, Map<String, Long> inStore) {

		long here(String counter) {
			return this.inStore.getOrDefault(counter, 0L);
		}

	}

}
