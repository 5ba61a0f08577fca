package com.example.kiosk;

import tools.jackson.databind.ObjectMapper;

import org.springframework.context.annotation.Configuration;
import org.springframework.data.redis.serializer.GenericJacksonJsonRedisSerializer;
import org.springframework.data.redis.serializer.RedisSerializer;
import org.springframework.web.service.registry.ImportHttpServices;

/** What differs on Boot 4, which has Jackson 3 and can import a client. */
@Configuration(proxyBeanMethods = false)
@ImportHttpServices(OrderClient.Imported.class)
class Line {

	static <T> T readWithAPlainMapper(String json, Class<T> type) {
		return new ObjectMapper().readValue(json, type);
	}

	static RedisSerializer<Object> redisJson() {
		return GenericJacksonJsonRedisSerializer.builder().enableUnsafeDefaultTyping().build();
	}

}
