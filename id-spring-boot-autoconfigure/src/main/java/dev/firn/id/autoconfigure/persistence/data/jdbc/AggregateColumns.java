package dev.firn.id.autoconfigure.persistence.data.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import dev.firn.id.autoconfigure.persistence.column.CounterColumn;
import dev.firn.id.autoconfigure.persistence.column.JdbcTables;
import dev.firn.id.autoconfigure.persistence.column.RelationalColumns;
import dev.firn.id.autoconfigure.persistence.column.SqlTables;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.data.jdbc.core.mapping.JdbcMappingContext;
import org.springframework.data.jdbc.repository.support.JdbcRepositoryFactoryBean;
import org.springframework.data.relational.core.dialect.Dialect;
import org.springframework.data.relational.core.sql.IdentifierProcessing;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcOperations;

/** Finds the counters' columns in the aggregates of Spring Data JDBC. */
final class AggregateColumns {

	private AggregateColumns() {
	}

	static List<CounterColumn> in(ListableBeanFactory beans) {
		// A repository adds its aggregate to the mappings as it is made.
		beans.getBeansOfType(JdbcRepositoryFactoryBean.class);
		Dialect dialect = beans.getBeanProvider(Dialect.class).getIfUnique();
		List<CounterColumn> found = new ArrayList<>();
		for (JdbcMappingContext context : beans.getBeansOfType(JdbcMappingContext.class).values()) {
			found.addAll((dialect != null)
					? RelationalColumns.in(context, dialect.getIdentifierProcessing(), databases(beans))
					: RelationalColumns.in(context, IdentifierProcessing.NONE, List.of()));
		}
		return found;
	}

	/** Only a repository knows which of several it uses. The others lack its table. */
	private static List<SqlTables> databases(ListableBeanFactory beans) {
		return beans.getBeansOfType(NamedParameterJdbcOperations.class)
			.values()
			.stream()
			.flatMap((named) -> (named.getJdbcOperations() instanceof JdbcTemplate template)
					? Stream.ofNullable(template.getDataSource()) : Stream.empty())
			.flatMap((dataSource) -> JdbcTables.behind(dataSource).stream())
			.toList();
	}

}
