package com.example.forms;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;

/** A functional route on each stack, which binds with no controller's binder. */
@Configuration(proxyBeanMethods = false)
class Routes {

	@Bean
	org.springframework.web.servlet.function.RouterFunction<?> servletRoute() {
		return org.springframework.web.servlet.function.RouterFunctions.route()
			.GET("/routed",
					(request) -> org.springframework.web.servlet.function.ServerResponse.ok()
						.body(request.bind(OrderController.Search.class).toString()))
			.build();
	}

	@Bean
	RouterFunction<ServerResponse> reactiveRoute() {
		return RouterFunctions.route()
			.GET("/routed",
					(request) -> request.bind(OrderController.Search.class)
						.flatMap((search) -> ServerResponse.ok().bodyValue(search.toString())))
			.build();
	}

}
