package dev.firn.id.autoconfigure.typed;

import java.util.Objects;

import dev.firn.id.TypedId;
import dev.firn.id.entity.PublicId;
import org.jspecify.annotations.Nullable;

import org.springframework.aot.hint.MemberCategory;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotContribution;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotProcessor;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationContextAware;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.type.filter.AnnotationTypeFilter;
import org.springframework.core.type.filter.AssignableTypeFilter;

/**
 * Defines the {@link IdTypes} bean from the classes in the application's packages. They
 * are arguments of its definition, so an application processed ahead of time keeps them
 * and does not scan.
 */
final class IdTypeScanner
		implements BeanDefinitionRegistryPostProcessor, BeanFactoryInitializationAotProcessor, ApplicationContextAware {

	private static final String BEAN_NAME = "firnIdTypes";

	private @Nullable ApplicationContext context;

	@Override
	public void setApplicationContext(ApplicationContext context) {
		this.context = context;
	}

	@Override
	public void postProcessBeanDefinitionRegistry(BeanDefinitionRegistry registry) {
		RootBeanDefinition definition = new RootBeanDefinition(IdTypes.class);
		definition.getConstructorArgumentValues()
			.addIndexedArgumentValue(0, scan(Objects.requireNonNull(this.context)));
		// A type that cannot work stops even a lazy application's start.
		definition.setLazyInit(false);
		definition.setRole(BeanDefinition.ROLE_INFRASTRUCTURE);
		registry.registerBeanDefinition(BEAN_NAME, definition);
	}

	/**
	 * Returns names, since generated code could not refer to a class that is not public.
	 */
	private static String[] scan(ApplicationContext context) {
		if (!AutoConfigurationPackages.has(context)) {
			return new String[0];
		}
		ClassPathScanningCandidateComponentProvider scanner = new ClassPathScanningCandidateComponentProvider(false,
				context.getEnvironment());
		// The context still caches what its component scan read.
		scanner.setResourceLoader(context);
		scanner.addIncludeFilter(new AnnotationTypeFilter(PublicId.class));
		scanner.addIncludeFilter(new AssignableTypeFilter(TypedId.class));
		return AutoConfigurationPackages.get(context)
			.stream()
			.flatMap((name) -> scanner.findCandidateComponents(name).stream())
			.map((found) -> Objects.requireNonNull(found.getBeanClassName()))
			.distinct()
			.toArray(String[]::new);
	}

	@Override
	public BeanFactoryInitializationAotContribution processAheadOfTime(ConfigurableListableBeanFactory beans) {
		return (generation, code) -> beans.getBean(IdTypes.class)
			.all()
			.forEach((id) -> generation.getRuntimeHints()
				.reflection()
				.registerType(id.type(), MemberCategory.INVOKE_DECLARED_CONSTRUCTORS,
						MemberCategory.INVOKE_PUBLIC_METHODS, MemberCategory.DECLARED_FIELDS));
	}

}
