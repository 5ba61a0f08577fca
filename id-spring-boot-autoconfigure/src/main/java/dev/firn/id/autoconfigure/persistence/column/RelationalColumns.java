package dev.firn.id.autoconfigure.persistence.column;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

import dev.firn.id.autoconfigure.persistence.GeneratedAttribute;

import org.springframework.data.mapping.context.MappingContext;
import org.springframework.data.relational.core.mapping.RelationalPersistentEntity;
import org.springframework.data.relational.core.mapping.RelationalPersistentProperty;
import org.springframework.data.relational.core.sql.IdentifierProcessing;

/** Finds the counters' columns in the mappings of Spring Data JDBC and R2DBC. */
public final class RelationalColumns {

	private final MappingContext<? extends RelationalPersistentEntity<?>, ? extends RelationalPersistentProperty> context;

	private final IdentifierProcessing quoting;

	private final List<SqlTables> databases;

	private final List<CounterColumn> found = new ArrayList<>();

	private RelationalColumns(
			MappingContext<? extends RelationalPersistentEntity<?>, ? extends RelationalPersistentProperty> context,
			IdentifierProcessing quoting, List<SqlTables> databases) {
		this.context = context;
		this.quoting = quoting;
		this.databases = databases;
	}

	/**
	 * Returns the column of each counted attribute, in each database.
	 * @param databases empty if it is not known where the entities are saved
	 */
	public static List<CounterColumn> in(
			MappingContext<? extends RelationalPersistentEntity<?>, ? extends RelationalPersistentProperty> context,
			IdentifierProcessing quoting, List<SqlTables> databases) {
		RelationalColumns columns = new RelationalColumns(context, quoting, databases);
		Set<Class<?>> embedded = new HashSet<>();
		context.getPersistentEntities().forEach((entity) -> entity.forEach((property) -> {
			if (property.isEmbedded()) {
				embedded.add(property.getActualType());
			}
		}));
		for (RelationalPersistentEntity<?> entity : context.getPersistentEntities()) {
			// An embedded value is listed with a table's name too, but has no such table.
			if (entity.hasIdProperty() || !embedded.contains(entity.getType())) {
				columns.add(entity, entity, "");
			}
		}
		return columns.found;
	}

	private void add(RelationalPersistentEntity<?> row, RelationalPersistentEntity<?> part, String prefix) {
		for (GeneratedAttribute attribute : CounterColumn.countedIn(part.getType())) {
			RelationalPersistentProperty property = part.getPersistentProperty(attribute.name());
			if (property == null || this.databases.isEmpty()) {
				this.found.add(new CounterColumn(attribute, null));
				continue;
			}
			String table = row.getQualifiedTableName().toSql(this.quoting);
			String column = property.getColumnName().transform(prefix::concat).toSql(this.quoting);
			this.databases.forEach(
					(tables) -> this.found.add(new CounterColumn(attribute, new SqlColumn(tables, table, column))));
		}
		for (RelationalPersistentProperty property : part) {
			if (property.isEmbedded()) {
				add(row, this.context.getRequiredPersistentEntity(property.getActualType()),
						prefix + Objects.requireNonNullElse(property.getEmbeddedPrefix(), ""));
			}
		}
	}

}
