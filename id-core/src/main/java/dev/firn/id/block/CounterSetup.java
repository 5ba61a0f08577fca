package dev.firn.id.block;

import java.util.List;

import dev.firn.id.internal.IncidentLog;
import dev.firn.id.internal.host.Host;
import dev.firn.id.internal.receipts.Witness;

/** What one counter is given, validated. The time-out is in milliseconds. */
record CounterSetup(String name, CounterSettings settings, long leap, long timeout, BlockStore store, Host host,
		List<Witness> witnesses, IncidentLog incidents, CounterTotals totals) {

	boolean isPlain() {
		return this.settings.size() == 1;
	}

}
