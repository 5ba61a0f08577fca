package dev.firn.id.autoconfigure.form;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.reactive.HandlerResultHandler;
import org.springframework.web.servlet.DispatcherServlet;

/** The answer to a bad id, and an id that is a whole response. */
@Configuration(proxyBeanMethods = false)
final class WebConfiguration {

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(DispatcherServlet.class)
	@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
	static class Servlet {

		@Bean
		ServletInvalidIds firnServletInvalidIds() {
			return new ServletInvalidIds();
		}

		@Bean
		ServletIdBodies firnServletIdBodies() {
			return new ServletIdBodies();
		}

	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(HandlerResultHandler.class)
	@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
	static class Reactive {

		@Bean
		ReactiveInvalidIds firnReactiveInvalidIds() {
			return new ReactiveInvalidIds();
		}

		@Bean
		ReactiveIdBodies firnReactiveIdBodies(ObjectProvider<HandlerResultHandler> handlers) {
			return new ReactiveIdBodies(handlers);
		}

	}

}
