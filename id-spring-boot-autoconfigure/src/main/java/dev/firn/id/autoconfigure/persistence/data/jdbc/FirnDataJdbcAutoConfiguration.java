package dev.firn.id.autoconfigure.persistence.data.jdbc;

import dev.firn.id.autoconfigure.persistence.column.MappedColumns;
import dev.firn.id.autoconfigure.persistence.data.TypedIdConversions;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.data.jdbc.core.convert.JdbcCustomConversions;
import org.springframework.data.jdbc.core.mapping.AggregateReference;
import org.springframework.data.jdbc.core.mapping.JdbcMappingContext;

/**
 * Generated ids for Spring Data JDBC aggregates. It stays on with
 * {@code firn.enabled=false}, so that an insert can say why it fails.
 */
@AutoConfiguration
@ConditionalOnClass(JdbcMappingContext.class)
public final class FirnDataJdbcAutoConfiguration {

	@Bean
	static TypedIdConversions firnJdbcTypedIdConversions() {
		return new TypedIdConversions(JdbcCustomConversions.class, AggregateReference.to(0L).getClass());
	}

	@Bean
	MappedColumns firnAggregateColumns(ConfigurableListableBeanFactory beans) {
		return () -> AggregateColumns.in(beans);
	}

	@Bean
	AggregateIdCallback firnAggregateIdCallback(ConfigurableListableBeanFactory beans) {
		return new AggregateIdCallback(beans);
	}

}
