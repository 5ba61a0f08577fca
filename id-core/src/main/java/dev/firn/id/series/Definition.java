package dev.firn.id.series;

import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.LongAdder;

/** What a node keeps of a series. It keeps nothing of a scope or a count. */
final class Definition {

	final SeriesSettings settings;

	final String storedName;

	final SeriesFormat format;

	final Set<NumberColumn> columns = new CopyOnWriteArraySet<>();

	final LongAdder numbers = new LongAdder();

	final LongAdder waits = new LongAdder();

	final LongAdder waitNanos = new LongAdder();

	Definition(SeriesSettings settings) {
		this.settings = settings;
		this.storedName = SeriesSettings.storedName(settings.name());
		this.format = new SeriesFormat(settings.format());
	}

	/** Returns the highest number of a count that the application's tables hold, or 0. */
	long highestStored(Statements sql, Count count) throws SQLException {
		long highest = 0;
		for (NumberColumn column : this.columns) {
			boolean canHoldIt = this.format.hasScope() || (column.scope() != null) == (count.scope() != null);
			highest = canHoldIt ? Math.max(highest, column.highest(sql, count)) : highest;
		}
		return highest;
	}

}
