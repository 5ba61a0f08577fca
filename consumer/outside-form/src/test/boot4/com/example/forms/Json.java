package com.example.forms;

import java.lang.reflect.Type;

import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.codec.Decoder;
import org.springframework.http.codec.json.JacksonJsonDecoder;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.converter.json.JacksonJsonHttpMessageConverter;

/** Jackson 3. */
record Json(JsonMapper mapper) {

	static Json of(ApplicationContext context) {
		return new Json(context.getBean(JsonMapper.class));
	}

	static Json plain() {
		return new Json(new JsonMapper());
	}

	static Json withItsOwnSerializer(ApplicationContext context) {
		SimpleModule own = new SimpleModule().addSerializer(OrderId.class, new Nothing());
		return new Json(of(context).mapper.rebuild().addModule(own).build());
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

	HttpMessageConverter<Object> converter() {
		return new JacksonJsonHttpMessageConverter(this.mapper);
	}

	Decoder<Object> decoder() {
		return new JacksonJsonDecoder(this.mapper);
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

	static class Nothing extends ValueSerializer<OrderId> {

		@Override
		public void serialize(OrderId id, JsonGenerator out, SerializationContext context) {
			out.writeNull();
		}

	}

	static class OwnMapper {

		@Bean
		JsonMapper mapper() {
			return new JsonMapper();
		}

	}

}
