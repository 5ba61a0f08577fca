package dev.firn.id.autoconfigure.persistence.hibernate;

import java.util.Map;
import java.util.stream.Stream;

import dev.firn.id.autoconfigure.persistence.GeneratedAttribute;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.metamodel.ManagedType;
import jakarta.persistence.spi.PersistenceUnitInfo;

import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.orm.jpa.EntityManagerFactoryInfo;
import org.springframework.util.ClassUtils;

/** Readies the generators that entities use, once migrations have run. */
final class EntityPreparer implements SmartInitializingSingleton {

	private final ConfigurableListableBeanFactory beans;

	EntityPreparer(ConfigurableListableBeanFactory beans) {
		this.beans = beans;
	}

	@Override
	public void afterSingletonsInstantiated() {
		factories()
			.forEach((name, factory) -> managedClasses(factory).flatMap((type) -> GeneratedAttribute.in(type).stream())
				.forEach((attribute) -> attribute.prepare(this.beans, name)));
	}

	private Map<String, EntityManagerFactory> factories() {
		return this.beans.getBeansOfType(EntityManagerFactory.class, false, true);
	}

	/** Avoids the metamodel if it can: that waits for a start in the background. */
	private Stream<Class<?>> managedClasses(EntityManagerFactory factory) {
		PersistenceUnitInfo unit = (factory instanceof EntityManagerFactoryInfo info) ? info.getPersistenceUnitInfo()
				: null;
		if (unit == null) {
			return factory.getMetamodel().getManagedTypes().stream().map(ManagedType::getJavaType);
		}
		ClassLoader loader = this.beans.getBeanClassLoader();
		return unit.getManagedClassNames()
			.stream()
			.filter((name) -> ClassUtils.isPresent(name, loader))
			.map((name) -> ClassUtils.resolveClassName(name, loader));
	}

}
