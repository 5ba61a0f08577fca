package dev.firn.id.autoconfigure.typed;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Role;
import org.springframework.core.env.Environment;

/**
 * Finds the application's {@link dev.firn.id.TypedId} classes and keys. It stays on with
 * {@code firn.enabled=false}, since reading an id needs no generator.
 */
@AutoConfiguration
public final class FirnTypedIdAutoConfiguration {

	FirnTypedIdAutoConfiguration() {
	}

	@Bean
	@Role(BeanDefinition.ROLE_INFRASTRUCTURE)
	static IdTypeScanner firnIdTypeScanner() {
		return new IdTypeScanner();
	}

	@Bean
	@Role(BeanDefinition.ROLE_INFRASTRUCTURE)
	static KeyRegistration firnKeyRegistration(ListableBeanFactory beans, Environment environment, IdTypes types) {
		return new KeyRegistration(beans, environment, types);
	}

	@Bean
	PublicNumbers firnPublicNumbers(IdTypes types, KeyRegistration registration) {
		return new PublicNumbers(types, registration::keys);
	}

	@Bean
	MentionedIds firnMentionedIds(ListableBeanFactory beans, IdTypes types, KeyRegistration registration) {
		return new MentionedIds(beans, types, registration);
	}

}
