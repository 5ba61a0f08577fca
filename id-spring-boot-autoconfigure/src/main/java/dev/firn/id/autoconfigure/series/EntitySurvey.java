package dev.firn.id.autoconfigure.series;

import java.util.ArrayList;
import java.util.List;

import dev.firn.id.series.NumberColumn;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.spi.PersistenceUnitInfo;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.metamodel.mapping.ModelPart;
import org.hibernate.metamodel.mapping.SelectableMapping;
import org.hibernate.persister.entity.EntityPersister;
import org.hibernate.persister.entity.UnionSubclassEntityPersister;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.orm.jpa.EntityManagerFactoryInfo;
import org.springframework.util.ClassUtils;

/** Checks JPA's numbered attributes at start-up, and finds their columns. */
record EntitySurvey(ListableBeanFactory beans, Numbering numbering) implements SmartInitializingSingleton {

	@Override
	public void afterSingletonsInstantiated() {
		for (EntityManagerFactory factory : this.beans.getBeansOfType(EntityManagerFactory.class, false, true)
			.values()) {
			if (unitWithNumbers(factory) instanceof SessionFactoryImplementor unit) {
				unit.getMappingMetamodel()
					.forEachEntityDescriptor((entity) -> NumberedAttribute.in(entity.getMappedClass())
						.forEach((attribute) -> this.numbering.verify(attribute, columnOf(entity, attribute))));
			}
		}
	}

	/** Waits for a unit that starts in the background only if it has a number. */
	private static @Nullable EntityManagerFactory unitWithNumbers(EntityManagerFactory factory) {
		if (!(factory instanceof EntityManagerFactoryInfo proxy)) {
			return factory;
		}
		PersistenceUnitInfo unit = proxy.getPersistenceUnitInfo();
		ClassLoader loader = proxy.getBeanClassLoader();
		boolean numbered = unit == null || unit.getManagedClassNames()
			.stream()
			.filter((name) -> ClassUtils.isPresent(name, loader))
			.anyMatch((name) -> NumberedAttribute.isOnAny(ClassUtils.resolveClassName(name, loader)));
		return numbered ? proxy.getNativeEntityManagerFactory() : null;
	}

	static @Nullable NumberColumn columnOf(EntityPersister entity, NumberedAttribute attribute) {
		SelectableMapping number = columnNamed(entity, attribute.name());
		if (number == null) {
			return null;
		}
		SelectableMapping scope = columnNamed(entity, attribute.scopeName());
		String table = number.getContainingTableExpression();
		boolean beside = scope != null && scope.getContainingTableExpression().equals(table);
		// With a table for each class, an inherited attribute names its superclass's.
		return new NumberColumn(
				(entity instanceof UnionSubclassEntityPersister) ? entity.getMappedTableDetails().getTableName()
						: table,
				number.getSelectionExpression(), (scope != null && beside) ? scope.getSelectionExpression() : null);
	}

	private static @Nullable SelectableMapping columnNamed(EntityPersister entity, @Nullable String attribute) {
		ModelPart part = (attribute != null) ? entity.findSubPart(attribute, null) : null;
		List<SelectableMapping> columns = new ArrayList<>();
		if (part != null) {
			part.forEachSelectable((index, column) -> columns.add(column));
		}
		return (columns.size() == 1 && !columns.get(0).isFormula()) ? columns.get(0) : null;
	}

}
