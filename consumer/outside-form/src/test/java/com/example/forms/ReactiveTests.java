package com.example.forms;

import java.time.Duration;
import java.util.List;

import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;

import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.http.MediaType;

import static org.assertj.core.api.Assertions.assertThat;

@SpringBootTest(webEnvironment = WebEnvironment.RANDOM_PORT,
		properties = { "spring.main.web-application-type=reactive", "springdoc.api-docs.enabled=false" })
class ReactiveTests extends ServerContract {

	@Test
	void aFractionIsFoundInAStreamAndAcrossItsPieces() {
		assertThat(post("/ids/stream", "[1,2]").getResponseBody()).isEqualTo("[\"1\",\"2\"]");
		for (String path : List.of("/ids", "/ids/stream")) {
			assertRefused(client().post()
				.uri(path)
				.contentType(MediaType.APPLICATION_JSON)
				.body(Flux.just("[1", ".", "5]").delayElements(Duration.ofMillis(20)), String.class)
				.exchange()
				.expectBody(String.class)
				.returnResult(), "rounding");
		}
	}

}
