package dev.firn.id.autoconfigure.internal.mapping;

import dev.firn.id.autoconfigure.internal.binding.OnFirnEnabled;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;

/** Test slices leave it out, since each sees only one of the application's stores. */
@AutoConfiguration
@Conditional(OnFirnEnabled.class)
public final class MappingAutoConfiguration {

	@Bean
	UnhandledClasses firnUnhandledClasses(ConfigurableListableBeanFactory beans) {
		return new UnhandledClasses(beans);
	}

}
