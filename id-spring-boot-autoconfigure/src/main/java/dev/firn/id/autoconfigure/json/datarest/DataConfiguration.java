package dev.firn.id.autoconfigure.json.datarest;

import dev.firn.id.autoconfigure.typed.IdForms;
import dev.firn.id.autoconfigure.typed.IdTypes;
import dev.firn.id.autoconfigure.typed.ToStringCheck;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.projection.TargetAware;
import org.springframework.data.repository.support.Repositories;
import org.springframework.data.rest.core.mapping.ResourceMappings;

/** Ids in what Spring Data shows of an entity. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(TargetAware.class)
public final class DataConfiguration {

	@Bean
	DataProjections firnProjections(ListableBeanFactory beans) {
		return new DataProjections(beans);
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(name = "org.springframework.data.rest.webmvc.config.RepositoryRestConfigurer")
	@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
	static class Rest {

		@Bean
		RestSchemas firnRestSchemas(ObjectProvider<ResourceMappings> mappings) {
			return new RestSchemas(mappings);
		}

		@Bean
		SmartInitializingSingleton firnRestKeyCheck(ObjectProvider<ResourceMappings> mappings, IdTypes types,
				ListableBeanFactory beans) {
			return () -> mappings.ifAvailable((resources) -> {
				Repositories repositories = new Repositories(beans);
				for (Class<?> entity : repositories) {
					Class<?> key = repositories.getRequiredRepositoryInformation(entity).getIdType();
					if (IdForms.isTyped(key) && resources.exportsMappingFor(entity)) {
						ToStringCheck.requireText(types.of(key), "Spring Data REST exports " + entity.getSimpleName()
								+ ", and uses that method to write its links and to find it in an association.");
					}
				}
			});
		}

	}

}
