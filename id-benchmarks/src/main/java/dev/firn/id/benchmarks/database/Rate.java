package dev.firn.id.benchmarks.database;

import dev.firn.id.benchmarks.table.Table;
import org.openjdk.jmh.util.Statistics;

/**
 * Rows a second, with the half-width of the 99.9% confidence interval, as JMH gives it.
 */
record Rate(double mean, double error) {

	/** From the times of transactions of one size. */
	static Rate of(int rows, Statistics seconds) {
		double mean = rows / seconds.getMean();
		return new Rate(mean, mean * seconds.getMeanErrorAt(Table.CONFIDENCE) / seconds.getMean());
	}

	String inThousands() {
		return Table.number(this.mean / 1000, this.error / 1000, 1);
	}

}
