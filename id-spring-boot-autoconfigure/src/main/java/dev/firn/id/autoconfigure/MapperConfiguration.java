package dev.firn.id.autoconfigure;

import com.google.gson.Gson;
import dev.firn.id.autoconfigure.json.BeanReplacer;
import dev.firn.id.autoconfigure.json.Projections;
import dev.firn.id.autoconfigure.json.gson.GsonMarkedIds;
import dev.firn.id.autoconfigure.json.gson.GsonTypedIds;
import dev.firn.id.autoconfigure.json.jackson2.Jackson2IdModule;
import dev.firn.id.autoconfigure.json.jackson3.Jackson3IdModule;
import dev.firn.id.autoconfigure.typed.IdForms;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.json.JsonMapper;

import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.annotation.RegisterReflection;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * Reaches every JSON mapper that is a bean. Boot adds module beans only to the mappers
 * that it builds, and one that missed Firn's would write a typed id as an object.
 */
@Configuration(proxyBeanMethods = false)
final class MapperConfiguration {

	/**
	 * The start of the names of the classes that Jackson makes from {@code @PublicId}.
	 */
	private static final String TWO = "dev.firn.id.autoconfigure.json.jackson2.TypedId";

	private static final String THREE = "dev.firn.id.autoconfigure.json.jackson3.TypedId";

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(com.fasterxml.jackson.databind.Module.class)
	@RegisterReflection(classNames = { TWO + "Writer", TWO + "Writer$Keys", TWO + "Reader", TWO + "Reader$Keys" },
			memberCategories = MemberCategory.INVOKE_PUBLIC_CONSTRUCTORS)
	static class Jackson2 {

		@Bean
		com.fasterxml.jackson.databind.Module firnJackson2Module(IdForms forms,
				ObjectProvider<Projections> projections) {
			return new Jackson2IdModule(forms, projections.getIfAvailable(Projections::none));
		}

		@Bean
		static BeanPostProcessor firnJackson2Mappers(BeanFactory beans) {
			return new BeanReplacer<>(com.fasterxml.jackson.databind.ObjectMapper.class, (mapper) -> {
				mapper.registerModule(beans.getBean("firnJackson2Module", Jackson2IdModule.class));
				return mapper;
			});
		}

	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(JacksonModule.class)
	@RegisterReflection(
			classNames = { THREE + "Writer", THREE + "Writer$Keys", THREE + "Reader", THREE + "Reader$Keys" },
			memberCategories = MemberCategory.INVOKE_PUBLIC_CONSTRUCTORS)
	static class Jackson3 {

		@Bean
		JacksonModule firnJackson3Module(IdForms forms, ObjectProvider<Projections> projections) {
			return new Jackson3IdModule(forms, projections.getIfAvailable(Projections::none));
		}

		@Bean
		static BeanPostProcessor firnJackson3Mappers(BeanFactory beans) {
			return new BeanReplacer<>(tools.jackson.databind.ObjectMapper.class, (mapper) -> {
				// A mapper cannot change, and a subclass would not survive its
				// rebuilding.
				if (mapper.getClass() != JsonMapper.class
						&& mapper.getClass() != tools.jackson.databind.ObjectMapper.class) {
					return mapper;
				}
				JacksonModule module = beans.getBean("firnJackson3Module", JacksonModule.class);
				return mapper.registeredModules().contains(module) ? mapper
						: mapper.rebuild().addModule(module).build();
			});
		}

	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(Gson.class)
	static class WithGson {

		@Bean
		static BeanPostProcessor firnGsonMappers(ObjectProvider<IdForms> forms) {
			return new BeanReplacer<>(Gson.class,
					(gson) -> gson.newBuilder()
						.registerTypeAdapterFactory(new GsonTypedIds(forms.getObject()))
						.registerTypeAdapterFactory(new GsonMarkedIds())
						.create());
		}

	}

}
