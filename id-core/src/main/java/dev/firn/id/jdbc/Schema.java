package dev.firn.id.jdbc;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import dev.firn.id.internal.text.InvalidSettingException;
import dev.firn.id.internal.text.Setting;
import dev.firn.id.internal.text.Text;

/**
 * The tables of one shipped DDL script, under the user's prefix.
 *
 * @param script the script's name, which stands for {@code <script>-<platform>.sql} in
 * this package
 * @param prefix what replaces {@code firn_} in the names of its tables
 * @param create whether missing tables are created
 */
record Schema(String script, String prefix, boolean create) {

	static final String DEFAULT_PREFIX = "firn_";

	/** Leaves room for a table's own name within PostgreSQL's 63 characters. */
	private static final Pattern PREFIX = Pattern.compile(
			"(([A-Za-z_]\\w{0,62}|\"([^\"\\p{Cntrl}]|\"\"){1,64}\"|`([^`\\p{Cntrl}]|``){1,64}`)\\.)?([A-Za-z_]\\w{0,49})?");

	private static final Pattern CREATE = Pattern.compile("(CREATE TABLE (?:IF NOT EXISTS )?)firn_(\\w+)([^;]*);");

	Schema {
		if (!PREFIX.matcher(prefix).matches()) {
			throw new InvalidSettingException(Setting.TABLE_PREFIX,
					"'" + Text.brief(prefix) + "' cannot start a table name.",
					"Use up to 50 letters, digits or '_', not starting with a digit, "
							+ "after a schema and a dot if you need one: firn_, ids.firn_ or \"My Ids\".firn_.");
		}
	}

	boolean namesItsSchema() {
		return this.prefix.contains(".");
	}

	/**
	 * Returns each table's own name, such as {@code block}, with the statement that
	 * creates it.
	 */
	Map<String, String> statements(Dialect dialect) {
		Matcher create = CREATE.matcher(read(resource(dialect)));
		Map<String, String> statements = new LinkedHashMap<>();
		while (create.find()) {
			statements.put(create.group(2), create.group(1) + "{" + create.group(2) + "}" + create.group(3));
		}
		return statements;
	}

	/** Returns the text of a script that ships in this package. */
	static String read(String resource) {
		try (InputStream in = Objects.requireNonNull(Schema.class.getResourceAsStream(resource))) {
			return new String(in.readAllBytes(), StandardCharsets.UTF_8);
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	/** Tells an operator how to provide the tables. */
	String advice(Dialect dialect, Tables tables) {
		return "Create " + String.join(" and ", statements(dialect).keySet().stream().map(tables::name).toList())
				+ " with " + resource(dialect).substring(1) + " from the id-core jar"
				+ (this.prefix.equals(DEFAULT_PREFIX) ? "" : ", with '" + this.prefix + "' in place of 'firn_'")
				+ ", and grant this user SELECT, INSERT and UPDATE.";
	}

	private String resource(Dialect dialect) {
		return "/dev/firn/id/jdbc/" + this.script + "-" + dialect.platform() + ".sql";
	}

}
