package dev.firn.id.autoconfigure.json.web;

import dev.firn.id.autoconfigure.typed.IdForms;
import dev.firn.id.autoconfigure.typed.IdTypes;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.handler.MappedInterceptor;

/** Ids on Spring MVC. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(DispatcherServlet.class)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
final class ServletConfiguration {

	@Bean
	ServletInvalidIds firnServletInvalidIds() {
		return new ServletInvalidIds();
	}

	@Bean
	ServletIdBodies firnServletIdBodies() {
		return new ServletIdBodies();
	}

	/** A route's handler is given the request that the mapping left in an attribute. */
	@Bean
	MappedInterceptor firnServletRoutes(IdForms forms, IdTypes types) {
		RouteBinding binding = new RouteBinding(forms, types);
		return new MappedInterceptor(null, new HandlerInterceptor() {
			@Override
			public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
				if (request.getAttribute(RouterFunctions.REQUEST_ATTRIBUTE) instanceof ServerRequest routed
						&& binding.isNeeded()) {
					request.setAttribute(RouterFunctions.REQUEST_ATTRIBUTE,
							binding.around(ServerRequest.class, routed));
				}
				return true;
			}
		});
	}

}
