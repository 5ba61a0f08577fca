package dev.firn.id.jdbc;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names by which statements reach the tables of one script.
 *
 * @param prefix what goes before a table's own name, such as {@code block}
 * @param schemas each table's quoted schema, where the prefix has none and it is settled
 * @param foundAtLogin whether plain names lead a new login to the same tables
 * @param warnings why another node might settle on other schemas
 */
record Tables(String prefix, Map<String, String> schemas, boolean foundAtLogin, List<String> warnings) {

	private static final Pattern PLACEHOLDER = Pattern.compile("\\{([a-z_]+)}");

	static Tables asTyped(String prefix) {
		return new Tables(prefix, Map.of(), false, List.of());
	}

	/** The table's part stays unquoted, so that it folds as it does in the scripts. */
	String name(String table) {
		String schema = this.schemas.getOrDefault(table, "");
		return (schema.isEmpty() ? "" : schema + ".") + this.prefix + table;
	}

	/** Returns the name that an operator who has just logged in would type. */
	String nameAtLogin(String table) {
		return this.foundAtLogin ? this.prefix + table : name(table);
	}

	/** Replaces each placeholder, such as <code>{block}</code>, with the table's name. */
	String expand(String sql) {
		return PLACEHOLDER.matcher(sql).replaceAll((table) -> Matcher.quoteReplacement(name(table.group(1))));
	}

}
