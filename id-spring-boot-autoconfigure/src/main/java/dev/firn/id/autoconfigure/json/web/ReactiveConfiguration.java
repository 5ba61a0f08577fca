package dev.firn.id.autoconfigure.json.web;

import dev.firn.id.autoconfigure.typed.IdForms;
import dev.firn.id.autoconfigure.typed.IdTypes;
import reactor.core.publisher.Mono;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.http.codec.HttpMessageReader;
import org.springframework.web.reactive.HandlerAdapter;
import org.springframework.web.reactive.HandlerResult;
import org.springframework.web.reactive.HandlerResultHandler;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.support.HandlerFunctionAdapter;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.server.ServerWebExchange;

/** Ids on WebFlux. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(HandlerResultHandler.class)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
final class ReactiveConfiguration {

	@Bean
	ReactiveInvalidIds firnReactiveInvalidIds() {
		return new ReactiveInvalidIds();
	}

	@Bean
	ReactiveIdBodies firnReactiveIdBodies(ObjectProvider<HandlerResultHandler> handlers) {
		return new ReactiveIdBodies(handlers);
	}

	@Bean
	static BeanPostProcessor firnReactiveIdReaders() {
		return new BeanPostProcessor() {
			@Override
			public Object postProcessBeforeInitialization(Object bean, String name) {
				if (bean instanceof RequestMappingHandlerAdapter adapter) {
					adapter.setMessageReaders(adapter.getMessageReaders()
						.stream()
						.<HttpMessageReader<?>>map(ReactiveIdReader::inPlaceOf)
						.toList());
				}
				return bean;
			}
		};
	}

	@Bean
	RouteBindingAdapter firnReactiveRoutes(IdForms forms, IdTypes types) {
		return new RouteBindingAdapter(new RouteBinding(forms, types));
	}

	/**
	 * Comes before WebFlux's adapter for routes, and changes the request that it will
	 * pass on.
	 */
	static final class RouteBindingAdapter implements HandlerAdapter, Ordered {

		private final HandlerAdapter plain = new HandlerFunctionAdapter();

		private final RouteBinding binding;

		RouteBindingAdapter(RouteBinding binding) {
			this.binding = binding;
		}

		@Override
		public boolean supports(Object handler) {
			return this.binding.isNeeded() && this.plain.supports(handler);
		}

		@Override
		public Mono<HandlerResult> handle(ServerWebExchange exchange, Object handler) {
			exchange.getAttributes()
				.computeIfPresent(RouterFunctions.REQUEST_ATTRIBUTE,
						(name, routed) -> this.binding.around(ServerRequest.class, (ServerRequest) routed));
			return this.plain.handle(exchange, handler);
		}

		@Override
		public int getOrder() {
			return LOWEST_PRECEDENCE - 1;
		}

	}

}
