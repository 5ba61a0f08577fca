package dev.firn.id.autoconfigure.mybatis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import dev.firn.id.TypedId;
import org.apache.ibatis.mapping.BoundSql;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.mapping.ParameterMapping;
import org.apache.ibatis.session.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * What one call of an insert statement could store: its parameters and literals, except
 * those in a condition, which only choose rows.
 *
 * @param texts how often each number, string and UUID occurs
 * @param objects the parameters of other types
 */
record WrittenValues(Map<String, Integer> texts, List<Object> objects) {

	/** A comment, a quoted name or string, a word or a number, or a sign that matters. */
	private static final Pattern TOKEN = Pattern.compile(
			"--[^\\n]*+|/\\*.*?\\*/|\"[^\"]*+\"|`[^`]*+`|'[^']*+'|distinct\\s++on\\b|[\\w$]++|\\?\\??|[();]",
			Pattern.DOTALL | Pattern.CASE_INSENSITIVE);

	/** Makes the statement's SQL for the arguments as they are now. */
	static WrittenValues of(MappedStatement statement, @Nullable Object arguments) {
		BoundSql sql = statement.getBoundSql(arguments);
		WrittenValues written = new WrittenValues(new HashMap<>(), new ArrayList<>());
		Iterator<ParameterMapping> parameters = sql.getParameterMappings().iterator();
		Clause clause = new Clause();
		for (Matcher tokens = TOKEN.matcher(sql.getSql()); tokens.find();) {
			String token = tokens.group();
			Object value = (token.equals("?") && parameters.hasNext())
					? valueOf(parameters.next(), sql, statement.getConfiguration()) : literal(token);
			if (value == null) {
				clause.pass(token);
			}
			else if (!clause.isCondition) {
				written.add(value);
			}
		}
		// These were hidden by a way of quoting that is not standard, such as MySQL's \'.
		parameters.forEachRemaining((parameter) -> written.add(valueOf(parameter, sql, statement.getConfiguration())));
		return written;
	}

	static @Nullable Object valueOf(ParameterMapping parameter, BoundSql sql, Configuration configuration) {
		String path = parameter.getProperty();
		Object arguments = sql.getParameterObject();
		if (sql.hasAdditionalParameter(path)) {
			return sql.getAdditionalParameter(path);
		}
		return (arguments == null || configuration.getTypeHandlerRegistry().hasTypeHandler(arguments.getClass()))
				? arguments : configuration.newMetaObject(arguments).getValue(path);
	}

	private static @Nullable String literal(String token) {
		if (token.startsWith("'")) {
			return token.substring(1, token.length() - 1);
		}
		return Character.isDigit(token.charAt(0)) ? token : null;
	}

	private void add(@Nullable Object value) {
		if (value instanceof TypedId || value instanceof Number || value instanceof String || value instanceof UUID) {
			this.texts.merge(textOf(value), 1, Integer::sum);
		}
		else if (value != null) {
			this.objects.add(value);
		}
	}

	/** Returns how many times the statement could store this id. */
	int count(Object id) {
		return this.texts.getOrDefault(textOf(id), 0);
	}

	/** Tells whether a type handler is given this very object, as for a JSON column. */
	boolean holdsWhole(Object entity) {
		return this.objects.stream().anyMatch((object) -> object == entity);
	}

	static String textOf(Object value) {
		return (value instanceof TypedId id) ? Long.toString(id.value()) : value.toString();
	}

	/**
	 * Follows the SQL token by token. All that is nested in a condition belongs to it.
	 */
	private static final class Clause {

		private final Deque<Boolean> outer = new ArrayDeque<>();

		private boolean isCondition;

		void pass(String token) {
			switch (token.toLowerCase(Locale.ROOT)) {
				case "(" -> this.outer.push(this.isCondition);
				case ")" -> this.isCondition = Boolean.TRUE.equals(this.outer.poll());
				case "where", "having", "on" -> this.isCondition = true;
				case "insert", "values", "select", "set", "join", ";" ->
					this.isCondition = Boolean.TRUE.equals(this.outer.peek());
				default -> {
				}
			}
		}

	}

}
