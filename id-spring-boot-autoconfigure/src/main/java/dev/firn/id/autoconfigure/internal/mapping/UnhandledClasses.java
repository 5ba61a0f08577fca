package dev.firn.id.autoconfigure.internal.mapping;

import java.io.IOException;
import java.util.List;

import dev.firn.id.entity.GeneratedAttribute;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

import org.springframework.aot.AotDetector;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.util.ClassUtils;

/**
 * Warns of the application's classes whose generating annotations nothing will act on. It
 * never stops a start: a DTO may carry one for its effect on JSON.
 */
final class UnhandledClasses implements SmartInitializingSingleton {

	private static final Log LOG = LogFactory.getLog(UnhandledClasses.class);

	private final ConfigurableListableBeanFactory beans;

	UnhandledClasses(ConfigurableListableBeanFactory beans) {
		this.beans = beans;
	}

	@Override
	public void afterSingletonsInstantiated() {
		// An application is processed ahead of time so that it need not scan.
		if (AotDetector.useGeneratedArtifacts() || !AutoConfigurationPackages.has(this.beans)) {
			return;
		}
		List<IdIntegration> integrations = this.beans.getBeanProvider(IdIntegration.class).stream().toList();
		ClassLoader loader = this.beans.getBeanClassLoader();
		try {
			for (String name : new AnnotatedClasses(loader).namesIn(AutoConfigurationPackages.get(this.beans))) {
				check(ClassUtils.forName(name, loader), integrations);
			}
		}
		catch (IOException | ClassNotFoundException | LinkageError | RuntimeException ex) {
			LOG.warn("Could not check that every class with a generated id is mapped: " + ex);
		}
	}

	private void check(Class<?> type, List<IdIntegration> integrations) {
		if (integrations.stream().noneMatch((integration) -> integration.handles(type))) {
			for (GeneratedAttribute attribute : GeneratedAttribute.in(type)) {
				LOG.warn(attribute + " generates nothing, because no store that Firn supports maps this class. "
						+ "Map the class, or set the value yourself. To get only a string in JSON, use @SnowflakeRef.");
			}
		}
	}

}
