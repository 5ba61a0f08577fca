package dev.firn.id.autoconfigure.properties;

import java.util.Locale;

import dev.firn.id.internal.text.Setting;

/** Has the core's messages name properties, in place of the builder's methods. */
public final class PropertyNames implements Setting.Names {

	private final String generator;

	/** The names of the unnamed generator's keys, which the core finds as a service. */
	public PropertyNames() {
		this("firn");
	}

	/**
	 * @param generator the heading of the keys that generators do not share
	 */
	PropertyNames(String generator) {
		this.generator = generator;
	}

	@Override
	public String of(Setting setting) {
		return switch (setting) {
			case LAYOUT -> this.generator + ".layout";
			case NAMESPACE, MINIMUM_ID -> below(this.generator + ".", setting);
			case EPOCH, TIME_BITS, NODE_BITS, COUNTER_BITS -> below(this.generator + ".layout.", setting);
			case NUMBER, DIRECTORY, ZONES, RUNWAY -> below("firn.node.", setting);
			case MAX_STEP, MAX_SKEW, STARTUP_WAIT -> below("firn.clock.", setting);
			case TABLE_PREFIX -> below("firn.jdbc.", setting);
			case TIMEOUT, LEAP -> below("firn.block.", setting);
			case SIZE, START -> below("firn.block.counters.%s.", setting);
			case STEP, SERVERS -> below("firn.block.tickets.", setting);
			case SERVER -> "firn.block.tickets.servers.%s";
			case ZONE -> "firn.node.zones.%s";
			case LEDGER -> "firn.node.source";
			case DATA_SOURCE -> "the @FirnDataSource bean";
		};
	}

	private static String below(String group, Setting setting) {
		return group + setting.name().toLowerCase(Locale.ROOT).replace('_', '-');
	}

}
