package com.example.kiosk;

import java.io.Serializable;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.annotation.Bean;
import org.springframework.security.access.PermissionEvaluator;
import org.springframework.security.access.expression.method.DefaultMethodSecurityExpressionHandler;
import org.springframework.security.access.expression.method.MethodSecurityExpressionHandler;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.core.Authentication;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.support.RestClientAdapter;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;

@SpringBootApplication
@EnableCaching
@EnableMethodSecurity
public class KioskApplication {

	public static void main(String[] args) {
		SpringApplication.run(KioskApplication.class, args);
	}

	@Bean
	OrderClient.ByHand orderClient() {
		return HttpServiceProxyFactory.builderFor(RestClientAdapter.create(RestClient.create()))
			.build()
			.createClient(OrderClient.ByHand.class);
	}

	/** A user may cancel the order whose text is their name. */
	@Bean
	static MethodSecurityExpressionHandler permissions() {
		DefaultMethodSecurityExpressionHandler handler = new DefaultMethodSecurityExpressionHandler();
		handler.setPermissionEvaluator(new PermissionEvaluator() {
			@Override
			public boolean hasPermission(Authentication user, Object order, Object permission) {
				return false;
			}

			@Override
			public boolean hasPermission(Authentication user, Serializable id, String type, Object permission) {
				return id.toString().equals(user.getName());
			}
		});
		return handler;
	}

}
