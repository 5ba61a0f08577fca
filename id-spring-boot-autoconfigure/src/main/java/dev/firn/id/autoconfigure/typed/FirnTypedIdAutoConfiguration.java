package dev.firn.id.autoconfigure.typed;

import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Role;

/**
 * Finds the application's {@link dev.firn.id.TypedId} classes. It stays on with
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

}
