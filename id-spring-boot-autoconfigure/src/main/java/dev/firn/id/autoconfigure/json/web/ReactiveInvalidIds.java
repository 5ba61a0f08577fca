package dev.firn.id.autoconfigure.json.web;

import dev.firn.id.autoconfigure.typed.InvalidIdException;
import reactor.core.publisher.Mono;

import org.springframework.core.Ordered;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebExceptionHandler;

/**
 * Answers a bad id with its cause: as advice, and as a handler for what advice cannot
 * match, which is parameters bound to an object and the body of a functional route.
 */
@ControllerAdvice
final class ReactiveInvalidIds implements WebExceptionHandler, Ordered {

	@Override
	@ExceptionHandler(InvalidIdException.class)
	public Mono<Void> handle(ServerWebExchange exchange, Throwable failure) {
		IdProblem problem = IdProblem.of(failure);
		ServerHttpResponse response = exchange.getResponse();
		if (problem == null || !response.setStatusCode(HttpStatus.BAD_REQUEST)) {
			return Mono.error(failure);
		}
		response.getHeaders().setContentType(MediaType.APPLICATION_PROBLEM_JSON);
		return response.writeWith(Mono.just(response.bufferFactory().wrap(problem.json())));
	}

	@Override
	public int getOrder() {
		return IdProblem.ORDER;
	}

}
