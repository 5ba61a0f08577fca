package dev.firn.id.autoconfigure.form;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.projection.TargetAware;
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
	@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
	static class Rest {

		@Bean
		RestSchemas firnRestSchemas(ObjectProvider<ResourceMappings> mappings) {
			return new RestSchemas(mappings);
		}

		/** Data REST reads its configuration just before it collects its lookups. */
		@Bean
		static BeanPostProcessor firnRestTypedKeys(ConfigurableListableBeanFactory beans) {
			return new PostProcessor<>(RepositoryRestConfiguration.class, (configuration) -> {
				RestTypedKeys.register(beans);
				return configuration;
			});
		}

	}

}
