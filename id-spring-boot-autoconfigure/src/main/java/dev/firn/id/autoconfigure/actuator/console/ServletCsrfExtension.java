package dev.firn.id.autoconfigure.actuator.console;

import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;
import org.springframework.boot.actuate.endpoint.web.annotation.EndpointWebExtension;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.util.MimeTypeUtils;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;

/** Gives the page Spring Security's CSRF token, without which it could not POST. */
@EndpointWebExtension(endpoint = ConsoleEndpoint.class)
final class ServletCsrfExtension {

	private final ConsoleEndpoint console;

	ServletCsrfExtension(ConsoleEndpoint console) {
		this.console = console;
	}

	@ReadOperation(produces = MimeTypeUtils.ALL_VALUE)
	WebEndpointResponse<Object> read(@org.springframework.lang.Nullable String part) {
		if (ConsoleEndpoint.CSRF.equals(part) && RequestContextHolder.currentRequestAttributes()
			.getAttribute(CsrfToken.class.getName(), RequestAttributes.SCOPE_REQUEST) instanceof CsrfToken token) {
			return ConsoleEndpoint.csrf(token.getHeaderName(), token.getToken());
		}
		return this.console.read(part);
	}

}
