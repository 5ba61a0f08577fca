package dev.firn.id.autoconfigure.mybatis;

import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSessionFactory;

import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.PriorityOrdered;

/**
 * Adds Firn to each factory, since one that is built by hand takes no plug-in beans. It
 * has priority, because another post-processor may depend on a mapper.
 */
record FactoryPostProcessor(ConfigurableListableBeanFactory beans) implements BeanPostProcessor, PriorityOrdered {

	@Override
	public Object postProcessAfterInitialization(Object bean, String name) {
		if (bean instanceof SqlSessionFactory factory && factory.getConfiguration() != null) {
			Configuration configuration = factory.getConfiguration();
			TypedIdHandler.registerAll(this.beans, configuration);
			// The last plug-in runs first, so those that shard or audit see the id.
			configuration.addInterceptor(new InsertInterceptor(this.beans));
		}
		return bean;
	}

	@Override
	public int getOrder() {
		return LOWEST_PRECEDENCE;
	}

}
