package dev.firn.id.jdbc;

import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

import javax.sql.DataSource;

import dev.firn.id.IdLayout;
import dev.firn.id.StartRefusedException;

/**
 * The SQL functions {@code firn_time(id)}, {@code firn_node_number(id)} and
 * {@code firn_min_id(time)}, which read the ids of one layout. A script can be run twice.
 * It replaces nothing, and fails if the functions are there for another layout.
 */
public final class LayoutFunctions {

	private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter
		.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT)
		.withZone(ZoneOffset.UTC);

	private LayoutFunctions() {
	}

	/** Returns a script that installs them in PostgreSQL's current schema. */
	public static String postgresScript(IdLayout layout) {
		return script("postgresql", layout);
	}

	/**
	 * Returns a script that installs them in the current database of MySQL or MariaDB,
	 * where their times are in UTC.
	 */
	public static String mysqlScript(IdLayout layout) {
		return script("mysql", layout);
	}

	/**
	 * Installs those that are missing, in the schema of a new connection. Several nodes
	 * may do so at once.
	 * @param tablePrefix that of Firn's tables, usually {@code firn_}, by which the
	 * application's schema is told from a tenant's
	 * @throws StartRefusedException if that fails, or they are there for another layout
	 */
	public static void install(DataSource dataSource, IdLayout layout, String tablePrefix) {
		new FunctionInstaller(new Database(dataSource, new Schema("schema", tablePrefix, true)), layout).install();
	}

	/** A stored format: compared as text, and never to be reworded. */
	static String record(IdLayout layout) {
		return "firn v1 bits=" + layout.bits() + " epoch=" + layout.epoch();
	}

	private static String script(String platform, IdLayout layout) {
		int timeShift = layout.nodeBits() + layout.counterBits();
		Map<String, Object> values = Map.of("record", record(layout), "epoch", TIMESTAMP.format(layout.epoch()),
				"maxId", layout.maxId(), "maxNode", layout.nodes() - 1, "counterBits", layout.counterBits(),
				"timeShift", timeShift, "fullScale", 1L << (63 - layout.timeBits()), "spareScale",
				1L << (63 - layout.timeBits() - timeShift));
		return Pattern.compile("\\{(\\w+)}")
			.matcher(Schema.read("functions-" + platform + ".template.sql"))
			.replaceAll((name) -> Objects.requireNonNull(values.get(name.group(1))).toString());
	}

}
