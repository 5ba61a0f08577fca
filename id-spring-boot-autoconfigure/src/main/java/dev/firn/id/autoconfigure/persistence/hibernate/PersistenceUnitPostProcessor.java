package dev.firn.id.autoconfigure.persistence.hibernate;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.spi.PersistenceUnitInfo;
import org.hibernate.SessionFactory;

import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.orm.jpa.AbstractEntityManagerFactoryBean;

/**
 * Tells each persistence unit which application context it belongs to, so that several
 * contexts can share a JVM, and which typed ids there are.
 */
final class PersistenceUnitPostProcessor implements BeanPostProcessor {

	private final ConfigurableListableBeanFactory beans;

	private final Set<String> told = ConcurrentHashMap.newKeySet();

	PersistenceUnitPostProcessor(ConfigurableListableBeanFactory beans) {
		this.beans = beans;
	}

	@Override
	public Object postProcessBeforeInitialization(Object bean, String name) {
		if (bean instanceof AbstractEntityManagerFactoryBean factory) {
			factory.getJpaPropertyMap().putIfAbsent(HibernateKeyGenerator.BEAN_FACTORY, this.beans);
			new TypedIdMapping(this.beans).addTo(factory.getJpaPropertyMap(), () -> {
				PersistenceUnitInfo unit = factory.getPersistenceUnitInfo();
				return (unit != null) ? unit.getManagedClassNames() : List.of();
			});
			this.told.add(name);
		}
		return bean;
	}

	/**
	 * Covers a factory that was built inside its bean method. The others are left alone,
	 * because a call to one that starts in the background would wait for it.
	 */
	@Override
	public Object postProcessAfterInitialization(Object bean, String name) {
		if (bean instanceof EntityManagerFactory factory && factory instanceof SessionFactory
				&& !this.told.contains(name)) {
			factory.getProperties().putIfAbsent(HibernateKeyGenerator.BEAN_FACTORY, this.beans);
		}
		return bean;
	}

}
