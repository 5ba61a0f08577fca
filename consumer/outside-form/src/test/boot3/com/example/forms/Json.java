package com.example.forms;

import java.io.IOException;
import java.lang.reflect.Type;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;

import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.codec.Decoder;
import org.springframework.http.codec.json.Jackson2JsonDecoder;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.converter.json.MappingJackson2HttpMessageConverter;

/** Jackson 2. */
record Json(ObjectMapper mapper) {

	static Json of(ApplicationContext context) {
		return new Json(context.getBean(ObjectMapper.class));
	}

	static Json plain() {
		return new Json(new ObjectMapper());
	}

	static Json withItsOwnSerializer(ApplicationContext context) {
		SimpleModule own = new SimpleModule().addSerializer(OrderId.class, new Nothing());
		return new Json(of(context).mapper.copy().registerModule(own));
	}

	static Json findingModules() {
		return new Json(new ObjectMapper().findAndRegisterModules());
	}

	static Json givenTheBeanThenFindingModules(ApplicationContext context) {
		return new Json(new ObjectMapper().registerModule(context.getBean("firnJackson2Module", Module.class))
			.findAndRegisterModules());
	}

	HttpMessageConverter<Object> converter() {
		return new MappingJackson2HttpMessageConverter(this.mapper);
	}

	Decoder<Object> decoder() {
		return new Jackson2JsonDecoder(this.mapper);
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

	static class Nothing extends JsonSerializer<OrderId> {

		@Override
		public void serialize(OrderId id, JsonGenerator out, SerializerProvider context) throws IOException {
			out.writeNull();
		}

	}

	static class OwnMapper {

		@Bean
		ObjectMapper mapper() {
			return new ObjectMapper();
		}

	}

}
