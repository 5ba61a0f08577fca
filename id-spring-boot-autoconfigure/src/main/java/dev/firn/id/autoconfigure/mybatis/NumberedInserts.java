package dev.firn.id.autoconfigure.mybatis;

import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

import dev.firn.id.autoconfigure.series.Filling;
import dev.firn.id.autoconfigure.series.NumberedAttribute;
import dev.firn.id.autoconfigure.series.Numbering;
import org.apache.ibatis.executor.Executor;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.plugin.Invocation;
import org.apache.ibatis.reflection.MetaObject;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.BeanFactory;

/** Gives document numbers to those of an insert's arguments whose number it stores. */
final class NumberedInserts {

	private final Map<Class<?>, List<NumberedAttribute>> attributes = new ConcurrentHashMap<>();

	private final Set<List<Object>> declared = ConcurrentHashMap.newKeySet();

	private final BeanFactory beans;

	NumberedInserts(BeanFactory beans) {
		this.beans = beans;
	}

	/** Adds an argument's numbered attributes to the list. */
	void collect(MappedStatement statement, Object entity, List<Document> documents) {
		for (NumberedAttribute attribute : this.attributes.computeIfAbsent(entity.getClass(),
				(type) -> NumberColumns.attributesIn(type, statement))) {
			documents.add(new Document(attribute, statement.getConfiguration().newMetaObject(entity)));
		}
	}

	/** Numbers the documents, and runs the insert. */
	Object insert(Invocation invocation, List<Document> candidates) throws Exception {
		Numbering numbering = this.beans.getBean(Numbering.class);
		List<Document> documents = stored(numbering, (MappedStatement) invocation.getArgs()[0], invocation.getArgs()[1],
				candidates);
		if (documents.isEmpty()) {
			return invocation.proceed();
		}
		Filling filling = numbering.inSpringTransaction(documents.get(0).attribute());
		documents.forEach((it) -> filling.add(it.attribute(), it.properties().getOriginalObject(), it::set));
		Connection connection = ((Executor) invocation.getTarget()).getTransaction().getConnection();
		filling.take(connection);
		Object rows;
		try {
			rows = invocation.proceed();
		}
		catch (Exception ex) {
			filling.giveBackAfter(ex, connection);
			throw ex;
		}
		if (Integer.valueOf(0).equals(rows)) {
			filling.giveBack(connection);
		}
		return rows;
	}

	/**
	 * An invoice is also an argument when its lines are inserted. So the SQL is first
	 * made with a marker in place of each number, to see which of them it stores.
	 */
	private List<Document> stored(Numbering numbering, MappedStatement statement, @Nullable Object arguments,
			List<Document> candidates) {
		List<@Nullable String> before = new ArrayList<>();
		try {
			for (Document each : candidates) {
				before.add((String) each.properties().getValue(each.attribute().name()));
				each.set(NumberColumns.TELLTALE + before.size());
			}
			WrittenValues written = WrittenValues.of(statement, arguments);
			List<Document> stored = new ArrayList<>();
			for (Document each : candidates) {
				String telltale = (String) each.properties().getValue(each.attribute().name());
				if (written.count(telltale) > 0) {
					stored.add(each);
					declare(numbering, statement, arguments, each.attribute(), telltale);
				}
			}
			return stored;
		}
		finally {
			// Backwards, since an object that is passed twice has its first marker saved
			// as its old value.
			for (int i = before.size() - 1; i >= 0; i--) {
				candidates.get(i).set(before.get(i));
			}
		}
	}

	/** Start-up cannot make the SQL of every statement. */
	private void declare(Numbering numbering, MappedStatement statement, @Nullable Object arguments,
			NumberedAttribute attribute, String telltale) {
		List<Object> use = List.of(statement.getId(), attribute);
		if (!this.declared.contains(use)) {
			numbering.declare(attribute, NumberColumns.of(statement, arguments, attribute, telltale));
			this.declared.add(use);
		}
	}

	record Document(NumberedAttribute attribute, MetaObject properties) {

		void set(@Nullable String number) {
			this.properties.setValue(this.attribute.name(), number);
		}

	}

}
