package dev.firn.id.autoconfigure.persistence.column;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

import javax.sql.DataSource;

import dev.firn.id.jdbc.TableReader;

import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.util.ClassUtils;

/** The tables behind a {@code DataSource}, or behind each target of one that routes. */
public record JdbcTables(DataSource dataSource) implements SqlTables {

	private static final boolean SPRING_JDBC = ClassUtils.isPresent(
			"org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource", JdbcTables.class.getClassLoader());

	/** A router would otherwise show only the rows of its default tenant. */
	public static List<SqlTables> behind(DataSource dataSource) {
		try {
			if (SPRING_JDBC && dataSource.isWrapperFor(AbstractRoutingDataSource.class)) {
				AbstractRoutingDataSource router = dataSource.unwrap(AbstractRoutingDataSource.class);
				List<SqlTables> targets = Stream
					.concat(router.getResolvedDataSources().values().stream(),
							Stream.ofNullable(router.getResolvedDefaultDataSource()))
					.<SqlTables>map(JdbcTables::new)
					.toList();
				if (!targets.isEmpty()) {
					return targets;
				}
			}
		}
		catch (SQLException | UnsupportedOperationException ex) {
			// It does not tell what it wraps, so it is read as it is.
		}
		return List.of(new JdbcTables(dataSource));
	}

	@Override
	public boolean mayHaveRows(String table) throws SQLException {
		return new TableReader(this.dataSource).hasRows(table);
	}

	@Override
	public void read(String query, Consumer<Object> reader) throws SQLException {
		new TableReader(this.dataSource).read(query, (row) -> {
			Optional.ofNullable(row.getObject(1)).ifPresent(reader);
			return true;
		});
	}

}
