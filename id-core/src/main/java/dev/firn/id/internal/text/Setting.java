package dev.firn.id.internal.text;

import java.util.ServiceLoader;

import org.jspecify.annotations.Nullable;

/**
 * What a message may tell its reader to change. It prints as the builder's method, unless
 * a framework on the class path configures Firn and has its own name for it.
 */
public enum Setting {

	LAYOUT("layout()"), EPOCH("epoch"), TIME_BITS("timeBits"), NODE_BITS("nodeBits"), COUNTER_BITS("counterBits"),
	NAMESPACE("namespace()"), MINIMUM_ID("minimumId()"), LEDGER("ledger()"), NUMBER("number()"),
	DIRECTORY("the directory of a FileLedger"), ZONES("zone()"), ZONE("zone(%s)"), RUNWAY("runway()"),
	MAX_STEP("maxStep()"), MAX_SKEW("maxSkew()"), STARTUP_WAIT("startupWait()"),
	DATA_SOURCE("the constructor's dataSource"), TABLE_PREFIX("the constructor's tablePrefix"), TIMEOUT("timeout"),
	LEAP("leap"), SIZE("the size of counter %s"), START("the start of counter %s"), STEP("step"), SERVERS("servers"),
	SERVER("ticket server %s");

	private static final @Nullable Names NAMES = ServiceLoader.load(Names.class, Setting.class.getClassLoader())
		.findFirst()
		.orElse(null);

	private final String inJava;

	Setting(String inJava) {
		this.inJava = inJava;
	}

	/** Names the setting of one zone, counter or server. */
	public String of(Object entry) {
		return toString().formatted(entry);
	}

	@Override
	public String toString() {
		return (NAMES != null) ? NAMES.of(this) : this.inJava;
	}

	/**
	 * A framework's names for the settings, with {@code %s} where one has entries. A
	 * generator whose settings have names of their own is given these by its builder.
	 */
	public interface Names {

		String of(Setting setting);

	}

}
