package dev.firn.id.autoconfigure.mybatis;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

import dev.firn.id.autoconfigure.series.NumberedAttribute;
import dev.firn.id.autoconfigure.series.Numbering;
import dev.firn.id.series.NumberColumn;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.apache.ibatis.mapping.BoundSql;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.reflection.MetaObject;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.BeanFactory;

/** Finds the columns of document numbers in the SQL of an insert. Nothing is sent. */
final class NumberColumns {

	static final String TELLTALE = "firn-telltale-";

	private static final Log logger = LogFactory.getLog(NumberColumns.class);

	/** Dynamic SQL leaves out the column of a scope that is null. */
	private static final Map<Class<?>, Object> ANY_SCOPE = Map.of(String.class, "x", Long.class, 1L, Integer.class, 1,
			UUID.class, new UUID(1, 1));

	private NumberColumns() {
	}

	/** Returns a class's numbered attributes, and refuses one that cannot be set. */
	static List<NumberedAttribute> attributesIn(Class<?> type, MappedStatement statement) {
		List<NumberedAttribute> attributes = NumberedAttribute.in(type);
		for (NumberedAttribute attribute : attributes) {
			if (!statement.getConfiguration().getReflectorFactory().findForClass(type).hasSetter(attribute.name())) {
				throw attribute.refusal("cannot be set, so " + statement.getId() + " could not hand its number back.",
						"Use a class with a field for it. Or keep a record, and pass it a number from DocumentNumbers.");
			}
		}
		return attributes;
	}

	/** Checks at start-up the numbered attributes of a class that a statement takes. */
	static void verify(Class<?> type, MappedStatement statement, BeanFactory beans) {
		for (NumberedAttribute attribute : attributesIn(type, statement)) {
			Numbering numbering = beans.getBean(Numbering.class);
			numbering.verifySeries(attribute);
			columnsForBlank(type, statement, attribute).forEach((column) -> numbering.verify(attribute, column));
		}
	}

	private static List<NumberColumn> columnsForBlank(Class<?> type, MappedStatement statement,
			NumberedAttribute attribute) {
		try {
			Object row = statement.getConfiguration().getObjectFactory().create(type);
			MetaObject properties = statement.getConfiguration().newMetaObject(row);
			properties.setValue(attribute.name(), TELLTALE);
			String scope = attribute.scopeName();
			if (scope != null && properties.hasSetter(scope)
					&& ANY_SCOPE.containsKey(properties.getSetterType(scope))) {
				properties.setValue(scope, ANY_SCOPE.get(properties.getSetterType(scope)));
			}
			return InsertColumns.argumentsWith(statement, row)
				.flatMap((arguments) -> Stream.ofNullable(of(statement, arguments, attribute, TELLTALE)))
				.toList();
		}
		catch (RuntimeException ex) {
			// The statement needs more than a blank object. Its first call will tell.
			logger.debug("Could not make the SQL of " + statement.getId(), ex);
			return List.of();
		}
	}

	/**
	 * Returns the column into which the statement puts the marker text {@code telltale},
	 * and the one for the same object's scope.
	 */
	static @Nullable NumberColumn of(MappedStatement statement, @Nullable Object arguments, NumberedAttribute attribute,
			String telltale) {
		BoundSql sql = statement.getBoundSql(arguments);
		InsertText insert = InsertText.of(sql.getSql()).orElse(null);
		if (insert == null) {
			return null;
		}
		for (Map.Entry<Integer, String> column : insert.columns().entrySet()) {
			var parameter = sql.getParameterMappings().get(column.getKey());
			if (telltale.equals(WrittenValues.valueOf(parameter, sql, statement.getConfiguration()))) {
				String owner = parameter.getProperty().substring(0, parameter.getProperty().lastIndexOf('.') + 1);
				String scope = owner + Objects.toString(attribute.scopeName(), "?");
				return new NumberColumn(insert.table(), column.getValue(),
						insert.columns()
							.entrySet()
							.stream()
							.filter((it) -> (sql.getParameterMappings().get(it.getKey()).getProperty() + ".")
								.startsWith(scope + "."))
							.map(Map.Entry::getValue)
							.findFirst()
							.orElse(null));
			}
		}
		return null;
	}

}
