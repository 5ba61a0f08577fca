package dev.firn.id.autoconfigure;

import dev.firn.id.autoconfigure.json.BeanReplacer;
import dev.firn.id.autoconfigure.json.datarest.DataConfiguration;
import dev.firn.id.autoconfigure.json.graphql.GraphQlConfiguration;
import dev.firn.id.autoconfigure.json.web.TypedIdConverter;
import dev.firn.id.autoconfigure.json.web.WebConfiguration;
import dev.firn.id.autoconfigure.typed.FirnTypedIdAutoConfiguration;
import dev.firn.id.autoconfigure.typed.IdForms;
import dev.firn.id.autoconfigure.typed.IdTypes;
import dev.firn.id.autoconfigure.typed.KeyMask;
import dev.firn.id.autoconfigure.typed.KeyProperties;
import dev.firn.id.autoconfigure.typed.KeyRegistration;
import dev.firn.id.autoconfigure.typed.OnKeys;
import dev.firn.id.form.PublicIds;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.actuate.endpoint.SanitizingFunction;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.convert.support.ConfigurableConversionService;
import org.springframework.core.env.Environment;

/**
 * Gives ids their outside form in JSON and URLs, and defines the {@link PublicIds} bean
 * from {@code firn.public-id.keys}, unless the application has its own. It does not
 * depend on {@code firn.enabled}, which would otherwise change an API.
 */
@AutoConfiguration(after = FirnTypedIdAutoConfiguration.class)
@Import({ MapperConfiguration.class, WebConfiguration.class, DataConfiguration.class, GraphQlConfiguration.class })
public final class FirnFormAutoConfiguration {

	FirnFormAutoConfiguration() {
	}

	/** Null only in an application that was processed ahead of time and has no key. */
	@Bean(KeyRegistration.CODEC_BEAN)
	@Conditional(OnKeys.class)
	@ConditionalOnMissingBean
	@Nullable PublicIds firnPublicIds(Environment environment) {
		return KeyProperties.codec(environment);
	}

	@Bean
	IdForms firnIdForms(IdTypes types, KeyRegistration registration) {
		return new IdForms(types, registration::keys);
	}

	@Bean
	HiddenKeyCheck firnHiddenKeyCheck(IdTypes types, KeyRegistration registration, ApplicationContext context) {
		return new HiddenKeyCheck(types, registration, context);
	}

	/** Spring MVC, WebFlux and Data REST each have a conversion service. */
	@Bean
	static BeanPostProcessor firnTypedIdConversion(ObjectProvider<IdForms> forms) {
		return new BeanReplacer<>(ConfigurableConversionService.class, (service) -> {
			service.addConverter(new TypedIdConverter(forms::getObject));
			return service;
		});
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(SanitizingFunction.class)
	static class Endpoints {

		@Bean
		KeyMask firnKeyMask(Environment environment) {
			return new KeyMask(environment);
		}

	}

}
