package com.example.forms;

import java.io.IOException;
import java.lang.reflect.Type;

import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.ObjectMapper;

import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;

/** Jackson 2. */
record Json(ObjectMapper mapper) {

	static Json of(ApplicationContext context) {
		return new Json(context.getBean(ObjectMapper.class));
	}

	static Json findingModules() {
		return new Json(new ObjectMapper().findAndRegisterModules());
	}

	static Json givenTheBeanThenFindingModules(ApplicationContext context) {
		return new Json(new ObjectMapper().registerModule(context.getBean("firnJackson2Module", Module.class))
			.findAndRegisterModules());
	}

	String write(Object value) throws IOException {
		return this.mapper.writeValueAsString(value);
	}

	Object read(String json, Type type) throws IOException {
		return this.mapper.readValue(json, this.mapper.constructType(type));
	}

	Object readThroughTree(String json, Class<?> type) throws IOException {
		return this.mapper.treeToValue(this.mapper.readTree(json), type);
	}

	static class OwnMapper {

		@Bean
		ObjectMapper mapper() {
			return new ObjectMapper();
		}

	}

}
