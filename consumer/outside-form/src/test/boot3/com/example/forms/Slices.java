package com.example.forms;

import org.springframework.boot.test.autoconfigure.web.reactive.WebFluxTest;
import org.springframework.boot.test.autoconfigure.web.servlet.WebMvcTest;

final class Slices {

	@WebMvcTest
	abstract static class Mvc extends WebContract {

	}

	@WebFluxTest
	abstract static class Flux extends WebContract {

	}

}
