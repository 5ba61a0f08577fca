package com.example.forms;

import java.time.Duration;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.test.web.reactive.server.WebTestClient;

class FluxSliceTests extends Slices.Flux {

	@Autowired
	private WebTestClient client;

	@Override
	WebTestClient client() {
		return this.client.mutate().responseTimeout(Duration.ofMinutes(1)).build();
	}

}
