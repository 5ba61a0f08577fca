package dev.firn.id.autoconfigure.console;

import java.util.Map;

import reactor.core.publisher.Mono;

import org.springframework.boot.actuate.endpoint.OperationResponseBody;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.server.ServerWebExchange;

/** Gives the page Spring Security's CSRF token, without which it could not POST. */
interface CsrfTokens {

	/** Returns the body of an answer, which is empty where no token is needed. */
	Object current();

	private static Map<String, String> body(String header, String token) {
		return OperationResponseBody.of(Map.of("header", header, "token", token));
	}

	final class Servlet implements CsrfTokens {

		@Override
		public Object current() {
			Object attribute = RequestContextHolder.currentRequestAttributes()
				.getAttribute(CsrfToken.class.getName(), RequestAttributes.SCOPE_REQUEST);
			return (attribute instanceof CsrfToken token) ? body(token.getHeaderName(), token.getToken()) : Map.of();
		}

	}

	/** The exchange is in Reactor's context, which is there once the body is written. */
	final class Reactive implements CsrfTokens {

		@Override
		public Object current() {
			return Mono
				.deferContextual(
						(context) -> Mono.<ServerWebExchange>justOrEmpty(context.getOrEmpty(ServerWebExchange.class)))
				.flatMap(Reactive::tokenOf)
				.map((token) -> body(token.getHeaderName(), token.getToken()))
				.defaultIfEmpty(Map.of());
		}

		private static Mono<org.springframework.security.web.server.csrf.CsrfToken> tokenOf(
				ServerWebExchange exchange) {
			return exchange.getAttributeOrDefault(
					org.springframework.security.web.server.csrf.CsrfToken.class.getName(), Mono.empty());
		}

	}

}
