package dev.firn.id.autoconfigure.persistence.hibernate;

import java.util.ArrayList;
import java.util.List;

import javax.sql.DataSource;

import dev.firn.id.autoconfigure.persistence.GeneratedAttribute;
import dev.firn.id.autoconfigure.persistence.column.CounterColumn;
import dev.firn.id.autoconfigure.persistence.column.JdbcTables;
import dev.firn.id.autoconfigure.persistence.column.SqlColumn;
import dev.firn.id.autoconfigure.persistence.column.SqlTables;
import jakarta.persistence.EntityManagerFactory;
import org.hibernate.engine.jdbc.connections.spi.ConnectionProvider;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.metamodel.mapping.EmbeddableValuedModelPart;
import org.hibernate.metamodel.mapping.ManagedMappingType;
import org.hibernate.metamodel.mapping.SelectableMapping;
import org.hibernate.persister.entity.EntityPersister;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.orm.jpa.EntityManagerFactoryInfo;

/**
 * Finds the counters' columns in one persistence unit. Hibernate names the table of each,
 * be it a secondary table, a superclass's, or a union of the subclasses'.
 */
final class EntityColumns {

	private final List<SqlTables> databases;

	private final List<CounterColumn> found = new ArrayList<>();

	private EntityColumns(SessionFactoryImplementor unit) {
		// With multi-tenancy there is none.
		ConnectionProvider connections = unit.getServiceRegistry().getService(ConnectionProvider.class);
		this.databases = (connections != null && connections.isUnwrappableAs(DataSource.class))
				? JdbcTables.behind(connections.unwrap(DataSource.class)) : List.of();
	}

	static List<CounterColumn> in(ListableBeanFactory beans) {
		List<CounterColumn> found = new ArrayList<>();
		for (EntityManagerFactory factory : beans.getBeansOfType(EntityManagerFactory.class, false, true).values()) {
			// Another provider's factory, or a test's mock, is no Hibernate unit.
			if (nativeOf(factory) instanceof SessionFactoryImplementor unit) {
				EntityColumns columns = new EntityColumns(unit);
				unit.getMappingMetamodel().forEachEntityDescriptor(columns::addEntity);
				found.addAll(columns.found);
			}
		}
		return found;
	}

	/** Waits for a unit that starts in the background. */
	private static EntityManagerFactory nativeOf(EntityManagerFactory factory) {
		return (factory instanceof EntityManagerFactoryInfo proxy) ? proxy.getNativeEntityManagerFactory() : factory;
	}

	private void addEntity(EntityPersister entity) {
		add(entity);
		if (entity.getIdentifierMapping() instanceof EmbeddableValuedModelPart key) {
			add(key.getEmbeddableTypeDescriptor());
		}
	}

	private void add(ManagedMappingType type) {
		for (GeneratedAttribute attribute : CounterColumn.countedIn(type.getJavaType().getJavaTypeClass())) {
			if (type.findSubPart(attribute.name(), null) instanceof SelectableMapping column) {
				add(attribute, column);
			}
		}
		type.forEachAttributeMapping((attribute) -> {
			if (attribute instanceof EmbeddableValuedModelPart embedded) {
				add(embedded.getEmbeddableTypeDescriptor());
			}
		});
	}

	private void add(GeneratedAttribute attribute, SelectableMapping column) {
		if (this.databases.isEmpty()) {
			this.found.add(new CounterColumn(attribute, null));
		}
		this.databases.forEach((tables) -> this.found.add(new CounterColumn(attribute,
				new SqlColumn(tables, column.getContainingTableExpression(), column.getSelectionExpression()))));
	}

}
