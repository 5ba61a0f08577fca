package dev.firn.id.autoconfigure.json.web;

import dev.firn.id.autoconfigure.json.BeanReplacer;
import dev.firn.id.autoconfigure.typed.IdForms;

import org.springframework.aop.framework.Advised;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;

/** Ids in requests, in responses, and in the calls of HTTP clients. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(HttpServiceProxyFactory.class)
@Import({ ServletConfiguration.class, ReactiveConfiguration.class })
public final class WebConfiguration {

	@Bean
	@ConditionalOnWebApplication
	NumberBinding firnNumberBinding() {
		return new NumberBinding();
	}

	@Bean
	static BeanPostProcessor firnHttpClientIds(ObjectProvider<IdForms> forms) {
		return new BeanReplacer<>(Advised.class, new HttpClientIds(SingletonSupplier.of(forms::getObject))::addTo);
	}

}
