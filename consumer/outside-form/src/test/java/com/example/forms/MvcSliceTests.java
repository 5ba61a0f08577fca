package com.example.forms;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.annotation.Import;
import org.springframework.test.web.reactive.server.WebTestClient;
import org.springframework.test.web.servlet.MockMvc;
import org.springframework.test.web.servlet.client.MockMvcWebTestClient;

/** With a mapper bean of the application's own, to which Boot adds no module. */
@Import(Json.OwnMapper.class)
class MvcSliceTests extends Slices.Mvc {

	@Autowired
	private MockMvc mvc;

	@Override
	WebTestClient client() {
		return MockMvcWebTestClient.bindTo(this.mvc).build();
	}

}
