package com.example.kiosk;

import java.io.IOException;

import com.fasterxml.jackson.databind.ObjectMapper;

import org.springframework.data.redis.serializer.GenericJackson2JsonRedisSerializer;
import org.springframework.data.redis.serializer.RedisSerializer;

/** What differs on Boot 3, which has Jackson 2 and cannot import a client. */
final class Line {

	private Line() {
	}

	static <T> T readWithAPlainMapper(String json, Class<T> type) throws IOException {
		return new ObjectMapper().readValue(json, type);
	}

	static RedisSerializer<Object> redisJson() {
		return new GenericJackson2JsonRedisSerializer();
	}

}
