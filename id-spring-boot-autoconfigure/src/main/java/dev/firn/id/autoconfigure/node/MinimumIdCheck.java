package dev.firn.id.autoconfigure.node;

import java.time.Instant;
import java.util.stream.Stream;

import dev.firn.id.GeneratorStatus;
import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.properties.FirnProperties;
import dev.firn.id.internal.text.Text;

import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.AbstractBeanDefinition;

/**
 * Checks the application's own generator against {@code firn.minimum-id}, before any bean
 * can take an id from it. Firn's own checks that as it starts, and so passes.
 */
public record MinimumIdCheck(ConfigurableListableBeanFactory beans) implements BeanPostProcessor {

	@Override
	public Object postProcessAfterInitialization(Object bean, String name) {
		if (bean instanceof SnowflakeGenerator generator) {
			Long minimum = this.beans.getBean(FirnProperties.class).minimumId();
			if (minimum != null && minimum > 0 && mayServeEntities(name)) {
				check(generator, name, minimum);
			}
		}
		return bean;
	}

	private boolean mayServeEntities(String name) {
		boolean anyIsPrimary = Stream.of(this.beans.getBeanNamesForType(SnowflakeGenerator.class, true, false))
			.flatMap(this::definition)
			.anyMatch(BeanDefinition::isPrimary);
		return definition(name).anyMatch((it) -> anyIsPrimary ? it.isPrimary() : isCandidate(it));
	}

	private Stream<BeanDefinition> definition(String name) {
		return this.beans.containsBeanDefinition(name) ? Stream.of(this.beans.getMergedBeanDefinition(name))
				: Stream.empty();
	}

	private static boolean isCandidate(BeanDefinition definition) {
		return definition.isAutowireCandidate()
				&& (!(definition instanceof AbstractBeanDefinition full) || full.isDefaultCandidate());
	}

	private static void check(SnowflakeGenerator generator, String name, long minimum) {
		IdLayout layout = generator.layout();
		long lowest = layout.minIdAt(clockOf(generator));
		if (lowest <= minimum) {
			// Spring will not close a bean that failed here, and it holds a number.
			generator.close();
			throw new StartRefusedException(
					"firn.minimum-id: " + minimum
							+ " is not below the ids of the application's SnowflakeGenerator bean '" + Text.brief(name)
							+ "', which start at " + lowest + " with layout " + layout + ".",
					"Give that generator an earlier epoch. If it is for another purpose, declare it with "
							+ "@Bean(defaultCandidate = false), and entities keep Firn's.")
				.about("firn.minimum-id");
		}
	}

	/** Avoids taking an id, which would shift the predictable ids of a test. */
	private static Instant clockOf(SnowflakeGenerator generator) {
		GeneratorStatus status = generator.status();
		return status.canIssue() ? status.grantedUntil().minus(status.runwayLeft())
				: generator.layout().decode(generator.nextId()).time();
	}

}
