package dev.firn.id.autoconfigure.json.web;

import java.util.Objects;

import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.core.MethodParameter;
import org.springframework.core.Ordered;
import org.springframework.http.ResponseEntity;
import org.springframework.util.ClassUtils;
import org.springframework.web.reactive.HandlerResult;
import org.springframework.web.reactive.HandlerResultHandler;
import org.springframework.web.server.ServerWebExchange;

/**
 * Writes what an annotated controller method returns as strings. WebFlux has no advice
 * for a body, so this comes before its handlers and then calls the one that it displaced.
 */
final class ReactiveIdBodies implements HandlerResultHandler, Ordered {

	/** A return type that says nothing, so that the body's own class counts. */
	private final MethodParameter anyType = new MethodParameter(ClassUtils.getMethod(ObjectProvider.class, "getObject"),
			-1);

	private final ObjectProvider<HandlerResultHandler> handlers;

	ReactiveIdBodies(ObjectProvider<HandlerResultHandler> handlers) {
		this.handlers = handlers;
	}

	@Override
	public boolean supports(HandlerResult result) {
		return IdBody.isReturnedBy(result.getReturnTypeSource());
	}

	@Override
	public Mono<Void> handleResult(ServerWebExchange exchange, HandlerResult result) {
		HandlerResultHandler displaced = this.handlers.orderedStream()
			.filter((handler) -> !(handler instanceof ReactiveIdBodies) && handler.supports(result))
			.findFirst()
			.orElseThrow();
		return displaced.handleResult(exchange, new HandlerResult(result.getHandler(), quoted(result.getReturnValue()),
				this.anyType, result.getBindingContext()));
	}

	private static @Nullable Object quoted(@Nullable Object body) {
		if (body instanceof Mono<?> one) {
			return one.map((value) -> Objects.requireNonNull(quoted(value)));
		}
		if (body instanceof Flux<?> many) {
			return many.map((value) -> Objects.requireNonNull(quoted(value)));
		}
		if (body instanceof ResponseEntity<?> entity) {
			return ResponseEntity.status(entity.getStatusCode())
				.headers(entity.getHeaders())
				.body(quoted(entity.getBody()));
		}
		return IdBody.forJackson(body);
	}

	@Override
	public int getOrder() {
		return -1;
	}

}
