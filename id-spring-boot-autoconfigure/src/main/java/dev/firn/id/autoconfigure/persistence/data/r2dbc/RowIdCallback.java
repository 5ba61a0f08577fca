package dev.firn.id.autoconfigure.persistence.data.r2dbc;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

import dev.firn.id.autoconfigure.persistence.GeneratedAttribute;
import dev.firn.id.autoconfigure.persistence.data.AggregateIds;
import dev.firn.id.autoconfigure.persistence.data.MissingIds;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.mapping.PersistentEntity;
import org.springframework.data.mapping.PersistentProperty;
import org.springframework.data.mapping.context.MappingContext;
import org.springframework.data.r2dbc.core.R2dbcEntityOperations;
import org.springframework.data.r2dbc.mapping.R2dbcMappingContext;
import org.springframework.data.r2dbc.mapping.event.BeforeConvertCallback;
import org.springframework.data.relational.core.mapping.RelationalPersistentProperty;
import org.springframework.data.relational.core.sql.SqlIdentifier;

/** Fills the ids of an entity that Spring Data R2DBC is about to save. */
final class RowIdCallback extends AggregateIds implements BeforeConvertCallback<Object> {

	/** A template that is built by hand has a mapping context that is no bean. */
	RowIdCallback(ConfigurableListableBeanFactory beans) {
		super(beans, () -> {
			Map<String, MappingContext<?, ?>> contexts = new LinkedHashMap<>(
					beans.getBeansOfType(R2dbcMappingContext.class));
			beans.getBeansOfType(R2dbcEntityOperations.class)
				.forEach((name, template) -> contexts.put(name, template.getConverter().getMappingContext()));
			return contexts;
		});
	}

	/**
	 * An event loop must never wait, but a change of threads is too dear for every row.
	 */
	@Override
	public Publisher<Object> onBeforeConvert(Object entity, SqlIdentifier table) {
		return Mono.defer(() -> {
			MissingIds ids = missingIn(entity);
			if (!ids.isAnnotated()) {
				return Mono.just(entity);
			}
			if (!ids.areAllNull()) {
				refuseAKeyThatLooksStored(entity);
			}
			return ids.drawWithoutWaiting() ? Mono.just(ids.fill())
					: Mono.fromSupplier(ids::fill).subscribeOn(Schedulers.boundedElastic());
		});
	}

	/**
	 * A key such as 0L is unset, yet {@code save} takes it for a stored one, and would
	 * update a row that cannot exist. No callback tells an insert from an update.
	 */
	private void refuseAKeyThatLooksStored(Object entity) {
		PersistentEntity<?, ?> mapping = Objects.requireNonNull(contextOf(entity))
			.getRequiredPersistentEntity(entity.getClass());
		Object key = mapping.getIdentifierAccessor(entity).getIdentifier();
		if (key != null && !GeneratedAttribute.isSet(key) && !mapping.isNew(entity)
				&& GeneratedAttribute.in(entity.getClass())
					.stream()
					.anyMatch((it) -> it.name().equals(mapping.getRequiredIdProperty().getName()))) {
			throw new InvalidDataAccessApiUsageException("The key of this " + entity.getClass().getName() + " is '"
					+ key
					+ "', which Spring Data takes for a stored row. Leave a new key null, or add a @Version attribute.");
		}
	}

	/** A row has no children: other entities that it points to are saved on their own. */
	@Override
	protected boolean savesWithOwner(PersistentProperty<?> property) {
		return property instanceof RelationalPersistentProperty column && column.isEmbedded() && column.isWritable();
	}

	@Override
	protected boolean insertsReadOnlyKey() {
		return false;
	}

}
