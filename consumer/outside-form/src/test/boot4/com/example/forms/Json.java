package com.example.forms;

import java.lang.reflect.Type;

import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.json.JsonMapper;

import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;

/** Jackson 3. */
record Json(JsonMapper mapper) {

	static Json of(ApplicationContext context) {
		return new Json(context.getBean(JsonMapper.class));
	}

	static Json findingModules() {
		return new Json(JsonMapper.builder().findAndAddModules().build());
	}

	static Json givenTheBeanThenFindingModules(ApplicationContext context) {
		return new Json(JsonMapper.builder()
			.addModule(context.getBean("firnJackson3Module", JacksonModule.class))
			.findAndAddModules()
			.build());
	}

	String write(Object value) {
		return this.mapper.writeValueAsString(value);
	}

	Object read(String json, Type type) {
		return this.mapper.readValue(json, this.mapper.constructType(type));
	}

	Object readThroughTree(String json, Class<?> type) {
		return this.mapper.treeToValue(this.mapper.readTree(json), type);
	}

	static class OwnMapper {

		@Bean
		JsonMapper mapper() {
			return new JsonMapper();
		}

	}

}
