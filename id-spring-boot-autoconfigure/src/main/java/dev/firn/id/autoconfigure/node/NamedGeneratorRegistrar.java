package dev.firn.id.autoconfigure.node;

import java.util.List;
import java.util.stream.Stream;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.properties.BeanNames;
import dev.firn.id.autoconfigure.properties.GeneratorKeys;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.config.AutowireCapableBeanFactory;
import org.springframework.beans.factory.support.AutowireCandidateQualifier;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;

/**
 * Defines a bean for each entry of {@code firn.generators}. The name is its qualifier and
 * not its bean name, since {@code orders} is as likely to be a repository's.
 */
public final class NamedGeneratorRegistrar implements ImportBeanDefinitionRegistrar {

	private final Environment environment;

	NamedGeneratorRegistrar(Environment environment) {
		this.environment = environment;
	}

	@Override
	public void registerBeanDefinitions(AnnotationMetadata metadata, BeanDefinitionRegistry registry) {
		for (GeneratorKeys keys : GeneratorKeys.in(this.environment)) {
			RootBeanDefinition definition = new RootBeanDefinition();
			definition.setTargetType(SnowflakeGenerator.class);
			definition.setFactoryBeanName(BeanNames.NAMED_GENERATORS);
			definition.setUniqueFactoryMethodName("start");
			definition.getConstructorArgumentValues().addIndexedArgumentValue(0, keys.name());
			definition.setAutowireMode(AutowireCapableBeanFactory.AUTOWIRE_CONSTRUCTOR);
			definition.setDestroyMethodName("close");
			// Whoever asks for no name gets the unnamed generator, be it Firn's or not.
			definition.setDefaultCandidate(false);
			definition.addQualifier(new AutowireCandidateQualifier(Qualifier.class, keys.name()));
			registry.registerBeanDefinition(BeanNames.NAMED_GENERATOR + keys.name(), definition);
		}
	}

	/**
	 * Ahead-of-time processing fixes the beans, while the properties can still change.
	 */
	public static void requireBeanForEach(Environment environment, ListableBeanFactory beans) {
		List<String> configured = GeneratorKeys.in(environment).stream().map(GeneratorKeys::name).sorted().toList();
		List<String> defined = Stream.of(beans.getBeanDefinitionNames())
			.filter((bean) -> bean.startsWith(BeanNames.NAMED_GENERATOR))
			.map((bean) -> bean.substring(BeanNames.NAMED_GENERATOR.length()))
			.sorted()
			.toList();
		if (!configured.equals(defined)) {
			throw new StartRefusedException(
					GeneratorKeys.HEADING + " names " + configured + ", but named " + defined
							+ " when the beans were defined.",
					"Name the same generators in application.yml or application.properties as at run time, and "
							+ "repeat any ahead-of-time processing. Their settings may differ.");
		}
	}

}
