package dev.firn.id.autoconfigure.form;

import dev.firn.id.autoconfigure.internal.form.IdForms;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication.Type;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.projection.TargetAware;
import org.springframework.data.repository.support.Repositories;
import org.springframework.data.rest.core.config.RepositoryRestConfiguration;
import org.springframework.data.rest.core.mapping.ResourceMappings;

/** Ids in what Spring Data shows of an entity. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(TargetAware.class)
final class DataConfiguration {

	@Bean
	DataProjections firnProjections(ListableBeanFactory beans) {
		return new DataProjections(beans);
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(name = "org.springframework.data.rest.webmvc.json.JsonSchema")
	@ConditionalOnWebApplication(type = Type.SERVLET)
	static class Rest {

		@Bean
		RestSchemas firnRestSchemas(ObjectProvider<ResourceMappings> mappings) {
			return new RestSchemas(mappings);
		}

		@Bean
		static BeanPostProcessor firnRestTypedKeys(ListableBeanFactory beans) {
			return new PostProcessor<>(RepositoryRestConfiguration.class,
					(rest) -> new RestTypedKeys(beans.getBean(IdForms.class), new Repositories(beans)).addTo(rest));
		}

	}

}
