package dev.firn.id.autoconfigure.data;

import dev.firn.id.autoconfigure.internal.data.AggregateIds;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.data.jdbc.core.mapping.JdbcMappingContext;
import org.springframework.data.relational.core.mapping.event.BeforeConvertCallback;

/** Fills the ids of an aggregate that Spring Data JDBC is about to save. */
final class AggregateIdCallback extends AggregateIds implements BeforeConvertCallback<Object> {

	AggregateIdCallback(ConfigurableListableBeanFactory beans) {
		super(beans, JdbcMappingContext.class);
	}

	@Override
	public Object onBeforeConvert(Object aggregate) {
		return fill(aggregate);
	}

}
