package com.example.forms;

import org.springframework.boot.webflux.test.autoconfigure.WebFluxTest;
import org.springframework.boot.webmvc.test.autoconfigure.WebMvcTest;

final class Slices {

	@WebMvcTest
	abstract static class Mvc extends WebContract {

	}

	@WebFluxTest
	abstract static class Flux extends WebContract {

	}

}
