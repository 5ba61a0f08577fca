package dev.firn.id.autoconfigure.actuator.console;

import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.util.context.ContextView;

import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;
import org.springframework.boot.actuate.endpoint.web.annotation.EndpointWebExtension;
import org.springframework.security.web.server.csrf.CsrfToken;
import org.springframework.util.MimeTypeUtils;
import org.springframework.web.server.ServerWebExchange;

/** As {@link ServletCsrfExtension}, on WebFlux. */
@EndpointWebExtension(endpoint = ConsoleEndpoint.class)
final class ReactiveCsrfExtension {

	private final ConsoleEndpoint console;

	ReactiveCsrfExtension(ConsoleEndpoint console) {
		this.console = console;
	}

	@ReadOperation(produces = MimeTypeUtils.ALL_VALUE)
	Mono<WebEndpointResponse<Object>> read(@org.springframework.lang.Nullable String part) {
		Mono<CsrfToken> token = ConsoleEndpoint.CSRF.equals(part) ? Mono.deferContextual(ReactiveCsrfExtension::tokenIn)
				: Mono.empty();
		return token.map((it) -> ConsoleEndpoint.csrf(it.getHeaderName(), it.getToken()))
			.switchIfEmpty(Mono.fromCallable(() -> this.console.read(part)).subscribeOn(Schedulers.boundedElastic()));
	}

	/**
	 * Spring Security puts the exchange in the context of each request that it filters.
	 */
	private static Mono<CsrfToken> tokenIn(ContextView context) {
		return context.<ServerWebExchange>getOrEmpty(ServerWebExchange.class)
			.map((exchange) -> exchange.<Mono<CsrfToken>>getAttribute(CsrfToken.class.getName()))
			.orElse(Mono.empty());
	}

}
