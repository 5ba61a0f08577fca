package dev.firn.id.autoconfigure.json.openapi;

import dev.firn.id.autoconfigure.json.Projections;
import dev.firn.id.autoconfigure.typed.IdForms;
import io.swagger.v3.core.converter.ModelConverter;
import org.springdoc.core.customizers.GlobalOperationCustomizer;
import org.springdoc.core.utils.SpringDocUtils;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.method.HandlerMethod;

/**
 * Ids as strings in an OpenAPI description. Like the JSON that it describes, it does not
 * depend on {@code firn.enabled}.
 */
@AutoConfiguration
@ConditionalOnClass(ModelConverter.class)
public final class FirnOpenApiAutoConfiguration {

	@Bean
	StringIdModelConverter firnStringIdModelConverter(ObjectProvider<Projections> projections) {
		return new StringIdModelConverter(projections.getIfAvailable(Projections::none));
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass({ GlobalOperationCustomizer.class, HandlerMethod.class })
	static class Springdoc {

		/** Or a typed id in a parameter object would be taken apart, as id.value. */
		Springdoc() {
			SpringDocUtils.getConfig().addSimpleTypePredicateForParameterObject(IdForms::isTyped);
		}

		@Bean
		StringIdOperations firnStringIdOperations() {
			return new StringIdOperations();
		}

	}

}
