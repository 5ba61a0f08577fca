package dev.firn.id.autoconfigure.persistence.hibernate;

import java.util.List;
import java.util.Map;

import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.aot.AbstractAotProcessor;
import org.springframework.core.SpringProperties;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/**
 * Tells the typed ids to the persistence unit that Spring Data 4 starts in AOT
 * processing. That unit is no bean, and takes nothing but {@code spring.jpa.properties}.
 */
public final class BuildTimeUnit implements BeanFactoryPostProcessor {

	private final ConfigurableEnvironment environment;

	public BuildTimeUnit(ConfigurableEnvironment environment) {
		this.environment = environment;
	}

	@Override
	public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
		if (SpringProperties.getFlag(AbstractAotProcessor.AOT_PROCESSING)) {
			this.environment.getPropertySources()
				.addLast(new MapPropertySource("firnTypedIds",
						Map.of("spring.jpa.properties." + TypedIdContributor.SETTING,
								new TypedIdMapping(beans).namesIn(List.of()))));
		}
	}

}
