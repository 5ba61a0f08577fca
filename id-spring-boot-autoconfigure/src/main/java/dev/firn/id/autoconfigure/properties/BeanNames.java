package dev.firn.id.autoconfigure.properties;

/** The names of Firn's own beans, by which they are told from the application's. */
public final class BeanNames {

	public static final String GENERATOR = "firnGenerator";

	/** Followed by the generator's name. */
	public static final String NAMED_GENERATOR = "firnGenerator.";

	public static final String NAMED_GENERATORS = "firnNamedGenerators";

	public static final String NODE_SOURCE = "firnNodeSource";

	public static final String MIGRATED = "firnMigrated";

	public static final String MIGRATION_WAIT = "firnMigrationWait";

	public static final String STORE = "firnBlockStore";

	public static final String COUNTERS = "firnBlockCounters";

	public static final String SHUTDOWN_LOG = "firnShutdownLog";

	private BeanNames() {
	}

}
