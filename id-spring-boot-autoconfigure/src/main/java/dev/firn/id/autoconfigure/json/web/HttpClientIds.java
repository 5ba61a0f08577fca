package dev.firn.id.autoconfigure.json.web;

import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.typed.IdForms;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;

import org.springframework.aop.Advisor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.web.bind.annotation.CookieValue;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;

/**
 * Lets an {@code @HttpExchange} client send typed ids. Its factory makes a conversion
 * service that nothing else can add to, but it sends a text as it is.
 */
record HttpClientIds(Supplier<IdForms> forms) implements MethodInterceptor {

	private static final List<Class<? extends Annotation>> SENT_AS_TEXT = List.of(PathVariable.class,
			RequestParam.class, RequestHeader.class, CookieValue.class);

	/** Steps in just before the call is made, so that other advice still sees the id. */
	Advised addTo(Advised proxy) {
		List<Advisor> advisors = List.of(proxy.getAdvisors());
		for (int i = 0; i < advisors.size(); i++) {
			if (advisors.get(i).getAdvice().getClass().getEnclosingClass() == HttpServiceProxyFactory.class) {
				proxy.addAdvice(i, this);
			}
		}
		if (AopProxyUtils.getSingletonTarget(proxy) instanceof Advised inner) {
			addTo(inner);
		}
		return proxy;
	}

	@Override
	public @Nullable Object invoke(MethodInvocation call) throws Throwable {
		@Nullable Object[] arguments = call.getArguments();
		for (int i = 0; i < arguments.length && !call.getMethod().isDefault(); i++) {
			if (SENT_AS_TEXT.stream().anyMatch(call.getMethod().getParameters()[i]::isAnnotationPresent)) {
				arguments[i] = asText(arguments[i]);
			}
		}
		return call.proceed();
	}

	/** Returns the argument itself if it holds no typed id. */
	private @Nullable Object asText(@Nullable Object argument) {
		Object text = IdBody.withLeaves(argument,
				(leaf) -> (leaf instanceof TypedId id) ? this.forms.get().print(id) : leaf);
		return Objects.equals(text, IdBody.withLeaves(argument, (leaf) -> leaf)) ? argument : text;
	}

}
