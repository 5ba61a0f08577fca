package dev.firn.id.autoconfigure.persistence.data.jdbc;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

import dev.firn.id.autoconfigure.persistence.GeneratedAttribute;
import dev.firn.id.autoconfigure.persistence.data.AggregateIds;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.jdbc.core.mapping.JdbcMappingContext;
import org.springframework.data.mapping.context.MappingContext;
import org.springframework.data.relational.core.conversion.DbAction;
import org.springframework.data.relational.core.conversion.MutableAggregateChange;
import org.springframework.data.relational.core.mapping.event.BeforeConvertCallback;
import org.springframework.data.relational.core.mapping.event.BeforeSaveCallback;

/**
 * Fills the ids of an aggregate that Spring Data JDBC is about to save.
 * <p>
 * A key such as the nil UUID is unset, yet {@code save} takes it for a stored one. It
 * then updates a row that cannot exist, which version 4 does not report. Whether this is
 * an update shows only at the second callback.
 */
final class AggregateIdCallback extends AggregateIds
		implements BeforeConvertCallback<Object>, BeforeSaveCallback<Object> {

	private final Set<List<Object>> mustBeInserted = ConcurrentHashMap.newKeySet();

	AggregateIdCallback(ConfigurableListableBeanFactory beans) {
		super(beans, JdbcMappingContext.class);
	}

	@Override
	public Object onBeforeConvert(Object aggregate) {
		Object before = keyOf(aggregate);
		Object filled = fill(aggregate);
		if (before != null && !GeneratedAttribute.isSet(before) && !before.equals(keyOf(filled))) {
			this.mustBeInserted.add(row(filled));
		}
		return filled;
	}

	@Override
	public Object onBeforeSave(Object aggregate, MutableAggregateChange<Object> change) {
		if (!this.mustBeInserted.isEmpty() && this.mustBeInserted.remove(row(aggregate))) {
			change.forEachAction((action) -> {
				if (action instanceof DbAction.UpdateRoot) {
					throw new InvalidDataAccessApiUsageException("The key of this " + aggregate.getClass().getName()
							+ " is unset but not null, so Spring Data would update a row that does not exist. "
							+ "Leave the key null, add a @Version attribute, or call insert.");
				}
			});
		}
		return aggregate;
	}

	private List<Object> row(Object aggregate) {
		return Arrays.asList(aggregate.getClass(), keyOf(aggregate));
	}

	private @Nullable Object keyOf(Object aggregate) {
		MappingContext<?, ?> context = contextOf(aggregate);
		return (context != null) ? context.getRequiredPersistentEntity(aggregate.getClass())
			.getIdentifierAccessor(aggregate)
			.getIdentifier() : null;
	}

}
