package dev.firn.id.autoconfigure.persistence.data.r2dbc;

import java.util.List;

import dev.firn.id.autoconfigure.persistence.column.MappedColumns;
import dev.firn.id.autoconfigure.persistence.data.TypedIdConversions;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.data.r2dbc.convert.R2dbcCustomConversions;
import org.springframework.data.r2dbc.core.R2dbcEntityOperations;

/**
 * Generated ids for Spring Data R2DBC. It stays on with {@code firn.enabled=false}, so
 * that an insert can say why it fails.
 */
@AutoConfiguration
@ConditionalOnClass(R2dbcEntityOperations.class)
public final class FirnDataR2dbcAutoConfiguration {

	FirnDataR2dbcAutoConfiguration() {
	}

	@Bean
	static TypedIdConversions firnR2dbcTypedIdConversions() {
		return new TypedIdConversions(R2dbcCustomConversions.class, List.of(new RowToTypedId()));
	}

	@Bean
	MappedColumns firnRowColumns(ConfigurableListableBeanFactory beans) {
		return () -> R2dbcTables.columnsIn(beans);
	}

	@Bean
	RowIdCallback firnRowIdCallback(ConfigurableListableBeanFactory beans) {
		return new RowIdCallback(beans);
	}

}
