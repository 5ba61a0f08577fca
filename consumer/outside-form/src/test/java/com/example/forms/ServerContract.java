package com.example.forms;

import java.time.Duration;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.test.web.reactive.server.WebTestClient;

import static org.assertj.core.api.Assertions.assertThat;

/** The same on a real port, with the actuator. */
abstract class ServerContract extends WebContract {

	@Value("${local.server.port}")
	private int port;

	@Override
	WebTestClient client() {
		return WebTestClient.bindToServer()
			.baseUrl("http://127.0.0.1:" + this.port)
			.responseTimeout(Duration.ofMinutes(1))
			.codecs((codecs) -> codecs.defaultCodecs().maxInMemorySize(-1))
			.build();
	}

	@Test
	void aFunctionalRouteBindsTheTextAndNoNumber() {
		assertThat(get("/routed?limit=3&after=" + Vectors.ORDER).getResponseBody()).contains(Vectors.ORDER, "limit=3");
		assertRefused(get("/routed?after.value=" + Vectors.NUMBER), "whole");
	}

	@Test
	void aLongThatIsNoIdIsReadAsBefore() {
		assertThat(post("/counts", "[1.5]").getResponseBody()).isEqualTo("[1]");
	}

	@ParameterizedTest
	@ValueSource(strings = { "env", "env/firn.public-id.keys", "env/vault.links", "configprops" })
	void noEndpointShowsAKey(String endpoint) {
		assertThat(get("/actuator/" + endpoint).getResponseBody()).doesNotContain(Vectors.KEY.substring(0, 12))
			.contains(endpoint.contains("/") ? "******" : "127.0.0.1");
	}

}
