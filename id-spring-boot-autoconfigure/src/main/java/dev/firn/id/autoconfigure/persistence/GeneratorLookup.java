package dev.firn.id.autoconfigure.persistence;

import java.util.List;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.BeanNotOfRequiredTypeException;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.beans.factory.annotation.BeanFactoryAnnotationUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.AutowireCandidateQualifier;
import org.springframework.context.ConfigurableApplicationContext;

/** Finds a generator by its name, as {@code @Qualifier} does. */
final class GeneratorLookup {

	private GeneratorLookup() {
	}

	/**
	 * Returns null if there is no generator at all, as with {@code firn.enabled=false}.
	 * @throws IllegalArgumentException if none has that name
	 */
	static <B> @Nullable B find(BeanFactory factory, Class<B> type, String name) {
		// Only the factory, and not its context, shows qualifiers.
		ConfigurableListableBeanFactory beans = (factory instanceof ConfigurableApplicationContext context)
				? context.getBeanFactory() : (ConfigurableListableBeanFactory) factory;
		String[] all = BeanFactoryUtils.beanNamesForTypeIncludingAncestors(beans, type);
		if (all.length == 0) {
			return null;
		}
		try {
			return BeanFactoryAnnotationUtils.qualifiedBeanOfType(beans, type, name);
		}
		catch (NoSuchBeanDefinitionException | BeanNotOfRequiredTypeException ex) {
			List<String> known = (all.length == 1) ? List.of()
					: Stream.of(all).flatMap((bean) -> namesOf(beans, bean)).sorted().toList();
			throw new IllegalArgumentException("No generator is named '" + name + "'. "
					+ (known.isEmpty() ? "There is only the unnamed one" : "The names are: " + String.join(", ", known))
					+ ". Define it under firn.generators." + name + ", or correct the name.", ex);
		}
	}

	private static Stream<String> namesOf(ConfigurableListableBeanFactory beans, String bean) {
		if (beans.containsBeanDefinition(bean)
				&& beans.getMergedBeanDefinition(bean) instanceof AbstractBeanDefinition definition) {
			if (!definition.getQualifiers().isEmpty()) {
				return definition.getQualifiers()
					.stream()
					.map((qualifier) -> String.valueOf(qualifier.getAttribute(AutowireCandidateQualifier.VALUE_KEY)));
			}
			if (definition.isPrimary()) {
				return Stream.empty();
			}
		}
		return Stream.of(bean);
	}

}
