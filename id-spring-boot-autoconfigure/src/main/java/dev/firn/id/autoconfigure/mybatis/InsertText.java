package dev.firn.id.autoconfigure.mybatis;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The table of an {@code INSERT INTO table (columns) VALUES (values)}, and which of its
 * parameters fills which column.
 *
 * @param columns by the position of the parameter, from 0
 */
record InsertText(String table, Map<Integer, String> columns) {

	private static final String NAME = "(?:\"[^\"]*+\"|`[^`]*+`|\\[[^]]*+]|[\\p{L}\\p{N}_$.]++)++";

	private static final Pattern HEAD = Pattern.compile("\\b(?:insert|replace|merge)(?:\\s+\\w+){0,2}?\\s+into\\s+("
			+ NAME + ")\\s*\\(([^()]*+)\\)\\s*values?\\s*\\(", Pattern.CASE_INSENSITIVE);

	private static final Pattern COMMENT_OR_TEXT = Pattern.compile("'[^']*+'|--[^\\n]*+|/\\*.*?\\*/", Pattern.DOTALL);

	/** Is empty for a statement of any other shape. */
	static Optional<InsertText> of(String statement) {
		String sql = COMMENT_OR_TEXT.matcher(statement).replaceAll(" ");
		Matcher head = HEAD.matcher(sql);
		if (!head.find()) {
			return Optional.empty();
		}
		String[] names = head.group(2).split(",", -1);
		Map<Integer, String> columns = new HashMap<>();
		int parameter = (int) sql.substring(0, head.end()).chars().filter((c) -> c == '?').count();
		int column = 0;
		int depth = 1;
		for (int i = head.end(); i < sql.length() && depth > 0 && column < names.length; i++) {
			switch (sql.charAt(i)) {
				case '(' -> depth++;
				case ')' -> depth--;
				case ',' -> column += (depth == 1) ? 1 : 0;
				case '?' -> columns.put(parameter++, names[column].strip());
				default -> {
				}
			}
		}
		return Optional.of(new InsertText(head.group(1), columns));
	}

}
