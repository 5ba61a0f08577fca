package dev.firn.id.benchmarks.table;

import java.util.ArrayList;
import java.util.List;

/** Figures from repeated runs, shown as their median and their range. */
public final class Spread {

	private final List<Double> values = new ArrayList<>();

	public void add(double value) {
		this.values.add(value);
		this.values.sort(null);
	}

	public double median() {
		return (this.values.get((this.values.size() - 1) / 2) + this.values.get(this.values.size() / 2)) / 2;
	}

	public String format(int decimals) {
		return Table.number(median(), decimals) + " (" + Table.number(this.values.get(0), decimals) + " to "
				+ Table.number(this.values.get(this.values.size() - 1), decimals) + ")";
	}

}
