package dev.firn.id;

import dev.firn.id.internal.host.Host;
import dev.firn.id.internal.text.Setting;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.Namespace;
import org.jspecify.annotations.Nullable;

/** What the builder was told, validated. Durations are milliseconds. */
record Settings(IdLayout layout, Ledger ledger, Namespace namespace, @Nullable Integer number, @Nullable Zone zone,
		String holder, boolean marked, Runway runway, CounterStart counterStart, long minimumId, long maxStep,
		long maxSkew, long startupWait, Host host, Setting.Names names) {

	/**
	 * The largest step that goes unquestioned. Two clocks cut to milliseconds differ by
	 * up to 2 anyway.
	 */
	long tolerance() {
		return Math.max(this.maxStep, 2);
	}

	/** The same for a backfill, which takes any number unless it is given one. */
	Settings forBackfill(@Nullable Integer named) {
		return new Settings(this.layout, this.ledger, this.namespace, named, this.zone, "backfill " + this.holder,
				this.marked, this.runway, this.counterStart, this.minimumId, this.maxStep, this.maxSkew,
				this.startupWait, this.host, this.names);
	}

	int firstNumber() {
		return (this.zone != null) ? this.zone.first() : 0;
	}

	int lastNumber() {
		return (this.zone != null) ? this.zone.last() : this.layout.nodes() - 1;
	}

}
