package dev.firn.id.autoconfigure.series;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;

import dev.firn.id.series.NumberColumn;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.data.jdbc.core.mapping.AggregateReference;
import org.springframework.data.jdbc.core.mapping.JdbcMappingContext;
import org.springframework.data.mapping.PersistentPropertyAccessor;
import org.springframework.data.relational.core.conversion.DbAction;
import org.springframework.data.relational.core.conversion.MutableAggregateChange;
import org.springframework.data.relational.core.dialect.Dialect;
import org.springframework.data.relational.core.mapping.RelationalPersistentEntity;
import org.springframework.data.relational.core.mapping.RelationalPersistentProperty;
import org.springframework.data.relational.core.mapping.event.AfterSaveCallback;
import org.springframework.data.relational.core.mapping.event.BeforeSaveCallback;
import org.springframework.data.relational.core.sql.IdentifierProcessing;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Numbers an aggregate that Spring Data JDBC is about to insert. This last callback is
 * the first to tell an insert from an update, and follows auditing, which may set the
 * date.
 */
final class AggregateNumbers
		implements BeforeSaveCallback<Object>, AfterSaveCallback<Object>, SmartInitializingSingleton {

	private final Map<Class<?>, List<Mapped>> numbered = new ConcurrentHashMap<>();

	private final ListableBeanFactory beans;

	private final Numbering numbering;

	AggregateNumbers(ListableBeanFactory beans, Numbering numbering) {
		this.beans = beans;
		this.numbering = numbering;
	}

	@Override
	public void afterSingletonsInstantiated() {
		for (JdbcMappingContext context : this.beans.getBeansOfType(JdbcMappingContext.class).values()) {
			context.getPersistentEntities().forEach((entity) -> survey(context, entity, this.numbering::verify));
		}
	}

	@Override
	public Object onBeforeSave(Object aggregate, MutableAggregateChange<Object> change) {
		List<Mapped> attributes = attributesOf(aggregate.getClass());
		if (attributes.isEmpty() || !inserts(change)) {
			return aggregate;
		}
		NumberedAttribute first = attributes.get(0).attribute();
		Filling filling = this.numbering.inSpringTransaction(first);
		// For a record, it makes a copy.
		PersistentPropertyAccessor<Object> accessor = attributes.get(0)
			.property()
			.getOwner()
			.getPropertyAccessor(aggregate);
		for (Mapped mapped : attributes) {
			Object scope = mapped.attribute().scopeIn(aggregate);
			filling.add(mapped.attribute(), aggregate,
					(scope instanceof AggregateReference<?, ?> reference) ? reference.getId() : scope,
					(number) -> accessor.setProperty(mapped.property(), number));
		}
		new SpringTransactions(this.beans.getBean(SeriesDatabases.class)).run(first.series(), (connection) -> {
			filling.take(connection);
			return 0L;
		});
		filling.awaitStorage();
		return accessor.getBean();
	}

	@Override
	public Object onAfterSave(Object aggregate) {
		for (Mapped mapped : attributesOf(aggregate.getClass())) {
			if (TransactionSynchronizationManager.isSynchronizationActive()) {
				GivenNumbers.ofSpringTransaction().stored(mapped.attribute().valueIn(aggregate));
			}
		}
		return aggregate;
	}

	private static boolean inserts(MutableAggregateChange<Object> change) {
		AtomicBoolean found = new AtomicBoolean();
		change.forEachAction((action) -> found.compareAndSet(false, action instanceof DbAction.InsertRoot));
		return found.get();
	}

	/** A template may save a class that start-up has not seen. */
	private List<Mapped> attributesOf(Class<?> type) {
		List<Mapped> known = this.numbered.get(type);
		if (known == null) {
			known = this.beans.getBeansOfType(JdbcMappingContext.class)
				.values()
				.stream()
				.filter((context) -> context.hasPersistentEntityFor(type))
				.findFirst()
				.map((context) -> survey(context, context.getRequiredPersistentEntity(type), this.numbering::declare))
				.orElse(List.of());
			this.numbered.put(type, known);
		}
		return known;
	}

	private List<Mapped> survey(JdbcMappingContext context, RelationalPersistentEntity<?> entity,
			BiConsumer<NumberedAttribute, @Nullable NumberColumn> check) {
		for (RelationalPersistentProperty part : entity) {
			if (part.isEntity() && !part.isAssociation() && context.hasPersistentEntityFor(part.getActualType())) {
				NumberedAttribute.in(part.getActualType()).forEach((attribute) -> {
					throw attribute.refusal(
							"is in a part of " + entity.getName() + ", which each save may insert anew.",
							"Move it to the aggregate's root.");
				});
			}
		}
		return NumberedAttribute.in(entity.getType()).stream().map((attribute) -> {
			RelationalPersistentProperty property = entity.getPersistentProperty(attribute.name());
			if (property == null || property.isIdProperty() || !property.isWritable()) {
				throw attribute.refusal("is the key, or is not inserted.", "Put the annotation on an ordinary column.");
			}
			check.accept(attribute, columnOf(entity, property, attribute.scopeName()));
			return new Mapped(attribute, property);
		}).toList();
	}

	private @Nullable NumberColumn columnOf(RelationalPersistentEntity<?> entity, RelationalPersistentProperty number,
			@Nullable String scopeName) {
		Dialect dialect = this.beans.getBeanProvider(Dialect.class).getIfUnique();
		if (dialect == null) {
			return null;
		}
		IdentifierProcessing quoting = dialect.getIdentifierProcessing();
		RelationalPersistentProperty scope = (scopeName != null) ? entity.getPersistentProperty(scopeName) : null;
		return new NumberColumn(entity.getQualifiedTableName().toSql(quoting), number.getColumnName().toSql(quoting),
				(scope != null) ? scope.getColumnName().toSql(quoting) : null);
	}

	private record Mapped(NumberedAttribute attribute, RelationalPersistentProperty property) {
	}

}
